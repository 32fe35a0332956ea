// The rows of grids that pin some columns, or draw only the columns in view.

import { cachedRead } from "../dom/readCache";
import { hasRole, roleOf } from "../dom/roles";
import { closest, contains, descendants, lineage, parentOf, textBox } from "../dom/tree";
import { isShown, scrolls, styleOf } from "../dom/visibility";

const MOST_LEVELS = 6;
const TALLEST_ROW = 200;

export const gridOf = (element: Element) => closest(element, (at) => hasRole(at, "table"));

export const sidewaysScrollerOf = cachedRead((element: Element) =>
  closest(element, (at) => scrolls(styleOf(at).overflowX) && at.scrollWidth > at.clientWidth + 2),
);

/** Whether one stands still, right beside the other, which scrolls sideways. */
function isPinnedBeside(pinned: Element, moving: Element) {
  const scroller = sidewaysScrollerOf(moving);
  if (!scroller || contains(scroller, pinned)) return false;
  const [box, frame] = [pinned, scroller].map((at) => at.getBoundingClientRect());
  const touches = box.left < frame.right + 3 && frame.left < box.right + 3;
  return touches && pinned.childElementCount === moving.childElementCount;
}

/** The other elements that hold parts of the rows that this one holds. */
const partnersOf = cachedRead((body: Element) => {
  const [grid, top] = [gridOf(body), [...lineage(body)].slice(0, MOST_LEVELS).at(-1)!];
  const first = body.firstElementChild;
  const like = first?.classList[0] ? `.${CSS.escape(first.classList[0])}` : "tr";
  const rows = (grid && grid.localName !== "table" ? grid : top).querySelectorAll(
    grid ? "tr, [role=row]" : like,
  );
  const others = [...new Set([...rows].map((row) => row.parentElement!))].filter(
    (other) => !contains(other, body) && !contains(body, other),
  );
  const isOfGrid = (other: Element) => grid && gridOf(other) === grid;
  const beside = (one: Element) =>
    others.filter((other) => isPinnedBeside(one, other) || isPinnedBeside(other, one));
  // Columns may be pinned on both sides of those that scroll.
  return [
    ...new Set([...others.filter(isOfGrid), ...beside(body), ...beside(body).flatMap(beside)]),
  ];
});

/** Pinned columns split a row into several elements on one line. These are the others. */
export function otherPartsOf(row: Element) {
  const [body, box] = [parentOf(row), row.getBoundingClientRect()];
  if (!body || box.height > TALLEST_ROW || !(roleOf(row) === "row" || row.className)) return [];
  const isLevel = (other: Element) => {
    const { top, bottom, left } = other.getBoundingClientRect();
    const isSameIndex = !row.ariaRowIndex || row.ariaRowIndex === other.ariaRowIndex;
    const isOnLine = Math.abs(top - box.top) < 3 && Math.abs(bottom - box.bottom) < 3;
    return isOnLine && (isSameIndex || (!other.ariaRowIndex && left !== box.left));
  };
  return partnersOf(body).flatMap((other) => [...other.children].filter(isLevel).filter(isShown));
}

/** All the parts of a split row that has no role, which may hold nothing but its title. */
export function splitRowAround(title: Element) {
  if (closest(title, (at) => roleOf(at) === "row")) return null;
  const isStacked = (row: Element) => {
    const other = row.nextElementSibling ?? row.previousElementSibling;
    if (!other || other.classList[0] !== row.classList[0]) return false;
    return other.getBoundingClientRect().top !== row.getBoundingClientRect().top;
  };
  const row = [...lineage(title)].slice(0, 4).find(isStacked);
  const others = row ? otherPartsOf(row) : [];
  return others.length ? [row!, ...others] : null;
}

interface SeenRow {
  scroller: Element;
  scrollLeft: number;
  /** Where the title was, along the row. */
  title: number;
  texts: Map<number, string>;
}

const seenRows = new Map<string, Map<Element, SeenRow>>();

const placeIn = (scroller: Element, node: Node) =>
  Math.round(textBox(node).left - scroller.getBoundingClientRect().left + scroller.scrollLeft);

function textsOf(row: Element, scroller: Element) {
  const texts = [...descendants(row)].filter((at) => at instanceof Text && at.data.trim());
  return new Map(texts.map((text) => [placeIn(scroller, text), text.textContent!]));
}

/** Keep the rows that a target has just named, each by the element that shows its title. */
export function rememberRows(key: string, titles: Map<Element, Element | null>) {
  const rows = new Map<Element, SeenRow>();
  for (const [row, title] of titles) {
    const scroller = title && title !== row && sidewaysScrollerOf(row);
    if (!scroller || scroller === row || row.getBoundingClientRect().height > TALLEST_ROW) continue;
    const [texts, { scrollLeft }] = [textsOf(row, scroller), scroller];
    rows.set(row, { scroller, scrollLeft, title: placeIn(scroller, title), texts });
  }
  if (rows.size) seenRows.set(key, rows);
  else seenRows.delete(key);
}

/**
 * The rows whose titles have been scrolled out sideways, and so are no longer drawn. A grid may
 * reuse a row for other data, so each look must share some cells with the last, all unchanged.
 */
export function rememberedRows(key: string) {
  const rows = seenRows.get(key) ?? new Map<Element, SeenRow>();
  for (const [row, seen] of rows) {
    const { scroller, title } = seen;
    const texts = textsOf(row, scroller);
    const shared = [...texts].filter(([place]) => seen.texts.has(place));
    const isSame = shared.length && shared.every(([place, text]) => seen.texts.get(place) === text);
    const isOut = title < scroller.scrollLeft || title > scroller.scrollLeft + scroller.clientWidth;
    const hasLeft = isOut && !texts.has(title) && scroller.scrollLeft !== seen.scrollLeft;
    if (isShown(row) && isSame && hasLeft) seen.texts = texts;
    else rows.delete(row);
  }
  return [...rows.keys()];
}
