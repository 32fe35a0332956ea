// Building blocks for all pages. Children are appended as nodes or text, never parsed as markup.

import { setSetting, setting } from "./address";
import type { Check, Status, Verdict } from "./content";

export type Tone = "good" | "bad" | "warn" | "idle" | "catch";
export type Child = Node | string | false | 0 | null | undefined | Child[];
export type Style = Record<string, string | number>;
type Attributes = Record<
  string,
  string | number | boolean | null | undefined | Style | (() => void)
>;
type Outcome = Pick<Check, "holds"> & Partial<Check>;

/** The element that a selector such as "a.chip" makes. */
type ElementFor<Selector extends string> = Selector extends `${infer Tag}.${string}`
  ? ElementFor<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : HTMLElement;

function fill<Made extends HTMLElement | SVGElement>(
  node: Made,
  classes: string[],
  attributes: Attributes,
  children: unknown[],
) {
  if (classes.length) node.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (name === "style") Object.assign(node.style, value);
    else if (value !== null && value !== undefined) node.setAttribute(name, value as string);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child as Node | string);
  return node;
}

/** `html("p.note.dim", {title: "..."}, "text")`. A function is a listener; a falsy child is skipped. */
export function html<Selector extends string>(
  selector: Selector,
  attributes: Attributes,
  ...children: Child[]
) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, attributes, children) as ElementFor<Selector>;
}

export function svg(selector: string, attributes: Attributes, ...children: Child[]) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(node, classes, attributes, children);
}

const TONES: Record<Verdict | Status, Tone> = {
  passed: "good",
  done: "good",
  already_done: "good",
  failed: "bad",
  error: "warn",
  unconfirmed: "warn",
  skipped: "idle",
  not_run: "idle",
};

const MARKS: Record<Tone, string> = {
  good: "M4.5 8.4l2.4 2.4 4.6-5.2",
  bad: "M5.3 5.3l5.4 5.4m0-5.4l-5.4 5.4",
  warn: "M8 4.4v4.4m0 2.7v.1",
  idle: "M5.2 8h5.6",
  catch: "M8 3.6v2.2m0 4.4v2.2M3.6 8h2.2m4.4 0h2.2",
};

export const toneOf = (status: Verdict | Status) => TONES[status];

export function toneOfCheck(check: Outcome): Tone {
  if (typeof check.holds !== "boolean") return "warn";
  return check.holds && !(check.mustChange && check.heldBefore !== false) ? "good" : "bad";
}

/** The worst of one or more. */
export const toneOfChecks = (checks: Outcome[]) =>
  ["bad", "warn", "good"].find((tone) =>
    checks.some((check) => toneOfCheck(check) === tone),
  ) as Tone;

export function icon(tone: Tone, label?: string) {
  const naming = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg(
    `svg.icon.${tone}`,
    { viewBox: "0 0 16 16", ...naming },
    svg("circle", { cx: 8, cy: 8, r: 8 }),
    svg("path", { d: MARKS[tone] }),
  );
}

export const chip = (tone: Tone, text: string) => html(`span.chip.${tone}`, {}, text);

export const words = (status: string) => status.replaceAll("_", " ");

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const duration = (ms: number) =>
  Math.abs(ms) < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(ms < 10000 ? 2 : 1)} s`;

export const dateOf = (when: string | number) =>
  new Date(when).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

export type Fact = [label: string, text: string | null | undefined];

/** A list of [label, text] pairs. Those with no text are left out. */
export function facts(pairs: Fact[]) {
  const given = pairs.filter(([, text]) => text);
  const entry = ([label, text]: Fact) => [html("dt", {}, label), html("dd", {}, text)];
  return given.length > 0 && html("dl.facts", {}, given.map(entry));
}

interface Filters<Key> extends HTMLDivElement {
  chosen: Key;
  choose(key: Key): void;
}

/** Buttons of which one is pressed. */
export function filters<Key extends string>(
  choices: [key: Key, label: string, count?: number][],
  onChoice: (key: Key) => void,
) {
  const group = html("div.filters", { role: "group", "aria-label": "Filter" }) as Filters<Key>;
  group.choose = (key) => {
    group.chosen = key;
    for (const button of group.children as HTMLCollectionOf<HTMLButtonElement>) {
      button.setAttribute("aria-pressed", `${button.value === key}`);
    }
    onChoice(key);
  };
  for (const [key, label, count] of choices) {
    const attributes = { type: "button", value: key, click: () => group.choose(key) };
    const number = count !== undefined && [" ", html("b", {}, count.toLocaleString("en"))];
    group.append(html("button", attributes, label, number));
  }
  return group;
}

export function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.style.colorScheme = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
  setSetting("theme", root.style.colorScheme);
}

if (/^(light|dark)$/.test(setting("theme")))
  document.documentElement.style.colorScheme = setting("theme");

const whenNeared = new WeakMap<Element, () => void>();
const neared = new IntersectionObserver(
  (all) => {
    for (const { target } of all.filter((each) => each.isIntersecting)) {
      neared.unobserve(target);
      whenNeared.get(target)?.();
      whenNeared.delete(target);
    }
  },
  { rootMargin: "1200px" },
);

/** Once, when the element first comes near the window. */
export function whenNear(element: Element, work: () => void) {
  whenNeared.set(element, work);
  neared.observe(element);
}

/** A disclosure whose content is made when it is first opened. */
export function onRequest(classes: string, title: Child, make: () => Child, isOpen = false) {
  const details = html(`details.${classes}`, {}, html("summary", {}, title));
  const fill = () => details.children.length === 1 && details.append(html("div", {}, make()));
  details.addEventListener("toggle", fill);
  details.open = isOpen;
  if (isOpen) fill();
  return details;
}

/** The bar at the top. `keys` is a list of [key, what it does]. */
export function masthead(keys: [string, string][], wayBack?: Child) {
  const hint = ([key, meaning]: [string, string]) =>
    html("span", {}, html("kbd", {}, key), meaning);
  return html(
    "div.masthead",
    {},
    html("span.brand", {}, icon("good"), "Surefoot"),
    wayBack,
    html("span.keys", {}, keys.map(hint)),
    html("button", { type: "button", click: switchTheme }, "Light / dark"),
  );
}

export function onKeys(actions: Record<string, () => void>) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLInputElement;
    if (typing || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  });
}
