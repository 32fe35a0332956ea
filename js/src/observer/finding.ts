// From a target to its equally good matches.

import { EXACT, likeness, NORMALISED, spelledState } from "../dom/names";
import { withReadCache } from "../dom/readCache";
import {
  hasRole,
  headingLevel,
  isCheckable,
  isChoiceSet,
  isCodeBox,
  isControl,
  isEditable,
  isField,
  isFileInput,
  isList,
  isPressable,
  isSplitField,
  looksClickable,
  ROWS,
  roleOf,
  SECTIONS,
} from "../dom/roles";
import { isSegmented, segmentedAround } from "../dom/segments";
import { lineAround, namesOf, shownText } from "../dom/text";
import { selectAll, selectByMarkup } from "../dom/textIndex";
import {
  closest,
  contains,
  descendants,
  elementAt,
  focusedElement,
  inReadingOrder,
  lineage,
  someBelow,
  textBox,
} from "../dom/tree";
import type { Edge, ElementTest, NodeTest, PageElement } from "../dom/types";
import { boxOf, clickablesOf, isShown } from "../dom/visibility";
import type { Purpose, WireQuery, WireTarget } from "../wire";
import { buttonSetFor, isButtonSet } from "./buttonSets";
import { choicesAfter, hasOtherName, openerBeside, uploaderOf } from "./captions";
import { isBareCustomSelect } from "./customSelects";
import { cellsUnder, controlFilling, mayHideField, togglesBeside } from "./gridCells";
import { rememberedRows, rememberRows } from "./gridRows";
import { elementOf } from "./handles";
import { fieldUnderHeading } from "./headedFields";
import { rememberNames } from "./hitTest";
import { controlsByFirstWord, controlsByIcon } from "./iconControls";
import { dialogWithoutRole, inFront } from "./layers";
import {
  elementsNamed,
  elementsSaying,
  type NameMatch,
  type NameOptions,
  type Parts,
} from "./matching";
import { optionsOf, ownPopups } from "./options";
import { elementsFitting } from "./patterns";
import { isInOtherItem, nestedTitleOf, opens, regionOf } from "./regions";
import { isBareSlider } from "./sliders";

/** "region" finds what an `inside` names. */
type Use = Exclude<Purpose, "option"> | "region";

/** Of two matches, the one with the higher `rank` wins. */
export interface Match extends Partial<NameMatch> {
  element: PageElement;
  rank: number;
  /** It is the element that an earlier look found. */
  isPinned?: boolean;
}

/** The parts of the places that a target names, each with the element that bears the name. */
type Regions = Map<Element, Element | null>;
type Named = [PageElement, NameMatch];

const UNSUITED = -1;

const clickableAround = (element: Element) =>
  [...lineage(element)].slice(0, 4).some(looksClickable);

/** How well an element suits a use. The higher wins, before exactness is weighed. */
const SUITS: Record<Use, (element: Element) => number> = {
  click: (e) => (isPressable(e) ? 2 : isField(e) ? 1 : clickableAround(e) ? 2 : 0),
  type: (e) => {
    if (isEditable(e) || isSplitField(e) || segmentedAround(e)) return 2;
    return isBareSlider(e) ? 1 : UNSUITED;
  },
  toggle: (e) => {
    if (isCheckable(e) || spelledState(shownText(e, 100)) !== null) return 2;
    return isPressable(e) || clickableAround(e) ? 1 : UNSUITED;
  },
  select: (e) => {
    if (isList(e) || isChoiceSet(e) || isBareCustomSelect(e)) return 2;
    if (isButtonSet(e)) return 1;
    return isEditable(e) || isPressable(e) || clickableAround(e) ? 1 : UNSUITED;
  },
  upload: (e) => (isFileInput(e) ? 2 : isPressable(e) || clickableAround(e) ? 1 : UNSUITED),
  read: (e) =>
    isField(e) || isSplitField(e) || isSegmented(e) || e.matches("output, progress, meter") ? 2 : 0,
  see: () => 0,
  count: () => 0,
  region: () => 0,
};
const PARTS: Partial<Record<Use, Parts>> = {
  see: "none",
  click: "control",
  count: "control",
  region: "region",
};
const WORKED_BY: Partial<Record<Use | "", ElementTest>> = {
  type: isEditable,
  toggle: isCheckable,
  select: isList,
  upload: isFileInput,
};

/** A label or a wrapper stands for the one field of the right kind that it holds. */
function workedThrough(element: PageElement, use: Use | ""): PageElement {
  const fits = WORKED_BY[use];
  // A box that has a role and no state only wraps the real one.
  const wraps = use === "toggle" && !element.ariaChecked && element.matches("[role=checkbox]");
  const box = wraps && element.querySelector("input[type=checkbox]");
  if (box && clickablesOf(box).length) return box;
  if (!fits || fits(element) || (use === "type" && isSegmented(element))) return element;
  if (element.control && fits(element.control)) return element.control;
  if (SECTIONS.has(roleOf(element)) && roleOf(element) !== "group") return element;
  const holding = (test: ElementTest) =>
    [...descendants(element)].filter(
      (node): node is Element =>
        node instanceof Element &&
        !!(test(node) && (clickablesOf(node).length || use === "upload")),
    );
  const fields = holding(fits);
  const inner = !fields.length && use === "type" ? holding(isBareSlider) : fields;
  const [only, ...more] = inner.filter(
    (one) => !inner.some((at) => at !== one && contains(at, one)),
  );
  return only && !more.length ? only : element;
}

/** The element that a match stands for in this use. */
function standsFor(found: Element, { text, caption }: NameMatch, use: Use) {
  const around = (element: Element, test: ElementTest) =>
    [...lineage(element)].slice(1, 4).find(test);
  const element: PageElement = text && !isControl(found) ? found : workedThrough(found, use);
  // A click on the first choice after a caption would choose it, not open a list.
  if (use === "select" && caption && isCheckable(element))
    return around(element, isChoiceSet) ?? caption;
  if (use === "select" && SUITS.select(element) === UNSUITED) {
    const choices = around(element, isChoiceSet);
    if (choices && opens(choices, element)) return choices;
    const list = around(element, isList);
    if (list && shownText(list, 200) === shownText(element, 200)) return list;
    return choicesAfter(element) ?? openerBeside(element) ?? buttonSetFor(element) ?? element;
  }
  if (use === "upload" && SUITS.upload(element) === UNSUITED) return uploaderOf(element) ?? element;
  if (/type|read/.test(use) && caption && segmentedAround(element))
    return segmentedAround(element)!;
  const isBox = /type|read/.test(use) && isCodeBox(element);
  const code = isBox && around(element, isSplitField);
  // A caption, or the only label, is that of the whole code.
  const labelled = code
    ? [...code.querySelectorAll("input")].filter((box) => box.labels!.length)
    : [];
  return code && (caption || (labelled.length === 1 && labelled[0] === element)) ? code : element;
}

function merge(maps: Iterable<Named>[]) {
  const all = new Map<PageElement, NameMatch>();
  for (const [element, match] of maps.flatMap((map) => [...map])) {
    if (match.likeness > (all.get(element)?.likeness ?? 0)) all.set(element, match);
  }
  return all;
}

const isByName = ({ names, contains, matches }: WireTarget) =>
  !!(names?.length || contains || matches);

/** What goes by the target's name, however that is given. */
function elementsCalled(target: WireTarget, options: NameOptions) {
  if (!target.names?.length) return elementsFitting(target, options);
  return merge(target.names.map((name) => elementsNamed(name, options)));
}

function bySelector({ css, testId, role }: WireTarget) {
  const quoted = `"${CSS.escape(testId ?? "")}"`;
  const byId = ["testid", "test-id", "test", "cy"].map((name) => `[data-${name}=${quoted}]`).join();
  let elements = selectAll(css ?? (testId ? byId : "*"));
  if (css && testId) elements = elements.filter((element) => element.matches(byId));
  if (!role) return elements;
  const having = elements.filter((element) => hasRole(element, role));
  const lacksDialog = role === "dialog" && !css && !testId && !having.some(isShown);
  return lacksDialog ? [...having, ...dialogWithoutRole()] : having;
}

/** With a role or a selector, text also names the heading, cell, row or box that it is in. */
function holderOf(element: Element, match: NameMatch, isWanted: ElementTest) {
  if (isWanted(element)) return element;
  if (match.caption) return null;
  const holder = closest(element, isWanted);
  if (!holder) return null;
  const isTitle =
    closest(element, headingLevel) && regionOf(element).some((at) => contains(at, holder));
  const sameText = shownText(holder, 400) === shownText(element, 400);
  const isWide = ROWS.has(roleOf(holder)) || /^(?:alert|status)$/.test(roleOf(holder));
  return isWide || isTitle || sameText ? holder : null;
}

/** Text that is itself for clicking, or stands in another cell, is clicked in place of its box. */
function isOwnTarget(caption: Element | undefined, field: Element) {
  if (!caption || !isCheckable(field) || closest(caption, (at) => at.localName === "label"))
    return false;
  const cellOf = (element: Element) => closest(element, (at) => hasRole(at, "cell"));
  return (
    [...lineage(caption)].slice(0, 2).some(looksClickable) || cellOf(caption) !== cellOf(field)
  );
}

function candidatesFor(
  target: WireTarget,
  use: Use,
  within: NodeTest,
): Map<PageElement, NameMatch> {
  const selects = target.css || target.testId;
  if (!isByName(target)) {
    const elements = selects || target.role ? bySelector(target) : selectAll("*").filter(isControl);
    const usable = (e: Element) =>
      within(e) && (clickablesOf(e).length || (use === "upload" && isFileInput(e)));
    return new Map(elements.filter(usable).map((element) => [element, { likeness: EXACT }]));
  }
  const isSeeing = use === "see";
  // A label can stand outside the region of its field, as a column's heading does.
  const options: NameOptions = {
    within: use === "click" || isSeeing ? within : undefined,
    parts: PARTS[use] ?? "field",
    as: use === "region" ? "anchor" : "target",
  };
  const maps = [
    elementsCalled(target, { ...options, captions: !/count|region/.test(use) || !!target.role }),
    ...(isSeeing ? (target.names ?? []).map((name) => elementsSaying(name, within)) : []),
  ];
  // For `select`, the button after a caption only leads to the set of choices that it is in.
  const isNeighbour = ([e, { caption, name }]: Named) =>
    caption && use !== "select" && hasOtherName(e, name ? [name] : target.names!);
  const named = [...merge(maps)]
    .filter(([e]) => use === "upload" || !isFileInput(e) || clickablesOf(e).length)
    .filter((pair) => !isNeighbour(pair));
  if (!selects && !target.role)
    return new Map(named.filter(([e, { caption }]) => use !== "click" || !isOwnTarget(caption, e)));
  const selected = selects && new Set(bySelector(target));
  const isWanted = (element: Element) =>
    selected ? selected.has(element) : hasRole(element, target.role!);
  // Words within a longer text may name an alert, but not a button.
  const byWords = (holder: Element, match: NameMatch) => match.byWords && isControl(holder);
  const held = named.map(
    ([element, match]) => [holderOf(element, match, isWanted), match] as const,
  );
  return merge(
    held
      .filter(([holder, match]) => holder && !byWords(holder, match))
      .map((pair) => [pair as Named]),
  );
}

/** The elements that make up the places which a target names, each with what bears the name. */
export function regionsNamed(target: WireTarget) {
  let anchors = resolve(target, "region");
  const exact = anchors.filter((match) => match.likeness === EXACT);
  if (exact.some((match) => !isControl(match.element))) anchors = exact;
  const byName = !(target.css || target.testId || target.role);
  const anchorOf = new Map<Element, Element | null>();
  for (const { element, text } of anchors) {
    const isTitle = /^(?:heading|cell|gridcell|rowheader)$/.test(roleOf(element));
    // Text that may be cut short often has itself as its tooltip.
    const isWords = !roleOf(element) && !!shownText(element, 20) && !someBelow(element, isControl);
    const isLeaf = isWords || (isControl(element) && !isList(element));
    const region = isTitle || (byName && (text || isLeaf)) ? regionOf(element) : [element];
    for (const part of region) anchorOf.set(part, isByName(target) ? element : null);
  }
  const key = JSON.stringify(target);
  if (anchorOf.size) rememberRows(key, anchorOf);
  else for (const row of rememberedRows(key)) anchorOf.set(row, null);
  return anchorOf;
}

const testOf =
  (regions: Map<Element, unknown>): NodeTest =>
  (node) =>
    !!closest(node, (element) => regions.has(element));

/** A test of whether a node is in the region that a target names. */
export const regionTest = (target: WireTarget) => testOf(regionsNamed(target));

/** Whether a control is that of a reply, say, and so not that of the comment which was named. */
function isOfNestedItem(
  { element, caption, name: own }: Match,
  anchor: Element | null | undefined,
  names: string[] = [],
) {
  const title = anchor && isControl(element) && nestedTitleOf(element, anchor);
  if (!title || (caption && contains(caption, title))) return false;
  return !(own ? [own] : names).some((name) => likeness(name, lineAround(title).text));
}

function gapBetween(a: DOMRect, b: DOMRect) {
  const apart = (low: Edge, high: Edge) => Math.max(0, a[low] - b[high], b[low] - a[high]);
  const centres = Math.hypot(
    a.left + a.right - b.left - b.right,
    a.top + a.bottom - b.top - b.bottom,
  );
  return Math.hypot(apart("left", "right"), apart("top", "bottom")) + centres / 50;
}

/**
 * For each place that shows the text, the closest match. Several places may disagree.
 * The text's own row or card comes first, and a neighbour's match is never taken for its own.
 */
function closestTo(words: string, allMatches: Match[], names?: string[]) {
  const named = elementsNamed(words, { captions: false, as: "anchor" });
  // "Report" is in "Report (1)", which was just refused as another thing's name.
  const isWithin = ([, { text }]: Named) => {
    const line = lineAround(text!).text;
    return !line
      .split(words)
      .slice(1)
      .some((rest) => /^ ?[([]\d/.test(rest));
  };
  const anchors = named.size ? [...named] : [...elementsSaying(words)].filter(isWithin);
  const picked = new Set<Match>();
  for (const [element, { text }] of anchors) {
    const matches = allMatches.filter((match) => !isOfNestedItem(match, element, names));
    const from = text ? textBox(text) : boxOf(element);
    const region = new Set(regionOf(element));
    const own = matches.filter((match) => closest(match.element, (at) => region.has(at)));
    const rivals = own.length ? own : matches;
    const gaps = rivals.map((match) => gapBetween(from, boxOf(match.element)));
    const least = gaps.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
    for (const match of rivals.filter((_, at) => gaps[at] - least < 0.01)) {
      if (own.length || !isInOtherItem(match.element, element)) picked.add(match);
    }
  }
  return [...picked];
}

function withoutEchoes(matches: Match[], byName: unknown) {
  if (!byName || matches.length < 2) return matches;
  const echoes = new Set<Element | null>();
  const present = new Map(matches.map((match) => [match.element, match]));
  for (const { element, caption } of matches) {
    if (caption) echoes.add(caption);
    const opensList = roleOf(element) === "combobox" || element.ariaHasPopup === "listbox";
    for (const popup of opensList ? ownPopups(element) : [])
      echoes.add(popup).add(someBelow(popup, (at) => roleOf(at) === "listbox"));
    for (const outer of [...lineage(element)].slice(1)) {
      if (!present.has(outer)) continue;
      // Of a control and its own icon or text, the control counts. Of two controls, the inner.
      echoes.add(isControl(outer) && !isControl(element) ? element : outer);
    }
  }
  return matches.filter((match) => !echoes.has(match.element));
}

const asMatch = (element: Element, name?: string): Match => ({
  element,
  rank: 0,
  likeness: NORMALISED,
  name,
});

/** In a row, a cell and what it holds go by the heading of their column. */
function byColumn(target: WireTarget, use: Use, rows: Element[]): Match[] {
  const { role } = target;
  // "Paid" does not show in a row just because its grid has such a column.
  if (/see|count/.test(use) && !role) return [];
  const usedIn = (cell: Element) => {
    if (role) return hasRole(cell, role) ? cell : someBelow(cell, (at) => hasRole(at, role));
    if (use === "read") return someBelow(cell, isField) ?? cell;
    if (use === "click") return controlFilling(cell) ?? cell;
    return workedThrough(cell, use);
  };
  const mayOpen = (cell: Element) => /type|select/.test(use) && mayHideField(cell);
  const headings = elementsCalled(target, { captions: false });
  return [...headings]
    .flatMap(([heading, { name }]) =>
      cellsUnder([heading], rows).map((cell) => [usedIn(cell), name] as const),
    )
    .filter(
      ([element]) => element && (!WORKED_BY[use] || WORKED_BY[use](element) || mayOpen(element)),
    )
    .map(([element, name]) => asMatch(element!, name));
}

/** A control that shows no words. Outside a row or card, only the name of its icon will do. */
function byIcon({ names = [], role }: WireTarget, use: Use, regions?: Regions): Match[] {
  if (!(/click|toggle|select|upload/.test(use) || (role && use !== "region"))) return [];
  const within = regions ? testOf(regions) : () => true;
  const icons = names.flatMap((name) => controlsByIcon(name, within));
  // A label that starts so is at least a rival.
  const labelled =
    regions || icons.length ? names.flatMap((name) => controlsByFirstWord(name, within)) : [];
  return [...icons, ...labelled]
    .filter((control) => SUITS[use](control) !== UNSUITED && (!role || hasRole(control, role)))
    .map((control) => asMatch(control, namesOf(control)[0]));
}

/** What a name may stand for when nothing has it. The first kind that has a match decides. */
function looserMatches(target: WireTarget, use: Use, inside?: Regions): Match[] {
  const { names, near, nth } = target;
  const beside = near && regionsNamed({ names: [near], inside: target.inside });
  const regions = beside || inside;
  const own = (matches: Match[]) => {
    const distinct = [...new Map(matches.map((match) => [match.element, match])).values()];
    return regions && !nth ? withoutNested(distinct, regions, names) : distinct;
  };
  let icons = own(byIcon(target, use, regions));
  // In a toolbar, `near` takes the closest, also past the text's own box. Not so in a row or card.
  const isInItem = (element: Element) => closest(element, (at) => ROWS.has(roleOf(at)));
  if (near && beside && icons.length !== 1 && ![...beside.keys()].some(isInItem)) {
    const rivals = icons.length ? icons : byIcon(target, use, inside);
    icons = closestTo(near, rivals).filter(({ element }) => !isInItem(element));
  }
  return icons.length || !regions ? icons : own(byColumn(target, use, [...regions.keys()]));
}

/** A row's title names its checkbox, and a caption a switch that is only drawn. */
function byRowTitle(target: WireTarget, within: NodeTest): Match[] {
  const titles = [...elementsCalled(target, { within, captions: false, as: "anchor" })].filter(
    ([element, { text }]) =>
      (text && !isControl(element)) || /^(?:link|\w*cell)$/.test(roleOf(element)),
  );
  const isExact = ([, match]: Named) => match.likeness === EXACT;
  const toggles = (titles.some(isExact) ? titles.filter(isExact) : titles).flatMap(([title]) =>
    togglesBeside(title, shownText(title, 200)),
  );
  return [...new Set(toggles)]
    .filter((toggle) => within(toggle) && (!target.role || hasRole(toggle, target.role)))
    .map((toggle) => ({ ...asMatch(toggle), rank: 4 }));
}

function byHeading(target: WireTarget, within: NodeTest): Match[] {
  const titles = elementsCalled(target, { captions: false, as: "anchor" }).keys();
  return [...new Set([...titles].map(fieldUnderHeading))]
    .filter(Boolean)
    .filter((field) => within(field) && (!target.role || hasRole(field, target.role)))
    .map((field) => asMatch(field));
}

function withoutNested(matches: Match[], regions: Regions, names?: string[]) {
  const anchorOf = ({ element }: Match) => regions.get(closest(element, (at) => regions.has(at))!);
  return matches.filter((match) => !isOfNestedItem(match, anchorOf(match), names));
}

function pointedAt(target: WireTarget, use: Use): Match[] {
  const hit = target.at
    ? elementAt(target.at.x, target.at.y)
    : document.hasFocus() && focusedElement();
  if (!hit || hit.localName === "iframe") return [];
  const element = workedThrough(
    closest(hit, (at) => isControl(at) || at.localName === "label") ?? hit,
    target.at ? use : "",
  );
  return SUITS[use](element) === UNSUITED ? [] : [{ element, rank: 0, likeness: EXACT }];
}

/** Matches in reading order. `nth` is left to the caller. */
function bestMatches(target: WireTarget, use: Use): Match[] {
  const { names, css, testId, role, inside, near, onlyField } = target;
  const byName = isByName(target);
  if (target.at || !(byName || css || testId || role || inside || near || onlyField)) {
    return pointedAt(target, use);
  }
  const regions = inside && regionsNamed(inside);
  const within = regions ? testOf(regions) : () => true;
  const isPlain = /see|count|region/.test(use);
  const ranked = new Map<Element, Match>();
  for (const [found, match] of candidatesFor(target, use, within)) {
    const element = standsFor(found, match, use);
    const suits = SUITS[use](element);
    if (suits === UNSUITED || !(within(element) || (match.text && within(match.text)))) continue;
    // Without a name, a selector means what it says: one match does not outrank another.
    const weighed = byName || !(css || testId || role);
    const rank = isPlain || !weighed ? 0 : suits * 2 + (match.likeness === EXACT ? 1 : 0);
    if (rank >= (ranked.get(element)?.rank ?? 0)) ranked.set(element, { ...match, element, rank });
  }
  let matches = [...ranked.values()];
  if (regions && !/count|region/.test(use) && !target.nth)
    matches = withoutNested(matches, regions, names);
  const mayBeLooser = byName && !css && !testId;
  const isSwitchOrButton = ({ element, rank }: Match) => rank >= 4 || roleOf(element) === "button";
  if (mayBeLooser && use === "toggle" && !matches.some(isSwitchOrButton))
    matches.push(...byRowTitle(target, within));
  // `near` and `nth` choose among all that a person would call by the name, exact or not.
  const level = (match: Match) => (near || target.nth ? match.rank >> 1 : match.rank);
  const best = matches.reduce((most, match) => Math.max(most, level(match)), 0);
  matches = withoutEchoes(
    matches.filter((match) => level(match) === best),
    byName,
  );
  if (!isPlain && matches.length > 1) matches = inFront(matches);
  // A switch passes for a checkbox only where there is no checkbox.
  const literal = (match: Match) => roleOf(match.element) === role;
  if (role && !isPlain && !near && !target.nth && matches.some(literal))
    matches = matches.filter(literal);
  if (near) matches = closestTo(near, matches, names);
  if (mayBeLooser && !matches.length) {
    matches = looserMatches(target, use, regions);
    if (use === "type" && !near && !matches.length) matches = byHeading(target, within);
    if (!isPlain && matches.length > 1) matches = inFront(matches);
  }
  return matches.sort((a, b) => inReadingOrder(a.element, b.element));
}

function resolve(target: WireTarget, use: Use) {
  const matches = bestMatches(target, use);
  return target.nth ? matches.slice(target.nth - 1, target.nth) : matches;
}

/** `pickNth` is false when other frames may hold matches that come first. */
export function find({ target, use, handle }: WireQuery, pickNth = true): Match[] {
  return withReadCache(() => {
    const earlier = handle ? elementOf(handle) : null;
    if (use === "option") return optionsOf(earlier, target.names![0]);
    if (earlier && (clickablesOf(earlier).length || isFileInput(earlier))) {
      return [{ element: earlier, rank: 9, isPinned: true }];
    }
    const matches = pickNth ? resolve(target, use) : bestMatches(target, use);
    if (use === "click")
      for (const { element, name } of matches) rememberNames(element, name ? [name] : target.names);
    return matches;
  });
}

/** The query as it applies inside a frame, which cannot see the headings and captions around it. */
export function queryForFrame(query: WireQuery, frame: Element): WireQuery | null {
  const { inside, at, ...rest } = query.target;
  if (at) return elementAt(at.x, at.y) === frame ? query : null;
  const isCaptioned = () =>
    query.use === "type" &&
    isByName(rest) &&
    elementsCalled(rest, { frames: true, parts: "field" }).has(frame);
  const inRegion = inside && regionTest(inside)(frame);
  if ((inRegion || !inside) && isCaptioned()) return { ...query, target: { onlyField: true } };
  return inRegion ? { ...query, target: { ...rest, onlyField: true } } : query;
}

export const shownFrames = () => selectByMarkup("iframe, frame").filter(isShown);
