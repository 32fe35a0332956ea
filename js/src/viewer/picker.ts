// The recorder's way of naming an element, for a snapshot. It runs once for each drawn document.

import { isCheckable, isEditable } from "../dom/roles";
import { targetsFor } from "../recorder/selectorGenerator";
import { workedAt } from "../recorder/workedElement";
import type { Purpose } from "../wire";

function purposeOf(element: Element): Purpose {
  if (element.localName === "select") return "select";
  return isCheckable(element) ? "toggle" : isEditable(element) ? "type" : "click";
}

export const picker = {
  workedAt,
  targetOf: (element: Element) => targetsFor(element, [purposeOf(element)])[0],
};

export type Picker = typeof picker;
