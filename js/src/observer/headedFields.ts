// A text field that has no name but the heading of its section.

import { editorAround } from "../dom/editors";
import { headingLevel, isEditable } from "../dom/roles";
import { namesOf } from "../dom/text";
import { closest, descendants, inReadingOrder } from "../dom/tree";
import { clickablesOf } from "../dom/visibility";
import { captionOf } from "./captions";
import { regionOf } from "./regions";

/** An editor's label is its maker's, and a sentence before a field only describes it. */
const isNameless = (field: Element) =>
  (!namesOf(field).length || !!editorAround(field)) && /^$|[.!?]$/.test(captionOf(field));

/** The only text field under this heading, if it has no name of its own. */
export function fieldUnderHeading(title: Element) {
  if (!closest(title, headingLevel)) return null;
  const nodes = regionOf(title).flatMap((part) => [
    part,
    ...descendants(part, (at) => !isEditable(at)),
  ]);
  const [field, ...more] = nodes.filter(
    (at): at is Element => at instanceof Element && isEditable(at) && !!clickablesOf(at).length,
  );
  const isOnly = field && !more.length && inReadingOrder(title, field) < 0;
  return isOnly && isNameless(field) ? field : null;
}
