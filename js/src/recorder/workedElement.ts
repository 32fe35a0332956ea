// The element that a press works.

import { isControl, isPressable, looksClickable } from "../dom/roles";
import { closest, contains, elementAt } from "../dom/tree";

/** What a press at this point works. A label works its field. */
export const workedAt = (x: number, y: number) =>
  workedBy(elementAt(x, y) ?? document.documentElement);

export function workedBy(hit: Element) {
  const control = closest(hit, (at) => isControl(at) || at.control);
  const clickable = closest(hit, looksClickable);
  // Something clickable inside a control, as a chip's cross in a list, is a thing of its own.
  const isInner = control && clickable && !isPressable(control) && contains(control, clickable);
  return control?.control ?? (isInner ? clickable : control) ?? clickable ?? hit;
}
