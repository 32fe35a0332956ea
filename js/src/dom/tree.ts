// The document as it is drawn: through shadow roots and slots.
import { ask, onSaid } from "./hookMessages";
import type { ElementTest, PageElement, PageNode, Root } from "./types";

export const NO_TEXT = new Set(["script", "style", "noscript", "template", "textarea", "head"]);
const WATCHED = {
  subtree: true,
  childList: true,
  attributes: true,
  attributeOldValue: true,
  characterData: true,
  characterDataOldValue: true,
};

type MutationListener = (records: MutationRecord[]) => unknown;

const closedRoots = new WeakMap<Node, ShadowRoot>();
const watchedRoots = new WeakSet<Root>();
const rootRefs = new Set<WeakRef<Root>>();
const collected = new FinalizationRegistry<WeakRef<Root>>((ref) => rootRefs.delete(ref));
const mutationListeners: MutationListener[] = [];
const observer = new MutationObserver(takeMutations);
const rootListeners: (() => void)[] = [];

function takeMutations(records: MutationRecord[]) {
  if (records.length === 0) return;
  for (const listener of mutationListeners) listener(records);
}

export const onMutation = (listener: MutationListener) => mutationListeners.push(listener);
/** For what the other listeners may read. */
export const onMutationFirst = (listener: MutationListener) => mutationListeners.unshift(listener);
export const onNewRoot = (listener: () => void) => rootListeners.push(listener);
export const flushMutations = () => takeMutations(observer.takeRecords());

export function adoptRoot(root: Root) {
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
let marker: Node | null = null;
performance.addEventListener("surefoot:marker", (event) => {
  marker = (event as FocusEvent).relatedTarget as Node | null;
});
onSaid("root", () => {
  const root = marker?.getRootNode();
  if (root instanceof ShadowRoot) adoptRoot(root);
});

const reopenListeners: (() => void)[] = [() => ask("listen")];
/** `document.open()` drops every listener on the window. */
export const onReopen = (listener: () => void) => reopenListeners.push(listener);
onMutation((records) => {
  if (records.some((record) => record.target === document))
    for (const redo of reopenListeners) redo();
});

export const shadowOf = (element: Element) => element.shadowRoot ?? closedRoots.get(element);

export function parentOf(node: PageNode): PageElement | null {
  const parent = node.assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  const closed = parent && closedRoots.get(parent);
  const slots = closed ? [...closed.querySelectorAll("slot")] : [];
  const slot = slots.find((candidate) => candidate.assignedNodes().includes(node));
  return slot ?? (parent instanceof Element ? parent : null);
}

export function childrenOf(element: Element): Iterable<Node> {
  if (NO_TEXT.has(element.localName)) return [];
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : (shadowOf(element) ?? element).childNodes;
}

/** The node if it is an element, then each element above it. */
export function* lineage(node: Node): Generator<PageElement> {
  for (
    let at: PageElement | null = node instanceof Element ? node : parentOf(node);
    at;
    at = parentOf(at)
  )
    yield at;
}

export function closest(node: Node, test: ElementTest) {
  for (const element of lineage(node)) if (test(element)) return element;
  return null;
}

export const contains = (outer: Node, node: Node) =>
  outer === node || !!closest(node, (at) => at === outer);

/** Every node below this one in reading order. `enter` can refuse an element's content. */
export function* descendants(element: Element, enter: ElementTest = () => true): Generator<Node> {
  const stack = [childrenOf(element)[Symbol.iterator]()];
  while (stack.length) {
    const { value: node, done } = stack.at(-1)!.next();
    if (done) stack.pop();
    else {
      yield node;
      if (node instanceof Element && enter(node)) stack.push(childrenOf(node)[Symbol.iterator]());
    }
  }
}

export function someBelow(element: Element, test: ElementTest): PageElement | null {
  for (const node of descendants(element)) if (node instanceof Element && test(node)) return node;
  return null;
}

export function inReadingOrder(a: Element, b: Element) {
  if (a.getRootNode() === b.getRootNode()) {
    return a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  }
  const [up, other] = [[...lineage(a)].reverse(), [...lineage(b)].reverse()];
  const fork = up.findIndex((element, depth) => element !== other[depth]);
  if (fork < 1 || !other[fork]) return up.length - other.length;
  const siblings = [...childrenOf(up[fork - 1])];
  return siblings.indexOf(up[fork]) - siblings.indexOf(other[fork]);
}

export function elementAt(x: number, y: number): PageElement | null {
  let element = document.elementFromPoint(x, y);
  for (let root = element && shadowOf(element); root; root = shadowOf(element!)) {
    const inner = root.elementFromPoint(x, y);
    if (!inner || inner === element || !contains(element!, inner)) break;
    if (inner.getRootNode() !== root) break;
    element = inner;
  }
  // Text that is slotted into a shadow button is hit as the host. The click goes to the button.
  const slots = [...((element && shadowOf(element)?.querySelectorAll("slot")) ?? [])];
  const isHit = (node: Node) => node instanceof Text && touches(textBox(node), x, y);
  return slots.find((slot) => slot.assignedNodes().some(isHit)) ?? element;
}

const touches = (box: DOMRect, x: number, y: number) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

export function textBox(node: Node) {
  const range = document.createRange();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}

export function focusedElement(): PageElement | null {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element)!.activeElement;
  return element;
}
