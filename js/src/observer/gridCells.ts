// What a row holds: its cell in a column, and its checkbox.

import { knobState } from "../dom/drawnSwitches";
import { showsWords } from "../dom/icons";
import { hasWords, normalise } from "../dom/names";
import { isCheckable, isControl, isField, looksClickable, ROWS, roleOf } from "../dom/roles";
import { namesOf, shownText } from "../dom/text";
import { closest, contains, descendants, lineage, parentOf, someBelow } from "../dom/tree";
import type { ElementTest, PageElement } from "../dom/types";
import { boxOf, clickablesOf, isShown, styleOf } from "../dom/visibility";
import { fieldBeside, signatureOf } from "./captions";
import { gridOf, sidewaysScrollerOf } from "./gridRows";
import { firstText, regionOf } from "./regions";

const CELLS = "td, [role=cell], [role=gridcell]";
const HEADINGS = "th, [role=columnheader]";
const LOOKS = ["fontWeight", "fontSize", "color", "textTransform"] as const;

const boxAt = (element: Element) => element.getBoundingClientRect();

/** The outermost elements that pass the test, among these and below them. */
const outermost = (parts: Element[], test: ElementTest) =>
  parts.flatMap((part) =>
    (test(part) ? [part] : [...descendants(part, (at) => !test(at))]).filter(
      (at): at is PageElement => at instanceof Element && !!test(at),
    ),
  );

function cellsOf(parts: Element[]) {
  const marked = outermost(parts, (at) => at.matches(`${CELLS}, th, [role=rowheader]`));
  if (marked.length) return marked;
  const unwrapped = (at: Element): Element[] =>
    at.childElementCount === 1 ? unwrapped(at.firstElementChild!) : [...at.children];
  // A CSS grid may have no element for a row. Then the parts are its cells.
  const isFlat = parts.length > 1 && parts.every((at) => parentOf(at) === parentOf(parts[0]));
  return isFlat ? parts : parts.flatMap(unwrapped);
}

const spanOf = (cell: Element) => Number(cell.ariaColSpan ?? cell.getAttribute("colspan") ?? 1);

function sharesColumn(heading: Element, cell: Element) {
  const [from, at] = [heading, cell].map((one) => Number(one.ariaColIndex));
  if (from && at) return from < at + spanOf(cell) && at < from + spanOf(heading);
  const [over, box] = [boxAt(heading), boxAt(cell)];
  if (spanOf(heading) > 1 || spanOf(cell) > 1)
    return Math.min(over.right, box.right) - Math.max(over.left, box.left) > 4;
  // A scroll bar beside the rows makes their columns a little narrower than those of the head.
  const slack = Math.min(20, over.width / 4, box.width / 4);
  return Math.abs(box.left - over.left) < slack && Math.abs(box.right - over.right) < slack;
}

/** With no role to say so, a head is the first line of its grid, and is set in other type. */
function plainHeadingOver(words: Element, cell: Element, cells: Element[]) {
  const heading = [...lineage(words)].findLast(
    (at) => !contains(at, cell) && sharesColumn(at, cell),
  );
  if (!heading || closest(words, (at) => roleOf(at) === "link" || isField(at))) return null;
  const line = [...parentOf(heading)!.children].filter(
    (at) => Math.abs(boxAt(at).top - boxAt(heading).top) < boxAt(heading).height,
  );
  const linesUp = cells.every((one) => line.some((at) => sharesColumn(at, one)));
  if (cells.length < 2 || !linesUp) return null;
  const isOver = (at: Element) =>
    boxAt(at).bottom <= boxAt(heading).top + 2 && boxAt(at).height && sharesColumn(at, heading);
  const grid = closest(heading, (at) => contains(at, cell))!;
  const titleOf = (at: Element) => styleOf(parentOf(firstText(at) ?? at.firstChild ?? at)!);
  const looksOther = (one: Element) => {
    const over = line.find((at) => sharesColumn(at, one))!;
    return LOOKS.some((look) => titleOf(over)[look] !== titleOf(one)[look]);
  };
  const worded = line.filter(firstText);
  const isAlike = worded.every((at) => LOOKS.every((to) => titleOf(at)[to] === titleOf(words)[to]));
  const isHead = isAlike && cells.some(looksOther) && !closest(words, isButton);
  return isHead && !someBelow(grid, isOver) ? heading : null;
}

const isButton = (element: Element) => roleOf(element) === "button";

/** A heading of the row's own grid. One that stays in view is often a table of its own. */
function headingOver(words: Element, cell: Element, cells: Element[]) {
  const heading = closest(words, (at) => at.matches(HEADINGS));
  if (!heading) return plainHeadingOver(words, cell, cells);
  const body = closest(gridOf(heading) ?? heading, (at) => at.querySelector(CELLS));
  const [own, other] = [gridOf(heading), gridOf(cell)];
  const isHeaded = () =>
    [...(other?.querySelectorAll(HEADINGS) ?? [])].some(
      (at) => isHeadRow(parentOf(at)!) && boxAt(at).height > 8 && isShown(at) && firstText(at),
    );
  const isSplit = () => body && contains(body, cell) && !own?.querySelector(CELLS) && !isHeaded();
  const isOwn = own === other || isSplit();
  const opensRow = heading.nextElementSibling?.matches(CELLS) && roleOf(heading) === "rowheader";
  return isOwn && !opensRow && sharesColumn(heading, cell) ? heading : null;
}

/** It stays where it is while other columns pass under it. */
const isPinned = (cell: Element) =>
  !!closest(cell, (at) => {
    const { position, left, right } = styleOf(at);
    return position === "sticky" && (left !== "auto" || right !== "auto") && at.matches("td, th");
  }) || !closest(parentOf(cell)!, (at) => at.scrollWidth > at.clientWidth + 2);

/** The cells of these parts of rows, in the columns of those of `words` that head one. */
export function cellsUnder(words: Element[], parts: Element[]) {
  const lines = Map.groupBy(parts, (part) => Math.round(boxAt(part).top + boxAt(part).height / 2));
  return [...lines.values()].flatMap((line) => {
    const cells = cellsOf(line).filter((cell) => isShown(cell) && !closest(cell, isHeadRow));
    return words.flatMap((word) => {
      const under = cells.filter(
        (cell) => boxOf(word).top < boxAt(cell).top || closest(word, (at) => at.matches(HEADINGS)),
      );
      const found = under.filter((cell) => !contains(cell, word) && headingOver(word, cell, cells));
      const mayPassUnder = found.length > 1 && found.some(sidewaysScrollerOf);
      return found.filter((cell) => !mayPassUnder || isPinned(cell) === isPinned(word));
    });
  });
}

/** A cell's one link, field or bare icon. A button with a name of its own goes by that name. */
export function controlFilling(cell: Element) {
  const controls = outermost([...cell.children], (at) => isControl(at) || looksClickable(at));
  const [only, ...more] = controls.filter((at) => clickablesOf(at).length);
  if (!only || more.length || shownText(only, 200) !== shownText(cell, 200)) return null;
  const isRealLink = only.matches("a[href]:not([href^='#'], [href^='javascript:'], [role])");
  return isRealLink || isField(only) || !(namesOf(only).length || showsWords(only)) ? only : null;
}

/** A double click on the cell of an ARIA grid may bring up a field. */
export const mayHideField = (cell: Element) =>
  roleOf(cell) === "gridcell" &&
  !closest(cell, (at) => at.ariaReadOnly === "true") &&
  !someBelow(cell, isControl);

function isHeadRow(row: Element) {
  if (roleOf(row) !== "row") return false;
  return !!row.querySelector(HEADINGS) && (!row.querySelector(CELLS) || !!row.closest("thead"));
}

/** The checkboxes and switches on the line of a row's title, which show no name of their own. */
export function togglesBeside(title: Element, name: string) {
  const parts = regionOf(title);
  const isDrawnSwitch = (at: Element) =>
    knobState(at) !== null && !!closest(at, looksClickable) && !someBelow(at, isField);
  const isToggle = (at: Element) =>
    /^(?:checkbox|switch|radio)$/.test(roleOf(at)) || (!isCheckable(at) && isDrawnSwitch(at));
  const hasLike = (row: Element) =>
    [row.previousElementSibling, row.nextElementSibling].some(
      (other) => other && signatureOf(other) === signatureOf(row) && someBelow(other, isToggle),
    );
  if (closest(title, (at) => isHeadRow(at) || at.matches("[role=columnheader]"))) return [];
  const isRow = parts.some((part) => ROWS.has(roleOf(part)) || hasLike(part));
  const line = boxOf(title);
  const quotesTitle = (toggle: Element) =>
    namesOf(toggle).some((own) => hasWords(normalise(own), normalise(name)));
  const toggles = outermost(parts, isToggle).filter((toggle) => {
    const [drawn] = clickablesOf(toggle);
    const box = drawn && boxOf(drawn);
    if (!box || box.top > line.bottom + line.height || box.bottom < line.top - 4) return false;
    if ([...(toggle.labels ?? [])].some(showsWords)) return false;
    const isLeading = box.left < line.left !== (styleOf(title).direction === "rtl");
    if (!isCheckable(toggle)) {
      const rivals = parts
        .flatMap((part) => [...descendants(part)])
        .filter(isCaption(title, toggle));
      return !rivals.length;
    }
    if (showsWords(toggle) || hasOtherCaption(toggle, title, parts)) return false;
    return quotesTitle(toggle) || (isRow && (isLeading || !namesOf(toggle).length));
  });
  // Beside the row's own box, one that is drawn as an icon pins or stars the row.
  const isIcon = (toggle: PageElement) =>
    [...(toggle.labels ?? [])].some((label) => label.querySelector("svg, img"));
  const isOwn = (toggle: PageElement) => !isIcon(toggle) && boxOf(toggle).left < line.left;
  return toggles.some(isOwn) ? toggles.filter((toggle) => !isIcon(toggle)) : toggles;
}

/** Words on a switch's line that stand closer to it than the title does, on the title's side. */
function isCaption(title: Element, toggle: Element) {
  const [own, box] = [boxOf(title), boxOf(toggle)];
  return (node: Node) => {
    if (!(node instanceof Element) || node.firstElementChild || !firstText(node)) return false;
    const other = boxOf(node);
    const isBetween = (other.left - own.left) * (box.left - other.left) > 0;
    return isBetween && other.top < box.bottom && box.top < other.bottom && !contains(title, node);
  };
}

/** Words after a box, in a wrapper of the two that the title is not in. */
function hasOtherCaption(toggle: Element, title: Element, parts: Element[]) {
  const wrapper = [...lineage(toggle)].findLast(
    (at) => !contains(at, title) && !parts.includes(at),
  );
  const words = wrapper && wrapper !== toggle && firstText(wrapper);
  return !!words && (fieldBeside(words) === toggle || wrapper.matches(CELLS));
}
