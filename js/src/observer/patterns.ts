// Names that are given by `contains` or `matches`.

import { hasPart, NORMALISED, squeeze } from "../dom/names";
import { regexTest } from "../dom/regex";
import { isPressable, looksClickable } from "../dom/roles";
import { controlOf, lineAround, namesOf } from "../dom/text";
import { allTextNodes, attributed, attributedFor, textNodesFor } from "../dom/textIndex";
import { closest, NO_TEXT, parentOf } from "../dom/tree";
import type { PageElement } from "../dom/types";
import type { WireTarget } from "../wire";
import { elementsNamed, type NameMatch, type NameOptions, standsAlone } from "./matching";

/** The names that a text is a part of. A link in a sentence does not go by the sentence. */
function namesAt(text: Text) {
  const parent = parentOf(text);
  if (!parent || !text.data.trim() || NO_TEXT.has(parent.localName)) return [];
  const holder = closest(text, (at) => isPressable(at) || controlOf(at));
  return [
    ...(holder ? namesOf(controlOf(holder) ?? holder) : []),
    ...(standsAlone(parent) ? [lineAround(text, parent).text] : []),
    lineAround(text, holder ?? closest(text, looksClickable)).text,
  ];
}

/** Each name that fits is looked up where it was read, by the rules for a name given in full. */
export function elementsFitting({ contains, matches }: WireTarget, options: NameOptions) {
  const fits = matches ? regexTest(matches) : (name: string) => hasPart(name, contains!);
  const sources = contains
    ? [...textNodesFor(contains), ...attributedFor(contains)]
    : [...allTextNodes(), ...attributed()];
  const found = new Map<PageElement, NameMatch>();
  for (const source of sources.filter(options.within ?? (() => true))) {
    const names = new Set(
      (source instanceof Text ? namesAt(source) : namesOf(source)).map(squeeze),
    );
    for (const name of [...names].filter((name) => name && fits(name))) {
      const named = elementsNamed(name, { ...options, source });
      for (const [element, match] of named)
        if (!found.has(element)) found.set(element, { ...match, likeness: NORMALISED, name });
      if (named.size) break;
    }
  }
  return found;
}
