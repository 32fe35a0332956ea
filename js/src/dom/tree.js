// The document as it is drawn: through shadow roots and slots.
import { ask, onSaid } from "../observer/messages.js";

export const NO_TEXT = new Set(["script", "style", "noscript", "template", "textarea", "head"]);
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
const rootListeners = [];

function takeMutations(records) {
  if (records.length === 0) return;
  for (const listener of mutationListeners) listener(records);
}

export const onMutation = (listener) => mutationListeners.push(listener);
/** For what the other listeners may read. */
export const onMutationFirst = (listener) => mutationListeners.unshift(listener);
export const onNewRoot = (listener) => rootListeners.push(listener);
export const flushMutations = () => takeMutations(observer.takeRecords());

export function adoptRoot(root) {
  if (watchedRoots.has(root)) return;
  watchedRoots.add(root);
  const ref = new WeakRef(root);
  rootRefs.add(ref);
  collected.register(root, ref);
  if (root.mode === "closed") closedRoots.set(root.host, root);
  observer.observe(root, WATCHED);
  for (const listener of rootListeners) listener();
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
