// Sliders that have no input. They say their value in ARIA, and keys move them.

import { isEditable, roleOf } from "../dom/roles";
import { contains, focusedElement } from "../dom/tree";
import type { PageElement } from "../dom/types";
import type { ArmResult } from "../wire";
import { waitWhile } from "./loading";

const LONGEST_MOVE_MS = 300;

export const isBareSlider = (element: Element) =>
  roleOf(element) === "slider" && !isEditable(element) && !!element.ariaValueNow;

export function prepareSlider(slider: PageElement, text: string): ArmResult {
  if (!/^-?\d+(?:\.\d+)?$/.test(text)) return { problem: "a slider takes a plain number" };
  const { ariaValueMin: least, ariaValueMax: most } = slider;
  if ((least && Number(text) < Number(least)) || (most && Number(text) > Number(most)))
    return { problem: `the slider goes from ${least ?? 0} to ${most ?? 100}` };
  slider.focus!({ preventScroll: true });
  const hasFocus = contains(slider, focusedElement()!);
  return hasFocus ? { keys: "arrows" } : { problem: "the slider did not take the focus" };
}

/** Its value, once that is no longer `before` or the page has had time to change it. */
export async function sliderValue(slider: Element | null, before?: number) {
  const read = () => Number(slider?.ariaValueNow);
  await waitWhile(() => read() === before, LONGEST_MOVE_MS);
  return Number.isFinite(read()) ? read() : (before ?? 0);
}
