// The signs and symbols that are drawn with a text, though the markup keeps them apart from it.

import { hasWord } from "../dom/generated";
import { hasWords, numbersIn, symbolsAgree, withoutShortcut } from "../dom/names";
import { hasRole, isControl, looksClickable } from "../dom/roles";
import { drawnText, isInline, lineAround } from "../dom/text";
import { closest, parentOf, someBelow, textBox } from "../dom/tree";
import type { PageElement, PageNode } from "../dom/types";
import { isShown, isTextShown, styleOf } from "../dom/visibility";

type Side = "previousSibling" | "nextSibling";

const MOST_LEVELS = 3;
const MOST_NEIGHBOURS = 12;

/** The nodes on one side of a line, nearest first. */
function* neighboursOf(text: Text, block: Element, side: Side): Generator<PageElement | Text> {
  let [isInLine, levels] = [true, 0];
  for (let at: Node | null = text; at && levels < MOST_LEVELS; at = parentOf(at)) {
    if (at === block || levels) [isInLine, levels] = [false, levels + 1];
    for (let node: Node | null = at[side]; node; node = node[side]) {
      if (node instanceof Element && (!isInline(node) || node.localName === "br")) isInLine = false;
      if (!isInLine && (node instanceof Element || node instanceof Text)) yield node;
    }
  }
}

const acts = (element: Element) => isControl(element) || looksClickable(element);
const cellOf = (node: Node) => closest(node, (at) => hasRole(at, "cell"));

/** What stands on one side of a line, up to the next word or control. */
function piecesBeside(text: Text, block: Element, side: Side) {
  const em = Number.parseFloat(styleOf(parentOf(text)!).fontSize);
  const pieces = [];
  let [last, left] = [textBox(text), MOST_NEIGHBOURS];
  for (const node of neighboursOf(text, block, side)) {
    const isText = node instanceof Text;
    if (left-- === 0 || (node as PageNode).localName === "br") break;
    if (!(isText ? isTextShown(node) : isShown(node))) continue;
    const piece = isText ? node.data.trim() : drawnText(node, 40);
    if (!piece) continue;
    if (hasWord(piece) || (!isText && (acts(node) || someBelow(node, acts)))) break;
    const box = isText || node.textContent.trim() ? textBox(node) : node.getBoundingClientRect();
    if (box.top >= last.bottom || box.bottom <= last.top) break;
    const gap = Math.max(box.left - last.right, last.left - box.right);
    const isOtherColumn = gap > em / 2 || cellOf(node) !== cellOf(text);
    if (isOtherColumn && /[\d(−–-]/.test(piece)) break;
    pieces.push(gap > 2 || isOtherColumn ? " " : "", piece);
    last = box;
  }
  return pieces;
}

/** The line of a text node as a person reads it. */
export function drawnLine(text: Text) {
  const { text: line, block } = lineAround(text, null, true);
  const before = piecesBeside(text, block, "previousSibling").reverse();
  return [...before, line, ...piecesBeside(text, block, "nextSibling")].join("");
}

const says = (drawn: string, name: string) => hasWords(drawn.toLowerCase(), name.toLowerCase());

export const showsOtherSymbol = (drawn: string, name: string) =>
  !says(drawn, name) && !symbolsAgree(name, withoutShortcut(drawn));

/** Whether a number in the name is only a piece of the one that is drawn. */
export function showsOtherNumber(drawn: string, name: string) {
  const numbers = numbersIn(drawn);
  const isPiece = (own: string) =>
    !numbers.includes(own) && numbers.some((all) => all.includes(own));
  return !says(drawn, name) && numbersIn(name).some(isPiece);
}
