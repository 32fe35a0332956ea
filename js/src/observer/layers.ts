// Which of several matches a person would take, once a step has opened something over the page.

import { cachedRead } from "../dom/readCache";
import { isControl, isDialog, roleOf } from "../dom/roles";
import { closest, contains, lineage, parentOf, someBelow } from "../dom/tree";
import { floats, styleOf } from "../dom/visibility";
import { changedByAction, openedByAction, openedByLastAction } from "./effects";
import { pointOn, spotsOn } from "./hitTest";

export function isBackdrop(element: Element) {
  if (styleOf(element).position !== "fixed") return false;
  const { width, height } = element.getBoundingClientRect();
  return width > innerWidth * 0.95 && height > innerHeight * 0.95;
}

function inModal(elements: Element[]) {
  const isModal = (e: Element) =>
    isDialog(e) && e.matches(":modal, [aria-modal=true]") && openedByAction(e);
  return elements.filter((element) => closest(element, isModal));
}

/** Many dialogs, drawers and menus say that they are modal only by a layer over the whole page. */
function openedBackdrop() {
  const backdrop = document.elementsFromPoint(innerWidth / 2, innerHeight / 2).find(isBackdrop);
  return backdrop && openedByAction(backdrop) ? backdrop : null;
}

/** What a person calls the dialog, if it has no role: a backdrop that holds its controls. */
export function dialogWithoutRole() {
  const backdrop = openedBackdrop();
  return backdrop && someBelow(backdrop, isControl) ? [backdrop] : [];
}

function overBackdrop(elements: Element[]) {
  const backdrop = openedBackdrop();
  if (!backdrop) return [];
  // A background fills the viewport too. Only what is in view can show that it lies beneath.
  const isBeneath = cachedRead((at: Element) => !spotsOn(at).next().done && !pointOn(at, "onTop"));
  return elements.filter((element) => {
    if (contains(backdrop, element) || pointOn(element, "onTop")) return true;
    const part = [...lineage(element)].findLast((at) => !contains(at, backdrop));
    return !(part && isBeneath(part));
  });
}

/** A menu or a confirmation bubble that the last step laid over a page which stayed as it was. */
function inFreshPopup(elements: Element[]) {
  const isPopup = (e: Element) =>
    (isDialog(e) || /^(?:menu|tooltip)$/.test(roleOf(e))) &&
    closest(e, floats) &&
    openedByLastAction(e);
  const inside = elements.filter((element) => closest(element, isPopup));
  const stayed = (element: Element) =>
    !inside.includes(element) && !changedByAction(parentOf(element)!);
  return inside.length && elements.some(stayed) ? inside : [];
}

export function inFront<Match extends { element: Element }>(matches: Match[]) {
  let front = matches.map((match) => match.element);
  for (const narrow of [overBackdrop, inModal, inFreshPopup]) {
    const fewer = front.length > 1 ? narrow(front) : [];
    if (fewer.length) front = fewer;
  }
  const kept = new Set(front);
  return matches.filter((match) => kept.has(match.element));
}
