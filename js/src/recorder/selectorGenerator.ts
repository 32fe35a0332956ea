// The ways to write a target for an element, each tried with the finder that will replay it.

import { hasLetters } from "../dom/names";
import { isEditable, isField, ROWS, roleOf } from "../dom/roles";
import { lineAround, namesOf, shownText } from "../dom/text";
import { closest, contains, descendants, lineage } from "../dom/tree";
import { isTextShown } from "../dom/visibility";
import { nameOf } from "../observer/describe";
import { find, type Match } from "../observer/finding";
import { placeOf } from "../observer/regions";
import type { Purpose, WireTarget } from "../wire";

const LONGEST_NAME = 80;
const MOST_TARGETS = 4;
const TEST_IDS = ["testid", "test-id", "test", "cy"].map((name) => `data-${name}`);

const isUsable = (name: string | null): name is string => !!name && name.length <= LONGEST_NAME;

/** Without what the finder ignores, and what may differ next time: a count, a state, a colon. */
const tidied = (name: string) =>
  name
    .replace(/(?:\s*[:*…])+$/, "")
    .replace(/\s*[([]\d+\+?[)\]]$/, "")
    .replace(/[\s:,(-]+(?:on|off)\)?$/i, "");

/** The first few phrases in it: a card or a row goes by its title. */
function phrasesIn(element: Element, most: number) {
  const phrases = new Set<string>();
  for (const node of descendants(element)) {
    if (node instanceof Text && hasLetters(node.data) && isTextShown(node))
      phrases.add(lineAround(node).text);
    if (phrases.size >= most) break;
  }
  return [...phrases];
}

function namesFor(element: Element) {
  const holdsValue = isEditable(element) || element.localName === "select";
  const content = holdsValue ? [] : [shownText(element, 200), ...phrasesIn(element, 1)];
  const all = [nameOf(element), ...namesOf(element), ...content].filter(isUsable);
  const names = [...new Set(all.flatMap((name) => [tidied(name), name]))].filter(Boolean);
  // A name with a number in it is the likelier to change.
  return names.sort((a, b) => Number(/\d/.test(a)) - Number(/\d/.test(b))).slice(0, 4);
}

function placesFor(element: Element) {
  const row = closest(element, (at) => at !== element && ROWS.has(roleOf(at)));
  const places = [placeOf(element), ...(row ? phrasesIn(row, 3) : [])].filter(isUsable);
  const steadiestFirst = [...new Set(places)].sort(
    (a, b) => Number(/\d/.test(a)) - Number(/\d/.test(b)),
  );
  return steadiestFirst.map((place) => ({ names: [tidied(place) || place] }));
}

function selectorsFor(element: Element) {
  const byAttribute = (at: Element, name: string) =>
    at.hasAttribute(name) && `${at.localName}[${name}=${JSON.stringify(at.getAttribute(name))}]`;
  // An id with a number in it is often made anew for each load.
  const byId = (at: Element) =>
    /^[^\d:]+$/.test(at.getAttribute("id") ?? "") && `#${CSS.escape(at.getAttribute("id")!)}`;
  const path = [];
  for (const at of lineage(element)) {
    if (at.getRootNode() !== element.getRootNode()) break;
    const twins = [...at.parentNode!.children].filter((other) => other.localName === at.localName);
    const position = twins.length > 1 ? `:nth-of-type(${twins.indexOf(at) + 1})` : "";
    path.unshift(byId(at) || CSS.escape(at.localName) + position);
    if (byId(at) || at === document.body) break;
  }
  const byClass =
    element.classList[0] && `${CSS.escape(element.localName)}.${CSS.escape(element.classList[0])}`;
  const own = [byId(element), byAttribute(element, "name"), byClass];
  return { own: own.filter(Boolean), path: path.join(" > ") };
}

/** Best first: what a person would say, then what a developer gave it, then its position. */
function* candidatesFor(
  element: Element,
  picks: (target: WireTarget) => number,
): Generator<WireTarget> {
  const role = roleOf(element);
  const names = namesFor(element);
  const named = names.flatMap((name) => [
    { names: [name] },
    ...(role ? [{ names: [name], role }] : []),
  ]);
  const places = placesFor(element);
  yield* named.slice(0, 2);
  for (const inside of places) for (const target of named.slice(0, 2)) yield { ...target, inside };
  yield* named.slice(2);
  const testId = TEST_IDS.map((name) => element.getAttribute(name)).find(Boolean);
  if (testId) yield* [{ testId }, ...places.map((inside) => ({ testId, inside }))];
  if (role && isField(element)) yield* [...places.map((inside) => ({ role, inside })), { role }];
  const { own, path } = selectorsFor(element);
  if (names.length) yield* own.map((css) => ({ names: [names[0]], css }));
  yield* own.map((css) => ({ css }));
  for (const inside of places) yield* own.map((css) => ({ css, inside }));
  for (const target of [...named.slice(0, 2), { css: path }]) {
    yield target;
    const nth = picks({ ...target, nth: 1 }) + 1;
    if (nth) yield { ...target, nth };
  }
}

/** A few targets that pick out this element alone, for each of these uses. */
export function targetsFor(element: Element, uses: Purpose[]): WireTarget[] {
  // Text is found as the element that holds it, and a click on that reaches this one.
  const isIt = ({ element: found }: Match) =>
    found === element ||
    (uses[0] === "click" && !roleOf(element) && !roleOf(found) && contains(element, found));
  const position = (target: WireTarget) => find({ target, use: uses[0] }, false).findIndex(isIt);
  const fits = (target: WireTarget) =>
    uses.every((use) => {
      const matches = find({ target, use });
      return matches.length === 1 && isIt(matches[0]);
    });
  // Only other frames can spoil the first that fits here.
  const wanted = window.length || window !== top ? MOST_TARGETS : 1;
  const found = [];
  for (const target of candidatesFor(element, position)) {
    if (fits(target) && found.push(target) >= wanted) break;
  }
  const { x, y, width, height } = element.getBoundingClientRect();
  return found.length
    ? found
    : [{ at: { x: Math.round(x + width / 2), y: Math.round(y + height / 2) } }];
}
