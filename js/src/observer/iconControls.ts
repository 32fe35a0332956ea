// Controls that show no words, for a name that nothing has in full.

import { generatedBy, hasWord } from "../dom/generated";
import { ICONS, iconNamesOf, mayHaveIconName, showsWords } from "../dom/icons";
import { hasSymbols, hasWords, normalise } from "../dom/names";
import { isPressable, looksClickable } from "../dom/roles";
import { namesOf } from "../dom/text";
import { attributedFor, selectAll, textNodesFor } from "../dom/textIndex";
import { lineage, parentOf } from "../dom/tree";
import type { NodeTest } from "../dom/types";
import { boxOf, isShown } from "../dom/visibility";

/** In pixels. A larger thing is a picture or a card. */
const LARGEST_ICON = 100;

function controlsAround(sources: Node[]) {
  const controls = sources.map((source) => {
    const around = [...lineage(source)].slice(0, 5);
    return around.find(isPressable) ?? around.find(looksClickable);
  });
  return [...new Set(controls)]
    .filter(Boolean)
    .filter((at) => isShown(at) && boxOf(at).height < LARGEST_ICON && !showsWords(at))
    .filter((at) => !at.matches("input:not([type=image])"))
    .filter((at) => !generatedBy(at).some(({ text }) => hasWord(text)));
}

export const iconNamesFor = (control: Element) =>
  iconNamesOf(control, control.matches("[aria-label], [aria-labelledby], [title]"));

export function controlsByIcon(name: string, within: NodeTest) {
  if (hasSymbols(name)) return [];
  const wanted = normalise(name);
  const has = (control: Element) => iconNamesFor(control).includes(wanted);
  const ligatures = textNodesFor(name).map(parentOf).filter(Boolean);
  const icons = [...selectAll(ICONS), ...ligatures]
    .filter(mayHaveIconName(wanted))
    .filter((icon) => within(icon) && has(icon));
  return controlsAround(icons).filter(has);
}

/** "Delete" for an icon that is labelled "Delete boat". */
export function controlsByFirstWord(name: string, within: NodeTest) {
  if (hasSymbols(name)) return [];
  const wanted = normalise(name);
  const starts = (label: string) =>
    /^[:,]? /.test(label.slice(wanted.length)) &&
    label.startsWith(wanted) &&
    hasWords(label, wanted);
  return controlsAround([...attributedFor(name), ...textNodesFor(name)].filter(within)).filter(
    (control) => namesOf(control).map(normalise).some(starts),
  );
}
