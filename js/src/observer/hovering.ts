// Elements that show only while the pointer is over something else, by a style rule.
import { styleRules } from "../dom/styleRules";
import { allRoots } from "../dom/textIndex";
import { closest, contains } from "../dom/tree";

const REVEALING = ["display", "visibility", "opacity"];

/** Whether a selector, or a broken part of one, matches. */
function fits(element: Element, selector: string) {
  try {
    return element.matches(selector);
  } catch {
    return false;
  }
}

/** The element that must be hovered for this one to show, if there is one. */
export function revealerOf(element: Element) {
  const sheets = allRoots().flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]);
  for (const rule of sheets.flatMap((sheet) => [...styleRules(sheet)])) {
    if (!rule.selectorText.includes(":hover")) continue;
    if (!REVEALING.some((name) => rule.style.getPropertyValue(name))) continue;
    for (const selector of rule.selectorText.split(",")) {
      const [outer, inner] = selector.split(":hover");
      const revealed = inner && closest(element, (at) => fits(at, selector));
      const hovered = revealed && closest(revealed, (at) => at !== revealed && fits(at, outer));
      if (hovered && contains(hovered, element)) return hovered;
    }
  }
  return null;
}
