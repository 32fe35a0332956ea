// Code editors that draw their text themselves, and take keys through a field that cannot be seen.

import { cachedRead } from "./readCache";
import { lineage, someBelow } from "./tree";
import type { PageElement } from "./types";
import { floats, isRendered, isShown, styleOf } from "./visibility";

export const isMonospace = (element: Element) => /mono/i.test(styleOf(element).fontFamily);

function areaOf(element: Element) {
  const { width, height } = element.getBoundingClientRect();
  return width * height;
}

/** The box in which the text of such a field is drawn. Null for any other element. */
export const editorAround = cachedRead((field: PageElement): PageElement | null => {
  if (field.localName !== "textarea" && !field.editContext) return null;
  if (field.ariaHidden === "true" || !isRendered(field)) return null;
  const { color, zIndex } = styleOf(field);
  const isUnseen = !isShown(field) || Number(zIndex) < 0;
  if (!isUnseen && !/^rgba\(.*, 0\)$/.test(color)) return null;
  const [, parent, outer] = lineage(field);
  const box = [parent, outer].find((at) => at && at.offsetHeight! > 10 && isShown(at));
  if (!box || box === document.body || !(floats(field) || floats(parent))) return null;
  // A clear one that fills the box holds the whole text, over a copy in colour.
  if (!isUnseen && areaOf(field) > areaOf(box) / 2) return null;
  const drawsCode = () => someBelow(box, (at) => at !== field && isMonospace(at));
  return field.spellcheck === false || drawsCode() ? box : null;
});
