// A row of plain buttons that serves as a list of choices, and does not say which is pressed.

import { hasLetters } from "../dom/names";
import { isControl, isField, isList, roleOf } from "../dom/roles";
import { shownText } from "../dom/text";
import { descendants } from "../dom/tree";
import { isShown, isTextShown } from "../dom/visibility";

const MOST_BUTTONS = 12;

/** None unless it holds nothing else but a caption before them. */
export function buttonsIn(element: Element) {
  const buttons: Element[] = [];
  if (isControl(element) || isList(element)) return [];
  for (const node of descendants(element, (at) => !isControl(at))) {
    if (node instanceof Text && buttons.length && hasLetters(node.data) && isTextShown(node))
      return [];
    if (!(node instanceof Element && isControl(node) && isShown(node))) continue;
    const isPlain = roleOf(node) === "button" && !isField(node) && !isList(node);
    if (!isPlain || !shownText(node, 20) || buttons.push(node) > MOST_BUTTONS) return [];
  }
  return buttons;
}

const found = new WeakSet<Element>();

export const isButtonSet = (element: Element) => found.has(element);

/** The buttons that this group holds, or that come right after this caption. */
export function buttonSetFor(named: Element) {
  const set = [named, named.nextElementSibling].find((at) => at && buttonsIn(at).length > 1);
  if (set) found.add(set);
  return set;
}
