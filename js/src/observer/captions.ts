// The unnamed field that a piece of text stands beside.

import { editorAround } from "../dom/editors";
import { hasWord } from "../dom/generated";
import { hasWords, normalise } from "../dom/names";
import {
  isCheckable,
  isChoiceSet,
  isControl,
  isField,
  isFileInput,
  isList,
  isPressable,
  looksClickable,
  roleOf,
} from "../dom/roles";
import { segmentedAround } from "../dom/segments";
import { contentForms, givenNames, labelledBy, lineAround, shownText } from "../dom/text";
import { closest, contains, descendants, lineage, parentOf, someBelow, textBox } from "../dom/tree";
import type { PageElement } from "../dom/types";
import {
  clickablesOf,
  isFramed,
  isRendered,
  isShown,
  isTextShown,
  styleOf,
} from "../dom/visibility";

/** A field, or a piece of loose text. */
type Item = PageElement | Text;

const MOST_LEVELS = 6;
const MOST_ITEMS = 3000;
const STATE_WORDS = /\b(?:on|off|yes|no|enabled|disabled)\b|^(?:onoff|offon|yesno|noyes)$/g;

// An editor's toolbar stands between its caption and its text.
const isToolButton = (element: Element) =>
  element.matches("[aria-pressed]:is([aria-label], [title])");
const takesCaption = (element: Element) =>
  (isField(element) &&
    !isToolButton(element) &&
    !element.matches("[readonly][aria-hidden=true]")) ||
  element.matches("iframe, [aria-haspopup=listbox], output");

export const signatureOf = (element: Element) =>
  `${element.localName}.${element.classList[0] ?? ""}`;

const isLoose = (label: PageElement) => !label.control || !clickablesOf(label.control).length;
const looseLabelOf = (text: Node) => closest(text, (at) => at.localName === "label" && isLoose(at));
const sizeOf = (text: Text) => Number.parseFloat(styleOf(parentOf(text)!).fontSize);
const sharesColumn = (a: DOMRect, b: DOMRect) => a.left < b.right && b.left < a.right;

/** The fields and loose text of a container, in reading order. */
function itemsOf(container: Element, caption: Node) {
  const items: Item[] = [];
  const enter = (element: Element) =>
    isRendered(element) &&
    (contains(element, caption) || !(isControl(element) || takesCaption(element)));
  for (const node of descendants(container, enter)) {
    const isItem =
      node instanceof Text
        ? node.data.trim()
        : node instanceof Element &&
          takesCaption(node) &&
          (clickablesOf(node).length || isFileInput(node));
    if (isItem && items.push(node as Item) > MOST_ITEMS) break;
  }
  return items;
}

/** Text between a caption and a field may describe it, but may not be a caption itself. */
function isRival(text: Text, caption: Text, field: Element) {
  if (!isTextShown(text) || !/\p{L}{2}/u.test(text.data)) return false;
  if (contains(editorAround(field) ?? field, text)) return false;
  const [line, own] = [lineAround(text), lineAround(caption)];
  if (line.block === own.block && line.text === own.text) return false;
  // The chips of a list or a tag field are drawn inside the frame of its field.
  const frame = /combobox|textbox/.test(roleOf(field)) && closest(parentOf(field)!, isFramed);
  if (frame && contains(frame, text) && !contains(frame, caption)) return false;
  const element = parentOf(text)!;
  if (closest(text, (at) => at.localName === "label" || roleOf(at) === "heading")) return true;
  // Small print in a wrapper with the caption is its description.
  const wrapper = closest(text, (at) => contains(at, caption));
  if (sizeOf(text) < sizeOf(caption) && !contains(wrapper!, field)) return false;
  if (signatureOf(element) === signatureOf(parentOf(caption)!)) return true;
  const sharedBox = closest(text, (at) => contains(at, field));
  // Under a label, what leads up to the field on its line is a prefix, such as "https://".
  if (looseLabelOf(caption) && sharesLine(field, text)) return false;
  return !contains(sharedBox!, caption) && line.text.length < 40 && !/[.!?]$/.test(line.text);
}

function sharesLine(field: Element, text: Text) {
  const [box, other] = [field.getBoundingClientRect(), textBox(text)];
  return other.top < box.bottom && box.top < other.bottom && other.left - box.right < 30;
}

/** With a line of captions over a line of fields, each names the field that is under it. */
function fieldUnder(caption: Text, following: Item[]) {
  const box = textBox(caption);
  const first = following.findIndex((item) => item instanceof Element);
  const isBeside = (text: Item) => textBox(text).top < box.bottom;
  const { top } = (following[first] as Element).getBoundingClientRect();
  if (top < box.bottom - 2 || !following.slice(0, first).every(isBeside)) return null;
  const line = following
    .slice(first, first + 12)
    .filter(
      (item): item is PageElement =>
        item instanceof Element && Math.abs(item.getBoundingClientRect().top - top) < 8,
    );
  const under = line.find((field) => sharesColumn(field.getBoundingClientRect(), box));
  return line.length > 1 && under && !isCheckable(under) ? under : null;
}

function fieldAmong(items: Item[], caption: Text): PageElement | null {
  const at = items.indexOf(caption);
  const isText = (item: Item) => item instanceof Text;
  const sameLine = (text: Text) => lineAround(text).text === lineAround(caption).text;
  const previous = items.slice(0, at).findLast((item) => !isText(item) || !sameLine(item));
  const nextAt = items.findIndex((item, position) => position > at && !isText(item));
  if (at > 0 && previous && !isText(previous)) {
    // "[x] A [x] B" and "A [x] B [x]" differ in how they end, even under a heading.
    const lastField = items.findLast((item) => !isText(item));
    const captionsFollow =
      !isText(items[0]) || (items.at(-1) !== lastField && sharesLine(previous, caption));
    const alone = items[0] === previous && previous === lastField;
    if (alone || (isCheckable(previous) && captionsFollow)) return previous;
  }
  if (at < 0 || nextAt < 0) return null;
  const under = fieldUnder(caption, items.slice(at + 1));
  if (under) return under;
  const field = items[nextAt] as PageElement;
  const after = items[nextAt + 1];
  // A box that has a caption of its own, after it, in a wrapper that this one is not in.
  const ownCaption =
    isCheckable(field) &&
    after instanceof Text &&
    !/^\s*(?:on|off)\s*$/i.test(after.data) &&
    !contains(closest(after, (element) => contains(element, field))!, caption);
  const rivals = items.slice(at + 1, nextAt).some((text) => isRival(text as Text, caption, field));
  return rivals || ownCaption ? null : field;
}

export function fieldBeside(caption: Text) {
  let levels = 0;
  for (const container of lineage(caption)) {
    if (levels++ >= MOST_LEVELS) return null;
    const items = itemsOf(container, caption);
    if (items.some((item) => item instanceof Element)) {
      const field = fieldAmong(items, caption);
      // An editor's hidden field and a date's first part have names that are not the whole's.
      if (!field || !givenNames(field).length || editorAround(field)) return field;
      if (segmentedAround(field) && !contains(segmentedAround(field)!, caption)) return field;
      // A label that is tied to nothing that shows still counts against a name that nobody sees.
      const isUnseen =
        !field.labels?.length && labelledBy(field).every((label) => contains(field, label));
      return isUnseen && looseLabelOf(caption) ? field : null;
    }
    if (/^(?:row|listitem|dialog|form|region)$/.test(roleOf(container))) return null;
  }
  return null;
}

/** A switch or a box whose own text is a name, and not just its state, takes no caption. */
export function hasOtherName(field: Element, wanted: string[]) {
  if (!isCheckable(field)) return false;
  const own = normalise(contentForms(field, { styled: true }).at(-1)!);
  const isName = own.length > 1 && hasWord(own.replace(STATE_WORDS, ""));
  return isName && !wanted.some((name) => hasWords(own, normalise(name)));
}

/** The one thing to click that follows a loose label: a list that was built without roles. */
export function openerBeside(caption: Element) {
  const next = looseLabelOf(caption)?.nextElementSibling;
  const acts = (node: Node): boolean =>
    node instanceof Element &&
    [isList, isPressable, looksClickable].some((is) => is(node)) &&
    isShown(node);
  if (!next || acts(next)) return next;
  const inner = [...descendants(next, (element) => !acts(element))].filter(acts);
  return inner.length === 1 ? (inner[0] as Element) : null;
}

/** The set of choices that comes right after a caption. */
export function choicesAfter(caption: Element) {
  const own = shownText(caption, 200);
  const holdsItAlone = (at: Element) => shownText(at, 200) === own && !someBelow(at, isControl);
  const wrapper = [...lineage(caption)].slice(0, MOST_LEVELS).findLast(holdsItAlone);
  const next = wrapper?.nextElementSibling;
  return next && isShown(next) && isChoiceSet(next) ? next : null;
}

/** A drop zone has a title, and somewhere in it a file field with a name such as "Browse". */
export function uploaderOf(title: Element) {
  const zone = [...lineage(title)].slice(1, MOST_LEVELS).find((at) => someBelow(at, isField));
  const field = zone && someBelow(zone, isFileInput);
  if (!field || someBelow(zone, (at) => isField(at) && at !== field)) return null;
  const isWord = (node: Node) =>
    node instanceof Text && /\p{L}{2}/u.test(node.data) && isTextShown(node);
  const firstWords = (at: Element) =>
    [...descendants(at, (inner) => !isControl(inner))].find(isWord);
  const nearest = closest(parentOf(field)!, (at) => !closest(at, isControl) && firstWords(at));
  return nearest && contains(title, firstWords(nearest)!) ? field : null;
}

/** The caption of an unnamed field, for messages and for `surefoot look`. */
export function captionOf(field: Element) {
  let levels = 0;
  for (const container of lineage(parentOf(field) ?? field)) {
    if (levels++ >= MOST_LEVELS) break;
    const items = itemsOf(container, field);
    const at = items.indexOf(field);
    const texts = items.slice(Math.max(0, at - 4), at + 2).filter((item) => item instanceof Text);
    const own = texts.filter(
      (text) => !contains(field, text) && isTextShown(text) && /\p{L}/u.test(text.data),
    );
    const caption = own.find((text) => fieldBeside(text) === field);
    if (caption) return lineAround(caption).text;
  }
  return "";
}
