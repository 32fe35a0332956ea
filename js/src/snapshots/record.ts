// Reports the document to the trace: whole at the first look, and then only what has changed.

import {
  adoptRoot,
  flushMutations,
  knownRoots,
  lineage,
  onMutation,
  onNewRoot,
  onReopen,
  shadowOf,
} from "../dom/tree";
import { documentId } from "../observer/handles";
import { maskedElements } from "../observer/maskSecrets";
import {
  DOCUMENT_ID,
  type NodeState,
  SAMPLE_EVENT,
  type SnapshotReport,
  type StoredNode,
  type StoredNodes,
} from "./format";
import {
  attributesOf,
  documentState,
  isLate,
  LIVE,
  PAINTED,
  sheetState,
  sheetVersion,
  stateOf,
  textOf,
} from "./nodeState";
import { copyCanvases } from "./pixels";

const MOST_ELEMENTS = 8000;
const MOST_SAMPLED = 100;
const LEAST_PAINTED_AREA = 48 * 48;
/** Each leaves an empty element, since styles count siblings. */
const LEFT_OUT = new Set(["script", "noscript", "template", "meta", "base", "source"]);

type Part = Node | CSSStyleSheet;

let isOn = false;
let ids = new WeakMap<Part, number>();
let lastId = DOCUMENT_ID;
let nodes: StoredNodes = {};
let coverage: SnapshotReport["coverage"] | null = null;
let hovered: Node | null = null;
let masked = new Set<Element>();
let hasNewRoot = false;
const changed = new Set<Part>();
/** Each with its state when it was last stored. */
const live = new Map<Node, string>();
const scrolled = new WeakSet<Node>();

const idOf = (part: Part | null) => (part ? ids.get(part) : undefined);

function sheetsOf(node: Node): CSSStyleSheet[] {
  if (node instanceof Document || node instanceof ShadowRoot) return [...node.adoptedStyleSheets];
  const { sheet } = node as Partial<LinkStyle>;
  return sheet instanceof CSSStyleSheet ? [sheet] : [];
}

function liveState(node: Node): NodeState {
  if (node instanceof Element) return stateOf(node, scrolled.has(node));
  return node === document ? documentState(idOf, hovered) : {};
}

const versionOf = (node: Node, state: NodeState) =>
  JSON.stringify(state) + sheetsOf(node).map((sheet) => `${idOf(sheet)} ${sheetVersion(sheet)}`);

const sheetVersions = new WeakMap<CSSStyleSheet, string>();

function childIds(node: Node, tag: string) {
  const children: number[] = [];
  const add = (part: Part) => children.push(ids.get(part) ?? store(part));
  const shadow = node instanceof Element && shadowOf(node);
  if (shadow) add(shadow);
  const hasOwnContent = tag === "style" || tag === "textarea" || PAINTED.has(tag);
  for (let child = hasOwnContent ? null : node.firstChild; child; child = child.nextSibling) {
    if (child instanceof Element || child instanceof Text) add(child);
  }
  for (const sheet of tag === "style" || tag === "link" || tag[0] === "#" ? sheetsOf(node) : []) {
    if (sheetVersions.get(sheet) !== sheetVersion(sheet)) store(sheet);
    add(sheet);
  }
  return children;
}

function describe(part: Part): StoredNode {
  if (part instanceof Text) return textOf(part);
  if (part instanceof CSSStyleSheet) {
    sheetVersions.set(part, sheetVersion(part));
    return ["#sheet", {}, [], sheetState(part)];
  }
  if (part instanceof ShadowRoot) {
    adoptRoot(part);
    listenIn(part);
  }
  const isElement = part instanceof Element;
  const tag = isElement ? part.localName : part === document ? "#document" : "#shadow";
  if (LEFT_OUT.has(tag)) return ["template", {}, []];
  const children = childIds(part, tag);
  if (isLate && isElement && (part.scrollTop || part.scrollLeft)) scrolled.add(part);
  const state = liveState(part);
  if (!isElement || LIVE.has(tag) || scrolled.has(part) || part.hasAttribute("popover"))
    live.set(part, versionOf(part, state));
  const attributes = isElement && tag !== "link" ? attributesOf(part) : {};
  if (tag === "link") attributes.media = (part as HTMLLinkElement).media;
  for (const _ in state) return [tag, attributes, children, state];
  return [tag, attributes, children];
}

function store(part: Part) {
  const id = ids.get(part) ?? (part === document ? DOCUMENT_ID : ++lastId);
  ids.set(part, id);
  changed.delete(part);
  nodes[id] = describe(part);
  return id;
}

/** What happened to it while it was out of the document is not known. */
function forget(node: Node) {
  if (!ids.delete(node)) return;
  live.delete(node);
  const shadow = node instanceof Element && shadowOf(node);
  if (shadow) forget(shadow);
  for (let child = node.firstChild; child; child = child.nextSibling) forget(child);
}

function noteMutations(records: MutationRecord[]) {
  for (const { target, addedNodes, removedNodes } of coverage === "none" ? [] : records) {
    // The text of a style element is not stored as a node.
    const known = ids.has(target) ? target : target.parentNode;
    if (known && ids.has(known)) changed.add(known);
    addedNodes.forEach(forget);
    removedNodes.forEach(forget);
  }
}

function noteScrolled(node: Node) {
  if (!(node instanceof Element) || node === document.scrollingElement) return;
  if (!scrolled.has(node)) changed.add(node);
  scrolled.add(node);
}

const onScroll = (event: Event) => noteScrolled(event.target as Node);
const listenIn = (root: EventTarget) => root.addEventListener("scroll", onScroll, true);

function noteMasks() {
  const now = maskedElements();
  for (const element of [...masked, ...now]) {
    if (masked.has(element) === now.has(element) || !element.parentNode) continue;
    forget(element);
    changed.add(element.parentNode);
  }
  masked = now;
}

function storeChanges(target?: Element) {
  flushMutations();
  noteMasks();
  // The event of a scroll to the target comes with the next frame, which a step does not wait for.
  for (const above of target ? lineage(target) : [])
    if (above.scrollTop || above.scrollLeft) noteScrolled(above);
  for (const ref of hasNewRoot ? knownRoots() : []) {
    const root = ref.deref();
    if (root instanceof ShadowRoot && !ids.has(root)) changed.add(root.host);
  }
  hasNewRoot = false;
  if (!ids.has(document)) store(document);
  const storeChanged = () => {
    for (const node of changed) if (ids.has(node) && (node as Node).isConnected) store(node);
    changed.clear();
  };
  storeChanged();
  copyCanvases(live.keys(), Object.keys(nodes).length > 0);
  for (const [node, version] of live) {
    if (!node.isConnected) live.delete(node);
    else if (versionOf(node, liveState(node)) !== version) changed.add(node);
  }
  storeChanged();
}

const isPainted = (node: Node) =>
  node instanceof HTMLElement &&
  PAINTED.has(node.localName) &&
  node.clientWidth * node.clientHeight >= LEAST_PAINTED_AREA;

function read(target?: Element): SnapshotReport["coverage"] {
  try {
    if (!document.getElementsByTagName("*")[MOST_ELEMENTS]) {
      storeChanges(target);
      return [...live.keys()].some(isPainted) ? "partial" : "whole";
    }
  } catch {
    // A page that cannot be stored, as one that is nested too deep, must not fail a look.
  }
  [ids, nodes] = [new WeakMap(), {}];
  live.clear();
  changed.clear();
  return "none";
}

/** `target` may just have been scrolled to. */
export function takeSnapshot(target?: Element, sampledAt?: number) {
  if (!isOn) return;
  const before = coverage;
  coverage = read(target);
  if (coverage === before && !sampledAt && !Object.keys(nodes).length) return;
  const isTop = window === top;
  const snapshot: SnapshotReport = { document: documentId, isTop, nodes, coverage, sampledAt };
  nodes = {};
  globalThis.surefootReport?.(JSON.stringify({ snapshot }));
}

export function recordSnapshots() {
  if (isOn) return;
  isOn = true;
  onMutation(noteMutations);
  onNewRoot(() => {
    hasNewRoot = true;
  });
  const onHover = (event: Event) => {
    hovered = event.composedPath()[0] as Node;
  };
  const listen = () => {
    listenIn(window);
    addEventListener("mouseover", onHover, true);
  };
  listen();
  onReopen(listen);
  let sampled = 0;
  performance.addEventListener(SAMPLE_EVENT, ({ detail }: CustomEventInit<unknown>) => {
    if (typeof detail === "number" && sampled++ < MOST_SAMPLED) takeSnapshot(undefined, detail);
  });
}
