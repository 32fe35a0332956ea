// What a drag ended on. By then the dragged thing lies under the pointer, and its neighbours have moved.

import { shownText } from "../dom/text";
import { contains, lineage, parentOf } from "../dom/tree";

const MOST_LEVELS = 4;
const MOST_ROWS = 200;

/** The dragged element's row, and the rows beside that, as they stood at the press. */
export interface Rows {
  own: Element;
  others: [Element, DOMRect][];
}

export function rowsAround(element: Element): Rows {
  for (const own of [...lineage(element)].slice(0, MOST_LEVELS)) {
    const isAlike = (at: Element) =>
      at !== own && at.localName === own.localName && at.classList[0] === own.classList[0];
    const others = [...(parentOf(own)?.children ?? [])].slice(0, MOST_ROWS).filter(isAlike);
    if (others.length && shownText(own, 20))
      return { own, others: others.map((at) => [at, at.getBoundingClientRect()]) };
  }
  return { own: element, others: [] };
}

const holds = (box: DOMRect, x: number, y: number) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** The row that stood at this point, or else what is there apart from the dragged one and its copy. */
export function droppedOn({ own, others }: Rows, dragged: Element, x: number, y: number) {
  const [row] = others.find(([at, box]) => at.isConnected && holds(box, x, y)) ?? [];
  if (row && !contains(row, dragged) && row.getBoundingClientRect().height < innerHeight / 3)
    return row;
  const text = shownText(own, 200);
  const isDragged = (at: Element) =>
    contains(dragged, at) || [...lineage(at)].some((one) => isCopy(one, own, text));
  return document.elementsFromPoint(x, y).find((at) => !isDragged(at)) ?? document.documentElement;
}

const isCopy = (element: Element, own: Element, text: string) =>
  element === own || (!!text && !contains(element, own) && shownText(element, 200) === text);
