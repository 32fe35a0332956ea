// A text field that has no name but the heading of its section.

import { editorAround } from "../dom/editors";
import { headingLevel, isControl, isEditable } from "../dom/roles";
import { namesOf } from "../dom/text";
import { closest, descendants, inReadingOrder, lineage, someBelow } from "../dom/tree";
import { clickablesOf } from "../dom/visibility";
import { captionOf } from "./captions";
import { opens, regionOf } from "./regions";

const MOST_LEVELS = 4;

/** An editor's label is its maker's, and a sentence before a field only describes it. */
const isNameless = (field: Element) =>
  (!namesOf(field).length || !!editorAround(field)) && /^$|[.!?]$/.test(captionOf(field));

/** A heading may be a plain line, which is then the first in its box. */
function sectionOf(title: Element) {
  if (closest(title, headingLevel)) return regionOf(title);
  if (closest(title, isControl)) return [];
  const box = [...lineage(title)].slice(1, MOST_LEVELS).find((at) => someBelow(at, isEditable));
  return box && opens(box, title) ? [box] : [];
}

/** The only text field under this heading, if it has no name of its own. */
export function fieldUnderHeading(title: Element) {
  const nodes = sectionOf(title).flatMap((part) => [
    part,
    ...descendants(part, (at) => !isEditable(at)),
  ]);
  const [field, ...more] = nodes.filter(
    (at): at is Element => at instanceof Element && isEditable(at) && !!clickablesOf(at).length,
  );
  const isOnly = field && !more.length && inReadingOrder(title, field) < 0;
  return isOnly && isNameless(field) ? field : null;
}
