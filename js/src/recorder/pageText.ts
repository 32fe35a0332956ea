// The phrases that a document shows, from which a recording works out what an action changed.

import { isControl, isDialog, isEditable, roleOf } from "../dom/roles";
import { lineAround } from "../dom/text";
import { allTextNodes, selectAll } from "../dom/textIndex";
import { closest, descendants, onMutation, parentOf } from "../dom/tree";
import { floats, isTextShown } from "../dom/visibility";
import { handleOf } from "../observer/handles";
import type { WirePhrase } from "../wire";
import { cameByHover } from "./hovers";

const MOST_NODES = 1500;
const LONGEST_LINE = 300;
const MESSAGES =
  "output, [role=alert], [role=status], [aria-live=polite], [aria-live=assertive], " +
  "[class*=toast i], [class*=snackbar i], [class~=success], [class*=-success], [class~=flash]";
const PROMINENT = `${MESSAGES}, h1, h2, h3, [role=heading], dialog, [role=dialog], [role=menu]`;

const MOST_CHANGES_AN_INPUT = 3;
const restless = new WeakSet<Node>();
let changes = new WeakMap<Node, number>();

/** "Saving", "Saved" and then nothing may follow one input. More than that is a clock or a ticker. */
export function noteInput() {
  changes = new WeakMap();
}

onMutation((records) => {
  if (document.readyState === "loading") return;
  const texts = records.filter(({ type }) => type !== "attributes");
  const holders = texts.map(({ target }) => (target instanceof Text ? parentOf(target) : target));
  for (const holder of new Set(holders.filter(Boolean))) {
    changes.set(holder, (changes.get(holder) ?? 0) + 1);
    if (changes.get(holder)! > MOST_CHANGES_AN_INPUT) restless.add(holder);
  }
});

function kindOf(node: Node): WirePhrase["kind"] {
  const isPassing = cameByHover(node) || closest(node, (at) => roleOf(at) === "tooltip");
  if (isPassing || restless.has(parentOf(node)!)) return "restless";
  if (closest(node, (at) => roleOf(at) === "heading")) return "heading";
  const holder = closest(node, (at) => at.matches(MESSAGES));
  if (holder && holder.textContent.length < LONGEST_LINE && roleOf(holder) !== "button")
    return "message";
  return closest(node, (at) => isControl(at) || at.localName === "label") ? "control" : "text";
}

const isLayer = (element: Element) =>
  isDialog(element) || (/^(?:menu|listbox)$/.test(roleOf(element)) && closest(element, floats));

/** Of a huge page, only what stands out. */
function nodesToRead() {
  const isWords = (node: Node): node is Text => node instanceof Text && !!node.data.trim();
  const all = allTextNodes().filter(isWords);
  if (all.length <= MOST_NODES) return all;
  const prominent = selectAll(PROMINENT).flatMap((element) => [...descendants(element)]);
  return prominent.filter(isWords).slice(-MOST_NODES);
}

export function pageText() {
  const lines = new Map<string, WirePhrase>();
  for (const node of nodesToRead()) {
    if (!isTextShown(node) || closest(node, isEditable)) continue;
    const { text, block } = lineAround(node);
    const key = `${handleOf(block)} ${text}`;
    if (text.length <= LONGEST_LINE && !lines.has(key))
      lines.set(key, {
        text,
        kind: kindOf(node),
        holder: handleOf(block),
        floats: !!closest(node, isLayer),
      });
  }
  return { url: location.href, isTop: window === top, lines: [...lines.values()] };
}
