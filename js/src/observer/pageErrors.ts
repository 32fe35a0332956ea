// Whether a text is the page's own word that something is wrong. It only orders what an agent reads.

import { cachedRead } from "../dom/readCache";
import { hasRole } from "../dom/roles";
import { selectByMarkup } from "../dom/textIndex";
import { closest, parentOf } from "../dom/tree";
import type { Root } from "../dom/types";
import { styleOf } from "../dom/visibility";

const channels = (colour: string) => (colour.match(/[\d.]+/g) ?? []).map(Number);

function isRed(colour: string) {
  const [red, green, blue, alpha = 1] = channels(colour);
  return colour.startsWith("rgb") && alpha > 0.5 && red > 110 && red > 2 * Math.max(green, blue);
}

const hasBackground = (element: Element) => channels(styleOf(element).backgroundColor)[3] !== 0;

/** What the invalid fields of a document or a shadow root point to as their complaint. */
const complaintsIn = cachedRead((root: Root) => {
  const idsOf = (field: Element) =>
    (field.getAttribute("aria-errormessage") ?? field.getAttribute("aria-describedby"))?.split(" ");
  const fields = selectByMarkup("[aria-invalid=true]");
  return new Set<Element | null>(
    fields.flatMap((field) => {
      const all = (idsOf(field) ?? []).map((id) => root.getElementById(id)).filter(Boolean);
      // Beside a complaint that is drawn as one, the rest is help.
      return all.some((each) => isRed(styleOf(each.firstElementChild ?? each).color)) ? [] : all;
    }),
  );
});

export function isErrorText(text: Text) {
  const element = parentOf(text)!;
  const complaints = complaintsIn(text.getRootNode() as Root);
  if (closest(element, (at) => complaints.has(at))) return true;
  // In a table, red marks data such as "Overdue".
  if (closest(element, (at) => hasRole(at, "cell"))) return false;
  const ground = closest(element, hasBackground);
  const isBanner = !!ground && ground.textContent.length < 500;
  return isRed(styleOf(element).color) || (isBanner && isRed(styleOf(ground).backgroundColor));
}
