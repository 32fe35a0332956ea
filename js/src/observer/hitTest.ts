// Where an element can be clicked.
import { hasLetters, hasWords, likeness, normalise } from "../dom/names";
import {
  isCheckable,
  isControl,
  isField,
  isList,
  isPressable,
  looksClickable,
  roleOf,
} from "../dom/roles";
import { givenNames, lineAround, namesOf, shownText } from "../dom/text";
import {
  closest,
  contains,
  descendants,
  elementAt,
  lineage,
  parentOf,
  someBelow,
  textBox,
} from "../dom/tree";
import type { PageElement } from "../dom/types";
import { boxAround, boxOf, clickablesOf, isShown, isTextShown, styleOf } from "../dom/visibility";
import type { Purpose, WirePoint } from "../wire";

/** "onTop" asks only whether the element is on top. */
export type HitUse = Purpose | "onTop";

const MOST_NODES = 300;
const REMOVES = /(?:^|[\s_-])(?:clear|close|delete|remove)(?:$|[\s_-])/i;

// The centre first, then ever further out.
const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.08, 0.5],
  [0.92, 0.5],
  [0.1, 0.15],
  [0.9, 0.85],
];

const askedFor = new WeakMap<Element, string[]>();

/** Keep the names by which a click's target was found. */
export const rememberNames = (element: Element, names?: string[]) =>
  askedFor.set(element, names ?? []);

function namesMeant(target: Element) {
  const names = askedFor.get(target)?.length ? askedFor.get(target)! : givenNames(target);
  return names.length ? names : [...namesOf(target), shownText(target, 200)];
}

const bearsName = (element: Element, target: Element) =>
  [...namesOf(element), shownText(element, 200)].some((own) =>
    namesMeant(target).some((name) => likeness(name, own, true)),
  );

const areaOf = (element: Element) => boxOf(element).width * boxOf(element).height;

/** Something with no role that was made to be clicked, and is not just the target's own surface. */
function isBareControl(element: Element, target: Element) {
  if (!looksClickable(element) || isCheckable(target) || isList(target)) return false;
  const words = shownText(element, 200) || namesOf(element)[0];
  if (!words) return areaOf(element) < 0.6 * areaOf(target);
  return !namesMeant(target).some((name) => hasWords(normalise(words), normalise(name)));
}

/** A click on a row must not land on the row's own "Delete", nor one on a label on its link. */
function isOtherControl(
  hit: Element,
  clickable: Element,
  target: Element,
  use: HitUse | undefined,
) {
  const takesFields = isField(target) || isList(target) || use !== "click";
  const acts = (at: PageElement) =>
    isPressable(at) ||
    (!takesFields && (isField(at) || at.control)) ||
    (clickable === target && /click|option/.test(use!) && isBareControl(at, target));
  const inner = closest(hit, (element) => element === clickable || acts(element));
  if (!inner || inner === clickable || inner === target) return false;
  return clickable !== target || !bearsName(inner, target);
}

/** Whether something small and of another name has come up on the bare spot that the look chose. */
export const cameBetween = (
  hit: Element,
  expectedHit: Element | null | undefined,
  target: Element,
) =>
  expectedHit === target &&
  hit !== target &&
  !!askedFor.get(target)?.length &&
  !isField(target) &&
  areaOf(hit) < areaOf(target) / 4 &&
  !bearsName(hit, target);

/** A row that was asked for by no name of its own may be filled by its one link. */
export const isFilledBy = (target: Element, hit: Element) =>
  contains(target, hit) &&
  !askedFor.get(target)?.length &&
  shownText(closest(hit, isPressable) ?? hit, 200) === shownText(target, 200);

/** The cross on a chip, which often has no role. */
const removesChoice = (hit: Element) =>
  [...lineage(hit)]
    .slice(0, 3)
    .some((at) => REMOVES.test(at.getAttribute("class")!) && boxOf(at).width < 40);

/** A box that lets clicks through may be worked by a cell that holds nothing else. */
const worksBox = (hit: Element, box: Element) =>
  styleOf(box).pointerEvents === "none" &&
  contains(hit, box) &&
  styleOf(hit).cursor === "pointer" &&
  !shownText(hit, 20) &&
  !someBelow(hit, (at) => at !== box && isControl(at));

/** A list's own search field and tags may lie over it, in a box that is no larger than the list. */
function liesInList(hit: Element, list: Element) {
  const wrapper = parentOf(list)!;
  return (
    roleOf(list) === "combobox" &&
    areaOf(wrapper) < 1.3 * areaOf(list) &&
    contains(wrapper, hit) &&
    !shownText(hit, 20) &&
    !removesChoice(hit) &&
    !closest(hit, isPressable)
  );
}

/** Whether an event on `hit` works the target. */
export function belongsTo(hit: Element | null, target: PageElement, use: HitUse | undefined) {
  if (!hit) return false;
  if (use === "onTop") return contains(target, hit);
  const clickables = [target, ...(target.labels ?? []), boxAround(target) ?? target];
  const clickable = clickables.find((element) => contains(element, hit));
  if (clickable && use === "select" && clickable !== hit) {
    if (removesChoice(hit)) return false;
    if (target.ariaExpanded === "false" && roleOf(closest(hit, isPressable) ?? hit) === "option")
      return true; // What a closed list shows of its choice.
  }
  if (clickable)
    return use === "read" || use === "type" || !isOtherControl(hit, clickable, target, use);
  if (use === "toggle" && worksBox(hit, target)) return true;
  if (use === "select" && liesInList(hit, target)) return true;
  // Plain text or a list's search field that lets clicks through is worked by its parent.
  const isSearch = target.matches("input[role=combobox]");
  const mayPass = !isControl(target) || (isSearch && use !== "type");
  if (mayPass && styleOf(target).pointerEvents === "none" && contains(hit, target)) {
    return (
      hit === closest(target, (element) => styleOf(element).pointerEvents !== "none") &&
      hit !== document.documentElement
    );
  }
  // A drawn placeholder lies over many text fields, and its choice over a list's search field.
  const wrapper = isSearch ? parentOf(parentOf(target)!) : parentOf(target);
  const isSnug = wrapper && wrapper.offsetHeight! < target.offsetHeight! + 40;
  return (
    (use === "type" || isSearch) &&
    isSnug &&
    hit !== wrapper &&
    contains(wrapper, hit) &&
    !!shownText(hit, 20) &&
    !closest(hit, isPressable)
  );
}

function onScreen(box: DOMRect) {
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const [width, height] = [
    Math.min(box.right, innerWidth) - left,
    Math.min(box.bottom, innerHeight) - top,
  ];
  return width >= 1 && height >= 1 ? { left, top, width, height } : null;
}

export function* spotsOn(target: Element): Generator<WirePoint, undefined> {
  for (const clickable of clickablesOf(target)) {
    const lines = [...clickable.getClientRects()].filter((box) => box.width && box.height);
    for (const box of (lines.length ? lines.slice(0, 3) : [boxOf(clickable)]).map(onScreen)) {
      if (!box) continue;
      for (const [across, down] of SPOTS) {
        yield [box.left + box.width * across, box.top + box.height * down];
      }
    }
  }
}

/** A switch may hold its caption, and yet answer only to a click on what is drawn beside it. */
function knobOf(target: Element) {
  const isKnob = (at: Element) =>
    looksClickable(at) && !isControl(at) && !shownText(at) && isShown(at);
  return roleOf(target) === "switch" && shownText(target) && someBelow(target, isKnob);
}

/**
 * A card may hold a control that nothing marks as one, or that shows only under the pointer. Unless
 * its centre is plainly its own, it is clicked on its name, or else on its bare edge.
 */
function* spotsAwayFromParts(target: Element): Generator<WirePoint> {
  if (!target.firstElementChild || isField(target) || !askedFor.get(target)?.length) return;
  const [centre] = spotsOn(target);
  const hit = centre && elementAt(...centre);
  if (!hit || !contains(target, hit)) return;
  const nodes = [];
  for (const node of descendants(target, (at) => at.localName !== "svg"))
    if (nodes.push(node) >= MOST_NODES) break;
  const texts = nodes.filter((node): node is Text => node instanceof Text && hasLetters(node.data));
  const isName = (text: Text) =>
    [text.data, lineAround(text).text].some((own) =>
      namesMeant(target).some((name) => likeness(name, own, true)),
    );
  const title = texts.find((text) => isTextShown(text) && isName(text));
  const isIcon = boxOf(target).height < 64 && boxOf(target).width < 64;
  const hidesParts = nodes.some((node) => node instanceof Element && !isShown(node));
  const isOwn = hit === target || (title ? contains(hit, title) : bearsName(hit, target));
  if (isIcon || (isOwn && !hidesParts && belongsTo(hit, target, "click"))) return;
  const box = title && onScreen(textBox(title));
  if (box) yield [box.left + box.width / 2, box.top + box.height / 2];
  yield* [...spotsOn(target)].reverse().filter((spot) => elementAt(...spot) === target);
}

export function pointOn(target: Element, use: HitUse): WirePoint | null {
  for (const [x, y] of use === "click" ? spotsAwayFromParts(target) : [])
    if (belongsTo(elementAt(x, y), target, use)) return [x, y];
  for (const part of [use === "toggle" && knobOf(target), target].filter(Boolean)) {
    for (const [x, y] of spotsOn(part)) if (belongsTo(elementAt(x, y), target, use)) return [x, y];
  }
  return null;
}
