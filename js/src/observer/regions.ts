// The part of a page that a heading, a legend or a cell stands for.

import { hasLetters } from "../dom/names";
import { headingLevel, isControl, looksClickable, ROWS, roleOf, SECTIONS } from "../dom/roles";
import { givenNames, lineAround, shownText } from "../dom/text";
import {
  childrenOf,
  closest,
  contains,
  descendants,
  lineage,
  parentOf,
  someBelow,
} from "../dom/tree";
import type { ElementTest, PageElement } from "../dom/types";
import { isShown, isTextShown, styleOf } from "../dom/visibility";
import { signatureOf } from "./captions";
import { otherPartsOf, splitRowAround } from "./gridRows";

const isBoundary = (element: Element) => ROWS.has(roleOf(element)) || SECTIONS.has(roleOf(element));
const isIconButton = (element: Element) => !element.textContent.trim() && looksClickable(element);
const elementChildren = (element: Element) =>
  [...childrenOf(element)].filter((n): n is PageElement => n instanceof Element);

/** The elements that make up the region of this anchor. It never reaches into a neighbour's. */
export function regionOf(anchor: Element): Element[] {
  const heading = closest(anchor, headingLevel);
  if (heading) return underHeading(heading);
  const title = closest(anchor, (at) => at.matches("legend, caption, figcaption, summary"));
  if (title) return [parentOf(title)!];
  const split = splitRowAround(anchor);
  if (split) return split;
  const item = itemAround(anchor);
  return [...ownLineOf(item, anchor), ...rowsSpanned(anchor, item), ...otherPartsOf(item)];
}

/** The rows under its own that the anchor's cell reaches into. */
function rowsSpanned(anchor: Element, row: Element) {
  const cell = roleOf(row) === "row" && closest(anchor, (at) => parentOf(at) === row);
  const span = cell ? Number(cell.ariaRowSpan ?? cell.rowSpan ?? 1) : 1;
  if (span === 1) return [];
  const rows = elementChildren(parentOf(row)!).filter((at) => roleOf(at) === "row");
  // A span of 0 runs to the end of the group.
  return rows.slice(rows.indexOf(row) + 1, span ? rows.indexOf(row) + span : undefined);
}

/** Whether `inner` is to the title that it opens with what `outer` is to the anchor. */
function isSameKind(inner: Element, outer: Element, anchor: Element) {
  if (ROWS.has(roleOf(outer))) return roleOf(inner) === roleOf(outer);
  if (signatureOf(inner) !== signatureOf(outer) || isBoundary(outer)) return false;
  // With no role to go by, it must have the same class and be built the same way.
  if (!outer.className || inner.className !== outer.className) return false;
  const path = [...lineage(anchor)].filter((at) => !contains(at, outer));
  const isBelow = inner.getBoundingClientRect().top >= anchor.getBoundingClientRect().bottom - 1;
  return isBelow && follows(inner, path, (at) => opens(inner, at));
}

/**
 * The title of the item that the element belongs to, if that is nested in the anchor's own item and
 * is of the same kind: a reply under a comment, or a task under a task.
 */
export function nestedTitleOf(element: PageElement, anchor: Element) {
  const outers = [...lineage(anchor)].filter((at) => contains(at, element)).slice(0, 2);
  for (const inner of lineage(parentOf(element) ?? element)) {
    if (contains(inner, anchor)) break;
    if (outers.some((outer) => isSameKind(inner, outer, anchor))) {
      const title = firstText(inner);
      const isOwn = title && [element, ...(element.labels ?? [])].some((at) => contains(at, title));
      if (title && !isOwn) return title;
    }
  }
  return null;
}

function underHeading(heading: Element) {
  const level = headingLevel(heading);
  // The heading of a reply does not end the comment that the reply is in.
  const isRival = (at: Element) =>
    at !== heading &&
    headingLevel(at) &&
    headingLevel(at) <= level &&
    isShown(at) &&
    !isNestedItem(at, heading);
  const hasRival = (element: Element) => isRival(element) || someBelow(element, isRival);
  // A dialog that has no role still ends where its layer does.
  const isEdge = (element: Element) =>
    isBoundary(element) || (styleOf(element).position === "fixed" && holdsBody(element, heading));
  let top = heading;
  while (!isEdge(top) && parentOf(top) && !hasRival(parentOf(top)!)) top = parentOf(top)!;
  const opensWithRival = (element: Element | null) => {
    const first = element && firstText(element);
    return !!first && !!closest(first, isRival);
  };
  const isCard = () =>
    [top.previousElementSibling, top.nextElementSibling].some(
      (other) => other?.localName === top.localName && opensWithRival(other),
    ) && someBelow(top, isControl);
  if (isEdge(top) || !parentOf(top)) return [top];
  if (top !== heading && (holdsBody(top, heading) || isCard())) return [top];
  // A flat page: the section runs from its heading to the block that the next one opens.
  const siblings = elementChildren(parentOf(top)!);
  const following = siblings.slice(siblings.indexOf(top) + 1);
  const end = following.findIndex(top === heading ? hasRival : opensWithRival);
  return [top, ...(end < 0 ? following : following.slice(0, end))];
}

function isNestedItem(other: Element, heading: Element) {
  const [own, inner] = [heading, other].map((at) => closest(at, isBoundary));
  const isItem = own && ROWS.has(roleOf(own)) && opens(own, heading);
  return isItem && inner && inner !== own && roleOf(inner) === roleOf(own) && contains(own, inner);
}

/** Buttons on the heading's own line make a title bar, whose section comes after it. */
function holdsBody(wrapper: Element, heading: Element) {
  const line = heading.getBoundingClientRect();
  const isBelow = (element: Element) => element.getBoundingClientRect().top >= line.bottom;
  return !!someBelow(wrapper, (at) => isControl(at) && isBelow(at));
}

/** Whether elements like those of `path`, which runs upwards, lead down to one that fits. */
function follows(element: Element, path: Element[], fits: ElementTest = () => true): unknown {
  if (!path.length) return fits(element);
  return elementChildren(element).some(
    (child) =>
      signatureOf(child) === signatureOf(path.at(-1)!) && follows(child, path.slice(0, -1), fits),
  );
}

/** Whether the element is in a row or card like the anchor's, which has a title of its own. */
export function isInOtherItem(element: Element, anchor: Element) {
  const path = [...lineage(anchor)].filter((at) => !contains(at, element));
  const item = path.pop()!;
  const other = path.length && closest(element, (at) => parentOf(at) === parentOf(item));
  const isTitle = (at: Element) => !contains(at, element) && !!firstText(at);
  return !!other && other.localName === item.localName && follows(other, path, isTitle);
}

/** Whether a sibling is built the same way, down to the anchor: then this is an item of a list. */
function hasTwin(element: Element, path: Element[], adjacentOnly = false) {
  const around = [element.previousElementSibling, element.nextElementSibling];
  const siblings = adjacentOnly
    ? around
    : [...around, ...elementChildren(parentOf(element)!).slice(0, 20)];
  return siblings.some(
    (other) =>
      other && other !== element && other.localName === element.localName && follows(other, path),
  );
}

function itemAround(anchor: Element) {
  const row = closest(anchor, isBoundary);
  if (!(row && ROWS.has(roleOf(row))) && someBelow(anchor, isControl)) return anchor;
  const own = shownText(anchor);
  const path: Element[] = [];
  let smallest: Element | null = null;
  for (const element of lineage(anchor)) {
    if (element === row || element === document.body) break;
    const hasMore =
      shownText(element, own.length + 20) !== own ||
      someBelow(element, (at) => at !== anchor && (isControl(at) || isIconButton(at)));
    if (hasMore && path.length) {
      smallest ??= element;
      const inCell =
        row && ROWS.has(roleOf(row)) && path.length < 3 && !someBelow(element, isControl);
      if (!inCell && !element.matches("td, th") && hasTwin(element, path)) return element;
    }
    path.push(element);
  }
  if (row && (ROWS.has(roleOf(row)) || row === anchor || opens(row, anchor))) return row;
  const acts = (element: Element) => someBelow(element, (at) => at !== anchor && isControl(at));
  const card =
    smallest &&
    path
      .slice(path.indexOf(smallest))
      .slice(0, 3)
      .find((at) => acts(at) && opens(at, anchor));
  return card ?? smallest ?? row ?? anchor;
}

/** A grid may lay out many rows with no element for each. Then a row is what shares a line. */
function ownLineOf(item: Element, anchor: Element) {
  const cell = closest(anchor, (element) => parentOf(element) === item);
  if (!cell || ROWS.has(roleOf(item))) return [item];
  const cells = elementChildren(item).map(
    (element) => [element, element.getBoundingClientRect()] as const,
  );
  const lineOf = (element: Element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return cells
      .filter(([, box]) => box.top < bottom - 1 && top < box.bottom - 1)
      .map(([at]) => at);
  };
  const own = lineOf(cell);
  const acts = (element: Element) => isControl(element) || someBelow(element, isControl);
  const isOtherRow = ([other]: (typeof cells)[number]) =>
    !own.includes(other) &&
    signatureOf(other) === signatureOf(cell) &&
    !acts(other) &&
    lineOf(other).some((beside) => acts(beside) && signatureOf(beside) !== signatureOf(cell));
  return cells.slice(0, 50).some(isOtherRow) && !SECTIONS.has(roleOf(item)) ? own : [item];
}

export function firstText(container: Element) {
  for (const node of descendants(container)) {
    if (node instanceof Text && hasLetters(node.data) && isTextShown(node)) return node;
  }
  return null;
}

/** Whether the anchor is the first thing that the container says, and so its title. */
export const opens = (container: Element, anchor: Element) => anchor.contains(firstText(container));

/** What a person would write after `inside` to single this element out. */
export function placeOf(element: Element) {
  const own = shownText(element, 100);
  let [from, levels] = [element, 0];
  for (const container of lineage(parentOf(element) ?? element)) {
    if (levels++ > 12) break;
    const siblings = elementChildren(container);
    const headings = siblings
      .slice(0, siblings.indexOf(from))
      .slice(-30)
      .map((at) =>
        headingLevel(at) ? at : !someBelow(at, isControl) && someBelow(at, headingLevel),
      );
    const heading = headings.findLast((at) => at && isShown(at));
    const first =
      (ROWS.has(roleOf(container)) || (parentOf(container) && hasTwin(container, [from], true))) &&
      firstText(container);
    const line = first && lineAround(first).text;
    const place =
      (SECTIONS.has(roleOf(container)) && givenNames(container)[0]) ||
      (heading && shownText(heading, 100)) ||
      line;
    if (place && place !== own) return place;
    from = container;
  }
  return null;
}
