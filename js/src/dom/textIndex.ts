// An index of the document's text and naming attributes, so that a search reads few nodes.
import { fold, normalise, wordsIn } from "./names";
import { adoptRoot, NO_TEXT, onMutationFirst, onNewRoot, shadowOf } from "./tree";
import type { PageElement, PageNode, Root } from "./types";

const NAMING = [
  "aria-label",
  "title",
  "placeholder",
  "aria-placeholder",
  "alt",
  "data-placeholder",
];
const NAMED = `${NAMING.map((name) => `[${name}]`).join()},input[type=submit],input[type=button],input[type=reset],optgroup,option[label]`;
const MOST_UPDATED = 100;

interface TextIndex {
  roots: Root[];
  nodes: Text[];
  /** The folded text of each node, where each starts in `text`, and all of them joined. */
  pieces: string[];
  starts: number[];
  text: string;
  selected: Map<string, PageElement[]>;
  canUpdate: boolean;
  changed: Set<Node>;
  isStale?: boolean;
}

let index: TextIndex | null = null;

const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;

/** Note what the index no longer has right, or drop it if updating would not pay. */
function outdate({ type, target, attributeName, addedNodes, removedNodes }: MutationRecord) {
  const { selected, changed, canUpdate } = index!;
  if (type === "attributes") {
    for (const css of selected.keys()) if (css.includes(attributeName!)) selected.delete(css);
    return;
  }
  index!.isStale = true;
  for (const node of type === "childList" ? addedNodes : [target]) changed.add(node);
  if ([...addedNodes, ...removedNodes].some(isElement)) selected.clear();
  if (!canUpdate || changed.size > MOST_UPDATED) index = null;
}

onMutationFirst((records) => {
  for (const record of records) if (index) outdate(record);
});
onNewRoot(() => {
  index = null;
});

const isCode = (node: PageNode | null) =>
  node?.localName === "script" || node?.localName === "style";

/** The text nodes at and below a node. The shadow roots on the way are added to `roots`. */
function textsFrom(start: Node, roots: Root[]) {
  const texts: Text[] = [];
  const walker = document.createTreeWalker(start, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node: Node | null = start; node; node = walker.nextNode()) {
    if (node.nodeType === Node.TEXT_NODE) texts.push(node as Text);
    if (!isElement(node)) continue;
    const shadow = shadowOf(node);
    if (shadow) roots.push(shadow);
    else if (isCode(node)) walker.lastChild();
  }
  return texts;
}

function indexFrom(
  roots: Root[],
  nodes: Text[],
  pieces: string[],
  selected = new Map<string, PageElement[]>(),
): TextIndex {
  const starts = [];
  let length = 0;
  for (const piece of pieces) {
    starts.push(length);
    length += piece.length;
  }
  // The parser can give an indexed element a shadow root, and nothing reports that.
  const canUpdate = roots.length === 1 && document.readyState !== "loading";
  const text = pieces.join("");
  return { roots, nodes, pieces, starts, text, selected, canUpdate, changed: new Set() };
}

function buildIndex() {
  const [roots, parts]: [Root[], Text[][]] = [[document], []];
  for (const root of roots) parts.push(textsFrom(root, roots));
  roots.forEach(adoptRoot);
  const nodes = parts.flat();
  return indexFrom(
    roots,
    nodes,
    nodes.map((node) => fold(node.data)),
  );
}

function placeAmong(nodes: Text[], node: Node) {
  let [low, high] = [0, nodes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (nodes[middle].compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING)
      low = middle + 1;
    else high = middle;
  }
  return low;
}

/** After a small change to a large page, only that part is read again. Null if it was not small. */
function updated({ roots, nodes: old, pieces: oldPieces, changed, selected }: TextIndex) {
  const isHere = (node: Node) => document.contains(node);
  const sources = [...changed].filter((node) => isHere(node) && !isCode(node.parentNode));
  const fresh = new Set(sources.flatMap((node) => textsFrom(node, roots)));
  if (roots.length > 1 || fresh.size > MOST_UPDATED) return null;
  const stays = old.map((node) => isHere(node) && !fresh.has(node));
  const [nodes, pieces] = [old, oldPieces].map((all: unknown[]) =>
    all.filter((_, at) => stays[at]),
  ) as [Text[], string[]];
  for (const node of fresh) {
    const at = placeAmong(nodes, node);
    nodes.splice(at, 0, node);
    pieces.splice(at, 0, fold(node.data));
  }
  return indexFrom(roots, nodes, pieces, selected);
}

function currentIndex() {
  if (index?.isStale) index = updated(index);
  index ??= buildIndex();
  return index;
}

export const allRoots = () => currentIndex().roots;
export const allTextNodes = () => currentIndex().nodes;
export const selectAll = (css: string): PageElement[] =>
  allRoots().flatMap((root) => [...root.querySelectorAll(css)]);

/** `selectAll` for a selector of tags and attributes alone, kept until one of those changes. */
export function selectByMarkup(css: string) {
  const { selected } = currentIndex();
  if (!selected.has(css)) selected.set(css, selectAll(css));
  return selected.get(css)!;
}

function wordsOf(name: string) {
  const plain = normalise(name);
  const words = wordsIn(plain);
  return words.length ? words : plain.split(" ");
}

function positionsOf(word: string, text: string, most: number) {
  const found = [];
  for (let at = text.indexOf(word); at >= 0 && found.length <= most; ) {
    found.push(at);
    at = text.indexOf(word, at + word.length);
  }
  return found;
}

const lettersOf = (text: string) => wordsIn(text).join("");

/** Whether text on the two sides of a word can be a name's, as far as both go. */
const linesUp = ([before, after]: string[], [nameBefore, nameAfter]: string[]) =>
  (before.endsWith(nameBefore) || nameBefore.endsWith(before)) &&
  (after.startsWith(nameAfter) || nameAfter.startsWith(after));

/** The text nodes that may be part of this name: those that hold its rarest word, in its setting. */
export function textNodesFor(name: string) {
  const { nodes, starts, text } = currentIndex();
  const words = wordsOf(name).filter(Boolean);
  let [anchor, rarest]: [string, number[] | null] = ["", null];
  for (const word of words.toSorted((a, b) => b.length - a.length)) {
    const found: number[] = positionsOf(word, text, rarest?.length ?? Number.POSITIVE_INFINITY);
    // A word that is in no text may still be in the name, from an image's `alt`.
    if (found.length && (!rarest || found.length < rarest.length)) [anchor, rarest] = [word, found];
  }
  const sidesOf = (place: number) =>
    [words.slice(0, place), words.slice(place + 1)].map((side) => lettersOf(side.join("")));
  const settings = words.flatMap((word, place) => (word === anchor ? [sidesOf(place)] : []));
  const span = name.length * 4 + 200;
  const hits = new Set<Text>();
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
  return [...hits].filter((node) => !NO_TEXT.has((node.parentNode as Element)?.localName));
}

/** The elements that an attribute may name. */
export const attributed = () => selectByMarkup(NAMED);

/** The elements with an attribute that may be, or be part of, this name. */
export function attributedFor(name: string) {
  const words = wordsOf(name);
  const goal = normalise(name);
  const fits = (value: string | null | undefined) => {
    const text = value && fold(value).trim();
    return text && (words.every((word) => text.includes(word)) || goal.includes(text));
  };
  return attributed().filter(
    (element) =>
      NAMING.some((attribute) => fits(element.getAttribute(attribute))) ||
      fits(element.label) ||
      (element.localName === "input" && fits(element.value || element.type)),
  );
}
