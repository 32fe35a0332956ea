// Lists that a script draws in place of a native one, which it hides and keeps in step.
import { isEditable, isList, looksClickable } from "../dom/roles";
import { closest, contains, lineage, parentOf, someBelow } from "../dom/tree";
import type { ElementTest, PageElement } from "../dom/types";
import { clickablesOf, isShown } from "../dom/visibility";

const HELD = ":scope > select, :scope > * > select";

const isLabel = (element: Element) => element.localName === "label" && isShown(element);
const isShownList = (element: Element) => isList(element) && clickablesOf(element).length;
const acts = (element: Element) =>
  (isEditable(element) || looksClickable(element)) && isShown(element);
const within = (box: Element, test: ElementTest) => (test(box) ? box : someBelow(box, test));

/** What is drawn around a hidden native list, or right after it. */
export function customSelectFor(select: HTMLSelectElement) {
  const [parent, next] = [parentOf(select)!, select.nextElementSibling];
  const isOwn = next && !within(next, (at) => isLabel(at) || at.labels?.length);
  const list = closest(parent, isShownList) ?? (isOwn && within(next, isShownList));
  // With no role to go by, only a label that still shows says that the list is in use.
  if (list || ![...select.labels].some(isShown)) return list || null;
  if (acts(parent) && !someBelow(parent, isLabel)) return parent;
  return isOwn && next.matches("div, span") && within(next, acts) ? next : null;
}

/** The hidden native list behind this one, or behind the drawn list that this is a part of. */
export function nativeBehind(list: Element) {
  const near = [...lineage(list)]
    .slice(0, 4)
    .flatMap((at) => [at.previousElementSibling, ...at.querySelectorAll(HELD)]);
  return near.find((at: PageElement | null) => {
    const isHiddenList =
      at?.localName === "select" && at.labels!.length && !clickablesOf(at).length;
    const drawn = isHiddenList && customSelectFor(at as HTMLSelectElement);
    return drawn && contains(drawn, list);
  }) as HTMLSelectElement | undefined;
}

/** It has no role, so only the native list behind it says what it is. */
export function isBareCustomSelect(element: Element) {
  const native = !isList(element) && nativeBehind(element);
  return !!native && customSelectFor(native) === element;
}
