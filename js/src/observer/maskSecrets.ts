// Masks secrets before they are painted, so that no frame or screenshot holds one.
// An animation does the masking: it leaves the DOM as it is, and no policy forbids it.
import { cachedRead, withReadCache } from "../dom/readCache";
import { allRoots } from "../dom/textIndex";
import {
  adoptRoot,
  closest,
  descendants,
  focusedElement,
  knownRoots,
  lineage,
  onMutation,
  onReopen,
  parentOf,
  shadowOf,
} from "../dom/tree";
import type { PageElement, PageNode } from "../dom/types";

/** Whether the element still shows a secret. */
type SecretTest = (element: PageElement) => unknown;
type TextField = HTMLInputElement | HTMLTextAreaElement;

const CLEAR = "rgba(0, 0, 0, 0)";
// The text is clear, not dark on dark, since it may run over the edge of its box.
const PAINTED = { color: CLEAR, backgroundColor: "#3f3f46", textShadow: "none" };
const MASKED = { ...PAINTED, maskImage: `linear-gradient(${CLEAR}, ${CLEAR})` };
const SMALL_TEXT = 2000;
const MOST_SEARCHED = 50000;
const MOST_TYPED = 300;
const SHORTEST_FORM = 4;
const masks = new Map<Element, { reasons: SecretTest[]; animation: Animation }>();

/** Some styles outrank an animation, and some text is not drawn in its element's colour. */
function showsThroughPaint(element: Element) {
  if (!(element instanceof HTMLElement)) return true;
  return [null, "::first-line", "::placeholder"].some((part) => {
    if (part === "::placeholder" && !(element as PageElement).placeholder) return false;
    const style = getComputedStyle(element, part);
    const isOutlined = style.webkitTextStrokeWidth !== "0px" || style.textShadow !== "none";
    return style.webkitTextFillColor !== CLEAR || isOutlined || style.backgroundClip === "text";
  });
}

function mask(element: Element | null, isSecret: SecretTest): unknown {
  if (!element) return;
  if (masks.has(element)) return masks.get(element)!.reasons.push(isSecret);
  // The filter also hides selected text, but would upset positioned children.
  const look = element.firstElementChild ? PAINTED : { ...PAINTED, filter: "contrast(0)" };
  const animation = element.animate([look, look], { duration: 0, fill: "both" });
  if (showsThroughPaint(element))
    (animation.effect as KeyframeEffect).setKeyframes([MASKED, MASKED]);
  masks.set(element, { reasons: [isSecret], animation });
  // A closed list draws its chosen option itself.
  const list = element.localName === "option" && element.closest("select");
  if (list) mask(list, () => isSecret(element));
}

function removeUnneededMasks() {
  for (const [element, masked] of masks) {
    masked.reasons = [...new Set(masked.reasons)].filter((isSecret) => isSecret(element));
    if (element.isConnected && masked.reasons.length) continue;
    masked.animation.cancel();
    masks.delete(element);
  }
}

const isSmall = cachedRead((element: Element) => {
  if (!(element?.childElementCount < 50) || element === document.body) return false;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let length = 0;
  while (length < SMALL_TEXT && walker.nextNode()) length += (walker.currentNode as Text).length;
  return length < SMALL_TEXT;
});

/** What a node is read with, since a secret can be split over a line, as by highlighting. */
function lineOf(node: Node) {
  const [inner, outer] = lineage(node);
  return [outer, inner].find(isSmall) ?? node;
}

const textsIn = (node: Node) =>
  node instanceof Text
    ? [node]
    : [...descendants(node as Element)].filter((at) => at instanceof Text);
const drawnText = (node: Node) =>
  textsIn(node)
    .map((text) => text.data)
    .join("");

/** Gives a function that takes more to mask: what fields have made of the secrets. */
function maskText(source: string) {
  let pattern = new RegExp(source, "i");
  let everywhere = new RegExp(source, "gi");

  const maskParts = cachedRead((line: Node) => {
    const found = [...drawnText(line).matchAll(everywhere)];
    let start = 0;
    for (const part of found.length ? textsIn(line) : []) {
      const end = start + part.length;
      if (found.some(({ index, 0: text }) => index < end && index + text.length > start))
        mask(parentOf(part), () => part.isConnected && pattern.test(drawnText(line)));
      start = end;
    }
  });

  const holdsOne = (host: Element) => shadowOf(host) && pattern.test(drawnText(host));
  const hidesOne = (node: Node) =>
    node instanceof Element &&
    knownRoots().size > 1 &&
    [node, ...node.querySelectorAll("*")].some(holdsOne);

  /** Nearly all text holds no secret, which one search of the whole shows. */
  const search: (node: Node) => void = cachedRead((node) => {
    const element = node instanceof Text ? parentOf(node) : node;
    if (!(element instanceof Element) || element.matches("script, style")) return;
    const text = node.textContent!;
    // So much text is mostly inline script, which is never drawn and is slow to search.
    if (
      text.length > MOST_SEARCHED &&
      (node as Element).querySelector?.("script, style") &&
      !shadowOf(node as Element)
    ) {
      node.childNodes.forEach(search);
    } else if (pattern.test(text) || hidesOne(node)) textsIn(node).map(lineOf).forEach(maskParts);
  });

  function sweep(nodes: Set<PageNode>) {
    // The HTML itself may declare a root, which no hook sees.
    for (const node of nodes) if (node.shadowRoot) adoptRoot(node.shadowRoot);
    withReadCache(() => {
      for (const node of nodes)
        if (node.isConnected && !nodes.has(node.parentNode!)) search(lineOf(node));
    });
  }

  onMutation((records) => {
    const nodes = new Set<Node>();
    for (const { type, target, addedNodes } of records) {
      if (type === "characterData") nodes.add(target);
      else if (type === "childList") for (const node of addedNodes) nodes.add(node);
    }
    if (nodes.size) sweep(nodes);
  });
  const sweepShadows = () => sweep(new Set(allRoots().flatMap((root) => root.host ?? [])));
  addEventListener("DOMContentLoaded", sweepShadows);
  function sweepAll() {
    sweepShadows();
    sweep(new Set(document.children));
  }
  sweepAll();
  return (forms: string[]) => {
    const escaped = forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    pattern = new RegExp([source, ...escaped].join("|"), "i");
    everywhere = new RegExp(pattern.source, "gi");
    sweepAll();
  };
}

const heldBy = (field: PageElement) => (field.value ?? field.textContent).trim();
const takesText = (element: PageElement | null) =>
  element?.matches("input, textarea") || element?.isContentEditable;
const isAllSelected = ({ value, selectionStart, selectionEnd }: PageElement) =>
  !!value && selectionStart === 0 && selectionEnd === value.length;

/**
 * A mask may group, cut or add to a secret, so its field is known by what was typed there.
 * Gives what to do in each frame.
 */
function maskTyped(source: string, starts: string[], maskForms: (forms: string[]) => void) {
  const anywhere = new RegExp(source, "gi");
  const given = new Set<Element>();
  const forms = new Map<Element, string>();
  let typed: { field: Element; char: string }[] = []; // Each character with its field, since a code may be split over several boxes.
  let begun = new Set<Element>();
  let lastKey: string | null = null;

  const holdsOne = (field: PageElement) =>
    (given.has(field) || begun.has(field)) && field.type !== "password" && heldBy(field) !== "";
  const fieldsFrom = (index: number) => typed.slice(index).map(({ field }) => field);

  function note(field: Element, text: string) {
    if (isAllSelected(field)) given.delete(field);
    const added = text.split("").map((char) => ({ field, char }));
    typed = [...typed.slice(-MOST_TYPED), ...added];
    const all = typed.map(({ char }) => char).join("");
    for (const { index, 0: found } of all.matchAll(anywhere)) {
      if (index + found.length <= all.length - text.length) continue;
      for (const each of fieldsFrom(index)) given.add(each);
    }
    const lengths = starts.flatMap((start) =>
      Array.from(start, (_, at) => at + 1).filter((n) => n > 2 && all.endsWith(start.slice(0, n))),
    );
    begun = new Set(lengths.length ? fieldsFrom(-Math.max(...lengths)) : []);
  }

  // A mask may cancel the key and set the value itself, and an insertion comes with no key.
  function onTyping(
    event: Event &
      Partial<Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey"> & Pick<InputEvent, "data">>,
  ) {
    const isKey = event.type === "keydown";
    const text = isKey ? event.key : event.data;
    const isEcho = !isKey && text === lastKey;
    lastKey = isKey ? text! : null;
    if (!text || isEcho || (isKey && (text.length > 1 || event.ctrlKey || event.metaKey))) return;
    const field = focusedElement();
    if (event.isTrusted && takesText(field)) note(field!, text);
  }
  const listen = () => {
    for (const type of ["keydown", "beforeinput"]) addEventListener(type, onTyping, true);
  };
  listen();
  onReopen(listen);

  return () => {
    let changed = false;
    for (const field of [...given, ...begun].filter(holdsOne)) {
      mask(field, holdsOne);
      const form = heldBy(field);
      if (!given.has(field) || forms.get(field) === form) continue;
      if (form.match(anywhere)?.[0] === form) continue;
      if (form.replace(/[^\p{L}\p{N}]/gu, "").length < SHORTEST_FORM) continue;
      forms.set(field, form);
      changed = true;
    }
    if (changed) maskForms([...forms.values()]);
  };
}

/** Gives what to do in each frame: a script can set a value with no event and no mutation. */
function maskFields(source: string, starts: string[]) {
  const pattern = new RegExp(source, "i");
  const isBeingTyped = (value: string) =>
    value.length > 2 && starts.some((start) => start.startsWith(value));
  const readings = new WeakMap<Element, { value: string; placeholder: string; holds: boolean }>();

  function isSecret(field: Element) {
    const { type, value, placeholder } = field as TextField;
    if (type === "password" || type === "hidden") return false;
    const last = readings.get(field);
    if (last?.value === value && last.placeholder === placeholder) return last.holds;
    const holds = pattern.test(value) || isBeingTyped(value) || pattern.test(placeholder);
    readings.set(field, { value, placeholder, holds });
    return holds;
  }

  let fields: Element[] | null = null;
  let roots = 0;
  onMutation((records) => {
    if (records.some((record) => record.type === "childList")) fields = null;
  });
  return () => {
    if (!fields || roots !== knownRoots().size) {
      fields = [...knownRoots()].flatMap((root) => [
        ...(root.deref()?.querySelectorAll("input, textarea") ?? []),
      ]);
      roots = knownRoots().size;
    }
    for (const field of fields) if (isSecret(field)) mask(field, isSecret);
  };
}

let everySecret: RegExp | null = null;
let refreshMasks = () => {};

/** As of now, and not of the last frame. */
export function maskedElements() {
  refreshMasks();
  return new Set(masks.keys());
}

export const isMasked = (element: Element) => masks.has(element);
export const isInMasked = (node: Node) => masks.size > 0 && !!closest(node, isMasked);
export const withoutSecrets = (text: string) =>
  everySecret ? text.replace(everySecret, "•••") : text;

/** `source` matches any spelling of any secret, and `starts` are their first few characters. */
export function maskSecrets(source: string, starts: string[]) {
  const checkTyped = maskTyped(source, starts, maskText(source));
  const checkFields = maskFields(source, starts);
  everySecret = new RegExp(source, "gi");
  refreshMasks = () => {
    checkFields();
    checkTyped();
    removeUnneededMasks();
  };
  const eachFrame = () => {
    requestAnimationFrame(eachFrame);
    refreshMasks();
  };
  eachFrame();
}
