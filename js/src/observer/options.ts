// The options of lists: native ones, and those built from other elements.

import { countsAlike, EXACT, likeness } from "../dom/names";
import { isChoice, isChoiceSet, isEditable, isField, isList, roleOf } from "../dom/roles";
import { selectAll } from "../dom/textIndex";
import { closest, contains, parentOf, someBelow } from "../dom/tree";
import type { PageElement, Root } from "../dom/types";
import { floats, isShown } from "../dom/visibility";
import { isButtonSet } from "./buttonSets";
import { isBareCustomSelect } from "./customSelects";
import { changedByAction, changesByItself } from "./effects";
import { elementsNamed, type NameMatch } from "./matching";
import { floatingApart, noteOffer, popupLeftOpen } from "./picks";

const OVERHANG = 16;

export const isOption = (element: Element) =>
  /^(?:option|menuitem\w*|treeitem|radio)$/.test(roleOf(element));
export const isPopup = (element: Element) => /^(?:listbox|menu|tree|grid)$/.test(roleOf(element));

export const isNativeList = (element: PageElement) =>
  element.localName === "select" || !!element.list;

/** By label first, since one option's value can be another's label. */
export function nativeOptions(list: PageElement, wanted: string) {
  const options = [...(list.list ?? (list as HTMLSelectElement)).options].filter(
    (option) => !option.hidden,
  );
  const besides = (own: HTMLOptionElement) =>
    options.filter((at) => at !== own).map((at) => at.label);
  const tests: ((option: HTMLOptionElement) => unknown)[] = [
    (option) => likeness(wanted, option.label) === EXACT,
    (option) => option.value === wanted,
    (option) => likeness(wanted, option.label, false, false),
    (option) => likeness(wanted, option.label) && countsAlike(option.label, besides(option)),
  ];
  return tests.map((test) => options.filter(test)).find((found) => found.length) ?? [];
}

export const standsOpen = (list: Element) =>
  /^(?:listbox|radiogroup)$/.test(roleOf(list)) ||
  isButtonSet(list) ||
  (!isList(list) && isChoiceSet(list));

export function hangsFrom(box: Element, element: Element) {
  if (!floats(element)) return false;
  const [outer, inner] = [box, element].map((at) => at.getBoundingClientRect());
  return inner.top < outer.top - OVERHANG || inner.bottom > outer.bottom + OVERHANG;
}

const barePopupOf = (list: Element) =>
  isBareCustomSelect(list) && someBelow(list, (at) => hangsFrom(list, at) && isShown(at));

export function ownPopups(list: Element) {
  const ids = `${list.getAttribute("aria-controls") ?? ""} ${list.getAttribute("aria-owns") ?? ""}`;
  const byId = (id: string) =>
    (list.getRootNode() as Root).getElementById(id) ?? document.getElementById(id);
  const owned = [...ids.trim().split(/\s+/).map(byId), barePopupOf(list)].filter(Boolean);
  return standsOpen(list) ? [list, ...owned] : owned;
}

export function isListOpen(list: Element) {
  // A search field may leave it to the combobox around it to say so.
  const teller = list.ariaExpanded ? list : closest(list, (at) => roleOf(at) === "combobox");
  if (teller?.ariaExpanded === "true" || standsOpen(list)) return true;
  const isSilent = !teller?.ariaExpanded && list.hasAttribute("aria-controls");
  if (isSilent && ownPopups(list).some((at) => roleOf(at) === "listbox" && isShown(at)))
    return true;
  if (!isEditable(list) && popupLeftOpen(list)) return true;
  // One that still moves is most likely closing, after an earlier choice.
  const popup = barePopupOf(list);
  return !!popup && !popup.getAnimations().length;
}

const broughtBy = new WeakMap<Element, Element>();

/** In a popup, an option stays the list's own through an animation, and for a second attempt. */
function cameWith(list: Element | null, element: Element) {
  const leftOpen = list && popupLeftOpen(list);
  if (leftOpen && contains(leftOpen, element)) return true;
  const isInPopup = list && closest(element, (at) => floats(at) && !contains(at, list));
  if (!isInPopup) return changedByAction(element);
  const isUnfolding = list.getAttribute("aria-expanded") === "true" && changesByItself(element);
  if (isUnfolding || changedByAction(element)) broughtBy.set(element, list);
  return broughtBy.get(element) === list;
}

/** The one text field that an open list has in itself or in its popup. */
export function searchFieldOf(list: Element) {
  if (standsOpen(list) || list.ariaExpanded === "false") return null;
  const popups = ownPopups(list).filter(isShown);
  const boxes = [list, ...popups.map((popup) => floatingApart(list, popup) ?? popup)];
  const isOwn = (field: Element) =>
    boxes.some((box) => contains(box, field)) ||
    (!popups.length && floatingApart(list, field) && cameWith(list, field));
  const fields = selectAll("input:read-write").filter(
    (field) => field !== list && /text|search|combobox/.test(roleOf(field)) && isOwn(field),
  );
  const shown = fields.filter(isShown);
  return shown.length === 1 ? shown[0] : null;
}

/** An option must belong to the list, or have come with its opening: any text of that name won't do. */
export function optionsOf(list: Element | null, wanted: string) {
  const popups = list ? ownPopups(list).filter(isShown) : [];
  const quoted = `"${CSS.escape(wanted)}"`;
  const byValue = selectAll(`[data-value=${quoted}], [role=option][value=${quoted}]`).filter(
    isShown,
  );
  const named = [...elementsNamed(wanted, { captions: false, as: "option" })];
  const candidates: [Element, NameMatch][] = named.length
    ? named
    : byValue.map((element) => [element, { likeness: EXACT }]);
  const ranked = [
    ...candidates,
    ...(named.length ? byValue.map((e): [Element, NameMatch] => [e, { likeness: 0 }]) : []),
  ].flatMap(([element, match]) => {
    const isOwn = popups.some((popup) => contains(popup, element));
    const isNew = cameWith(list, element);
    const fits =
      isOption(element) || (isOwn && isChoice(element))
        ? 2
        : closest(element, (at) => isPopup(at) || at.localName === "li")
          ? 1
          : 0;
    const isValue = list && contains(list, element) && !fits && !isOwn;
    if (isValue || element.localName === "option" || (isField(element) && fits < 2)) return [];
    // A list that is open may name its popup wrongly.
    const mayBeOwn =
      !list?.hasAttribute("aria-controls") ||
      (list.ariaExpanded === "true" && floatingApart(list, element));
    if (popups.length ? !isOwn : !isNew && !(fits === 2 && mayBeOwn)) return [];
    return [{ element, rank: (isNew || isOwn ? 12 : 0) + fits * 3 + match.likeness }];
  });
  const best = Math.max(...ranked.map((match) => match.rank));
  const options = ranked.filter((match) => match.rank === best);
  // An option and its own text are one match.
  const outermost = options.filter(
    ({ element }) => !options.some((other) => contains(other.element, parentOf(element)!)),
  );
  if (list && outermost.length === 1) noteOffer(list, outermost[0].element, wanted);
  return outermost;
}
