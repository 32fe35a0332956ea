// What a list has chosen.
import { squeeze } from "../dom/names";
import { isCheckable, isEditable, isField, roleOf } from "../dom/roles";
import { namesOf, shownText } from "../dom/text";
import { closest, contains, descendants, lineage, parentOf, someBelow } from "../dom/tree";
import type { PageElement } from "../dom/types";
import { boxAround, isFramed, isShown, isTextShown, styleOf } from "../dom/visibility";
import { nativeBehind } from "./customSelects";
import { hangsFrom, isListOpen, isOption, isPopup, ownPopups, standsOpen } from "./options";
import { untoldChoice } from "./picks";

const TICKED = "[aria-checked=true], [aria-pressed=true], :checked";
const MANY = "[aria-multiselectable=true]";

function nativeChoices(list: HTMLSelectElement) {
  const labels = new Set([...list.options].map((option) => option.label));
  return [...list.selectedOptions].flatMap(({ label, value }) =>
    labels.has(value) ? [label] : [label, value],
  );
}

/** The shown text in a box, less that of any popup. The list stands among it, to mark its place. */
function textsIn(box: Element, list: Element) {
  // A closed list may point at the box that shows its choice.
  const popups = list.ariaExpanded === "false" ? [] : ownPopups(list);
  const enter = (at: Element) =>
    !(isPopup(at) || popups.includes(at) || at.matches("ul, ol") || hangsFrom(box, at));
  return [...descendants(box, enter)].filter(
    (node) => node === list || (node instanceof Text && node.data.trim() && isTextShown(node)),
  ) as (Element | Text)[];
}

/** Chips lead up to a search field, and may fill many lines of the frame that is drawn for it. */
function chipsBefore(field: Element, frame: Element) {
  const isCombobox = (at: Element) => roleOf(at) === "combobox";
  const isDrawn = (at: Element) =>
    isFramed(at) || styleOf(at).backgroundColor !== "rgba(0, 0, 0, 0)";
  const isInList = closest(frame, isCombobox);
  if (!isInList && (!isCombobox(field) || frame !== closest(field, isFramed))) return [];
  const texts = textsIn(frame, field);
  const before = texts.slice(0, Math.max(0, texts.indexOf(field)));
  if (isInList) return before;
  return before.filter((text) => !contains(closest(parentOf(text)!, isDrawn)!, field));
}

/** The text in the box around a list's search field. */
function textsAround(field: Element) {
  const isAnother = (node: Node) =>
    node instanceof Element &&
    node !== field &&
    (isField(node) || node.localName === "label") &&
    !isPopup(node) &&
    isShown(node);
  const line = (boxAround(field) ?? field).getBoundingClientRect();
  let box = field;
  for (const outer of [...lineage(field)].slice(1, 4)) {
    if (someBelow(outer, isAnother)) break;
    if (outer.getBoundingClientRect().height > line.height * 2.5 + 16)
      return [...chipsBefore(field, outer), ...textsIn(box, field)];
    box = outer;
  }
  return textsIn(box, field);
}

/** The text that a list shows of its choice. */
function shownChoices(list: Element) {
  const around = isEditable(list) ? textsAround(list) : textsIn(list, list);
  const texts = around.filter((node) => node !== list) as Text[];
  const pieces = texts.map((node) => shownText(parentOf(node)!, 200));
  // "Size: Large" has "Large" chosen.
  return [
    ...pieces,
    ...texts.map((node) => squeeze(node.data)),
    ...pieces.map((text) => text.replace(/^[^:]+:\s*/, "")),
  ];
}

/** Until a popup has settled, `aria-selected` often marks only the highlighted option. */
function markedChoices(list: Element, isSettled: boolean) {
  const markedIn = (popup: Element) => {
    const marks = isSettled || popup.matches(MANY) ? `${TICKED}, [aria-selected=true]` : TICKED;
    const isMarked = (at: Element) => (isOption(at) || isCheckable(at)) && at.matches(marks);
    return [...descendants(popup)].filter(
      (node): node is PageElement => node instanceof Element && isMarked(node),
    );
  };
  return ownPopups(list)
    .flatMap(markedIn)
    .flatMap((option) => [
      ...namesOf(option),
      option.dataset!.value ?? option.getAttribute("value"),
    ]);
}

const lastOpen = new WeakMap<
  Element,
  { marked: (string | null)[]; summary: string; follows: boolean }
>();

/**
 * Closed, a list may say only "A, B" or "2 chosen". That stands for what it marked when open,
 * if it was seen to change with the marks.
 */
function summedUp(
  list: Element,
  isOpen: boolean,
  marked: (string | null)[],
  shown: (string | undefined)[],
) {
  const [summary, last] = [shown.join("\n"), lastOpen.get(list)];
  const isSame = last?.summary === summary;
  if (!isOpen) return isSame && last.follows ? last.marked : [];
  const isNew = !!last && String(last.marked) !== String(marked);
  lastOpen.set(list, { marked, summary, follows: isNew ? !isSame : !!last?.follows });
  return [];
}

/** The choices of a list that opens and closes. */
function popupChoices(list: PageElement) {
  const isOpen = isListOpen(list);
  const marked = markedChoices(list, !isOpen || list.matches(MANY));
  const shown = [...(isEditable(list) && !isOpen ? [list.value] : []), ...shownChoices(list)];
  const values = [
    list.dataset?.value,
    parentOf(list)?.querySelector<HTMLInputElement>(":scope > input[type=hidden]:only-of-type")
      ?.value,
  ];
  return [...shown, ...marked, ...summedUp(list, isOpen, marked, shown), ...values];
}

/** The labels and values of what a list has chosen. */
export function choicesOf(list: PageElement) {
  if (list.localName === "select") return nativeChoices(list as HTMLSelectElement);
  if (list.list) {
    const chosen = [...list.list.options].filter((option) => option.value === list.value);
    return chosen.flatMap(({ label, value }) => [label, value]).filter(Boolean);
  }
  const choices = standsOpen(list) ? markedChoices(list, true) : popupChoices(list);
  const native = nativeBehind(list);
  const told = [...choices, ...(native ? nativeChoices(native) : [])].filter(Boolean);
  return [...new Set([...told, ...untoldChoice(list, told)])];
}
