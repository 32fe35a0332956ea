// Everything in this document that a step could name.

import { isControl, looksClickable, roleOf } from "../dom/roles";
import { lineAround, shownText } from "../dom/text";
import { allTextNodes, selectAll } from "../dom/textIndex";
import { closest, inReadingOrder } from "../dom/tree";
import { boxOf, clickablesOf, isRendered, isTextShown } from "../dom/visibility";
import type { WireListedElement } from "../wire";
import { describe } from "./describe";
import { iconNamesFor } from "./iconControls";
import { placeOf } from "./regions";

const MOST_CONTROLS = 500;
const MOST_TEXTS = 300;

/** On a huge page, what is in view or next to it comes first. */
function nearestFirst(elements: Element[], most: number) {
  if (elements.length <= most) return elements;
  const distance = new Map(
    elements.map((element) => [element, Math.abs(boxOf(element).top - innerHeight / 2)]),
  );
  return elements.sort((a, b) => distance.get(a)! - distance.get(b)!).slice(0, most);
}

const iconNameOf = (control: Element) =>
  (iconNamesFor(control)[0] ?? "").replace(/^./, (first) => first.toUpperCase());

export function listElements(): WireListedElement[] {
  const isListed = (element: Element) =>
    isControl(element)
      ? element.localName !== "option"
      : element.localName !== "label" &&
        looksClickable(element) &&
        !closest(element, isControl) &&
        shownText(element, 80).length < 80;
  const present = selectAll("body, body *, :host *").filter(
    (element) => isListed(element) && (isRendered(element) || element.labels?.length),
  );
  const controls = nearestFirst(present, MOST_CONTROLS).filter(
    (element) => clickablesOf(element).length,
  );
  const listed = controls.sort(inReadingOrder).map((element) => {
    const described = describe(element);
    return {
      element: { ...described, name: described.name || described.text || iconNameOf(element) },
      inside: placeOf(element),
      isText: false,
    };
  });
  const taken = new Set(controls);
  const lines = new Map<string, WireListedElement>();
  for (const node of allTextNodes()) {
    if (lines.size >= MOST_TEXTS) break;
    if (
      !node.data.trim() ||
      closest(node, (at) => taken.has(at.control ?? at)) ||
      !isTextShown(node)
    )
      continue;
    const { text, block } = lineAround(node);
    const role = roleOf(block) === "heading" ? "heading" : "text";
    lines.set(text, {
      element: { ...describe(block), role, name: text, text, checked: null },
      inside: null,
      isText: true,
    });
  }
  return [...listed, ...lines.values()];
}
