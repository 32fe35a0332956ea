// The document as it is drawn: through shadow roots and slots, with an index of its text.
import { ask, onSaid } from "./bus.js";
import { fold, normalise, wordsIn } from "./names.js";

const NO_TEXT = new Set(["script", "style", "noscript", "template", "textarea", "head"]);
const NAMING = [
  "aria-label",
  "title",
  "placeholder",
  "aria-placeholder",
  "alt",
  "data-placeholder",
];
const NAMED = `${NAMING.map((name) => `[${name}]`).join()},input[type=submit],input[type=button],input[type=reset],optgroup,option[label]`;
const WATCHED = {
  subtree: true,
  childList: true,
  attributes: true,
  attributeOldValue: true,
  characterData: true,
  characterDataOldValue: true,
};

const closedRoots = new WeakMap();
const watchedRoots = new WeakSet();
const rootRefs = new Set();
const collected = new FinalizationRegistry((ref) => rootRefs.delete(ref));
const mutationListeners = [];
const observer = new MutationObserver(takeMutations);
let index = null;

function takeMutations(records) {
  if (records.length === 0) return;
  if (records.some((record) => record.type !== "attributes")) index = null;
  for (const css of index?.selected.keys() ?? []) {
    if (records.some((record) => css.includes(record.attributeName))) index.selected.delete(css);
  }
  for (const listener of mutationListeners) listener(records);
}

export const onMutation = (listener) => mutationListeners.push(listener);
export const flushMutations = () => takeMutations(observer.takeRecords());

export function adoptRoot(root) {
  if (watchedRoots.has(root)) return;
  watchedRoots.add(root);
  const ref = new WeakRef(root);
  rootRefs.add(ref);
  collected.register(root, ref);
  if (root.mode === "closed") closedRoots.set(root.host, root);
  observer.observe(root, WATCHED);
  index = null;
}

/** Weak references to every root seen so far. Unlike `allRoots`, it searches for no more. */
export const knownRoots = () => rootRefs;

adoptRoot(document);
let marker = null;
performance.addEventListener("surefoot:marker", (event) => {
  marker = event.relatedTarget;
});
onSaid("root", () => {
  const root = marker?.getRootNode();
  if (root instanceof ShadowRoot) adoptRoot(root);
});

const reopenListeners = [() => ask("listen")];
/** `document.open()` drops every listener on the window. */
export const onReopen = (listener) => reopenListeners.push(listener);
onMutation((records) => {
  if (records.some((record) => record.target === document))
    for (const redo of reopenListeners) redo();
});

export const shadowOf = (element) => element.shadowRoot ?? closedRoots.get(element);

export function parentOf(node) {
  const parent = node.assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  const closed = parent && closedRoots.get(parent);
  const slots = closed ? [...closed.querySelectorAll("slot")] : [];
  const slot = slots.find((candidate) => candidate.assignedNodes().includes(node));
  return slot ?? (parent instanceof Element ? parent : null);
}

export function childrenOf(element) {
  if (NO_TEXT.has(element.localName)) return [];
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : (shadowOf(element) ?? element).childNodes;
}

/** The node if it is an element, then each element above it. */
export function* lineage(node) {
  for (let at = node instanceof Element ? node : parentOf(node); at; at = parentOf(at)) yield at;
}

export function closest(node, test) {
  for (const element of lineage(node)) if (test(element)) return element;
  return null;
}

export const contains = (outer, node) => outer === node || !!closest(node, (at) => at === outer);

/** Every node below this one in reading order. `enter` can refuse an element's content. */
export function* descendants(element, enter = () => true) {
  const stack = [childrenOf(element)[Symbol.iterator]()];
  while (stack.length) {
    const { value: node, done } = stack.at(-1).next();
    if (done) stack.pop();
    else {
      yield node;
      if (node instanceof Element && enter(node)) stack.push(childrenOf(node)[Symbol.iterator]());
    }
  }
}

export function someBelow(element, test) {
  for (const node of descendants(element)) if (node instanceof Element && test(node)) return node;
  return null;
}

function buildIndex() {
  const built = { roots: [document], nodes: [], starts: [], text: "", selected: new Map() };
  const pieces = [];
  let length = 0;
  for (const root of built.roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node.nodeType === Node.ELEMENT_NODE) {
        const shadow = shadowOf(node);
        if (shadow) built.roots.push(shadow);
        else if (node.localName === "script" || node.localName === "style") walker.lastChild();
        continue;
      }
      const piece = fold(node.data);
      built.nodes.push(node);
      built.starts.push(length);
      pieces.push(piece);
      length += piece.length;
    }
  }
  built.text = pieces.join("");
  built.roots.forEach(adoptRoot);
  return built;
}

function currentIndex() {
  index ??= buildIndex();
  return index;
}

export const allRoots = () => currentIndex().roots;
export const allTextNodes = () => currentIndex().nodes;
export const selectAll = (css) => allRoots().flatMap((root) => [...root.querySelectorAll(css)]);

/** `selectAll` for a selector of tags and attributes alone, kept until one of those changes. */
export function selectByMarkup(css) {
  const { selected } = currentIndex();
  if (!selected.has(css)) selected.set(css, selectAll(css));
  return selected.get(css);
}

function wordsOf(name) {
  const plain = normalise(name);
  const words = wordsIn(plain);
  return words.length ? words : plain.split(" ");
}

function positionsOf(word, text, most) {
  const found = [];
  for (let at = text.indexOf(word); at >= 0 && found.length <= most; ) {
    found.push(at);
    at = text.indexOf(word, at + word.length);
  }
  return found;
}

const lettersOf = (text) => wordsIn(text).join("");

/** Whether text on the two sides of a word can be a name's, as far as both go. */
const linesUp = ([before, after], [nameBefore, nameAfter]) =>
  (before.endsWith(nameBefore) || nameBefore.endsWith(before)) &&
  (after.startsWith(nameAfter) || nameAfter.startsWith(after));

/** The text nodes that may be part of this name: those that hold its rarest word, in its setting. */
export function textNodesFor(name) {
  const { nodes, starts, text } = currentIndex();
  const words = wordsOf(name).filter(Boolean);
  let [anchor, rarest] = ["", null];
  for (const word of words.toSorted((a, b) => b.length - a.length)) {
    const found = positionsOf(word, text, rarest?.length ?? Number.POSITIVE_INFINITY);
    // A word that is in no text may still be in the name, from an image's `alt`.
    if (found.length && (!rarest || found.length < rarest.length)) [anchor, rarest] = [word, found];
  }
  const sidesOf = (place) =>
    [words.slice(0, place), words.slice(place + 1)].map((side) => lettersOf(side.join("")));
  const settings = words.flatMap((word, place) => (word === anchor ? [sidesOf(place)] : []));
  const span = name.length * 4 + 200;
  const hits = new Set();
  let at = 0;
  for (const position of rarest ?? []) {
    while (starts[at + 1] <= position) at++;
    const [from, to] = [position + anchor.length, starts[at + 1] ?? text.length];
    const sides = [
      text.slice(Math.max(starts[at], position - span), position),
      text.slice(from, Math.min(to, from + span)),
    ].map(lettersOf);
    if (settings.some((setting) => linesUp(sides, setting))) hits.add(nodes[at]);
  }
  return [...hits].filter((node) => !NO_TEXT.has(node.parentNode?.localName));
}

/** The elements with an attribute that may be, or be part of, this name. */
export function attributedFor(name) {
  const words = wordsOf(name);
  const goal = normalise(name);
  const fits = (value) => {
    const text = value && fold(value).trim();
    return text && (words.every((word) => text.includes(word)) || goal.includes(text));
  };
  return selectByMarkup(NAMED).filter(
    (element) =>
      NAMING.some((attribute) => fits(element.getAttribute(attribute))) ||
      fits(element.label) ||
      (element.localName === "input" && fits(element.value || element.type)),
  );
}

export function inReadingOrder(a, b) {
  if (a.getRootNode() === b.getRootNode()) {
    return a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  }
  const [up, other] = [[...lineage(a)].reverse(), [...lineage(b)].reverse()];
  const fork = up.findIndex((element, depth) => element !== other[depth]);
  if (fork < 1 || !other[fork]) return up.length - other.length;
  const siblings = [...childrenOf(up[fork - 1])];
  return siblings.indexOf(up[fork]) - siblings.indexOf(other[fork]);
}

export function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  for (let root = element && shadowOf(element); root; root = shadowOf(element)) {
    const inner = root.elementFromPoint(x, y);
    if (!inner || inner === element || !contains(element, inner)) break;
    if (inner.getRootNode() !== root) break;
    element = inner;
  }
  // Text that is slotted into a shadow button is hit as the host. The click goes to the button.
  const slots = [...((element && shadowOf(element)?.querySelectorAll("slot")) ?? [])];
  const isHit = (node) => node instanceof Text && touches(textBox(node), x, y);
  return slots.find((slot) => slot.assignedNodes().some(isHit)) ?? element;
}

const touches = (box, x, y) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

export function textBox(node) {
  const range = document.createRange();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}

export function focusedElement() {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
  return element;
}
