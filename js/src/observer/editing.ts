// Preparing a field for typing, and the two inputs that a browser has no events for.

import { ask, listenersOn } from "../dom/hookMessages";
import { isSplitField } from "../dom/roles";
import { isSegmented, segmentedAround, segmentsIn } from "../dom/segments";
import { closest, contains, focusedElement } from "../dom/tree";
import type { PageElement } from "../dom/types";
import type { ArmArgs, ArmResult } from "../wire";
import { isCodeEditor, sendClipboardEvent } from "./editors";
import { waitWhile } from "./loading";
import { nativeOptions } from "./options";
import { isBareSlider, prepareSlider } from "./sliders";
import { rememberTyped } from "./tags";

type Keys = NonNullable<ArmResult["keys"]>;

// Their pickers are drawn outside the page, and the order of their parts varies by locale.
const PICKED = /^(?:date|time|datetime-local|month|week|color|range)$/;
const DATE_OR_TIME = /^\d{1,4}([-/.:])\d\d?(?:\1\d|(?<=:\d\d))/;
const FORMATTED_AMOUNT = /^(?:\p{Sc} ?\d|\d{1,3}[,.]\d{3})[\d,.]*$/u;
const LONGEST_FOCUS_MS = 80;
const EXAMPLES: Record<string, string> = {
  date: "2026-01-31",
  time: "17:30",
  "datetime-local": "2026-01-31T17:30",
  month: "2026-01",
  week: "2026-W05",
};

/** Such a field would empty itself. */
function wrongForm({ type }: PageElement, text: string) {
  const trial = Object.assign(document.createElement("input"), { type, value: text });
  return text && !trial.value && `a ${type} field takes the form ${EXAMPLES[type!]}`;
}

/** What decides whether two texts are the same value in this field. */
export function valueFormatOf(field: PageElement) {
  if (isBareSlider(field)) return { inputType: "range" };
  if (field.localName !== "input") return {};
  const language = closest(field, (at) => at.lang)?.lang ?? "en";
  return { inputType: field.type, decimalMark: decimalMarkOf(language) };
}

const decimalMarks = new Map([["en", "."]]);

function decimalMarkOf(language: string) {
  if (!decimalMarks.has(language)) {
    try {
      decimalMarks.set(language, (1.5).toLocaleString(language, { numberingSystem: "latn" })[1]);
    } catch {
      return "."; // It is no language.
    }
  }
  return decimalMarks.get(language);
}

function announceChange(element: Element, onSet: () => void) {
  onSet();
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Which characters must come as keys: "none", the "last" or "all". Each may redraw the page. */
function keysFor(field: PageElement, text: string): Keys {
  const { keys, hearsInput } = listenersOn(field);
  if (keys === "none") return "none";
  // A page must cope with password managers, which send no keys.
  if (field.type === "password") return hearsInput || keys === "far" ? "last" : "all";
  // Digits often go through a mask, which takes them one at a time. A comma may end a tag.
  const needsKeys = field.localName === "input" ? /[\d,;]/ : /\d/;
  return hearsInput && field.matches("input, textarea") && !needsKeys.test(text) ? "last" : "all";
}

/** A field that holds all but the last character took the insertion, and refused the key. */
function insteadOf(usual: Keys, field: PageElement, text: string): Keys {
  const refusedKey = usual === "last" && !!field.value && text.startsWith(field.value);
  return usual === "all" || refusedKey ? "none" : "all";
}

/** Selects what the focused field holds, also after the page has placed the caret its own way. */
async function selectContent(field: PageElement) {
  const select = () => (field.select ? field.select() : getSelection()!.selectAllChildren(field));
  const isFocusing = () => Number(ask("focusing")) > 0;
  select();
  if (!isFocusing()) return;
  await waitWhile(isFocusing, LONGEST_FOCUS_MS);
  if (contains(field, focusedElement()!)) select();
}

export async function focusSegment(group: Element | null, index: number) {
  const part = group && segmentsIn(group)[index]?.element;
  if (!part) return false;
  part.focus!({ preventScroll: true });
  if (part.localName === "input") await selectContent(part);
  return contains(part, focusedElement()!);
}

/** A field that sets the marks of a date or an amount itself may take a typed one for a command. */
async function takesPaste(field: PageElement, text: string) {
  const before = field.value;
  if (field.localName !== "input" || !(DATE_OR_TIME.test(text) || FORMATTED_AMOUNT.test(text)))
    return false;
  if (sendClipboardEvent(field, "paste", text) === null) return false;
  await waitWhile(() => field.value === before, LONGEST_FOCUS_MS);
  return field.value !== before;
}

/** The element that an input of this text goes to. */
export const fieldFor = (element: PageElement, inParts?: boolean) =>
  (inParts && segmentedAround(element)) || element;

/** Focus the field and select what it holds. Says how the text should go in. */
export async function prepareText(
  field: PageElement,
  { text = "", otherWay, inParts }: Pick<ArmArgs, "text" | "otherWay" | "inParts">,
  onSet?: () => void,
): Promise<ArmResult> {
  if (inParts) return { keys: "parts" };
  if (isBareSlider(field)) return prepareSlider(field, text);
  if (isSplitField(field)) {
    const prepared = await prepareText(field.querySelector("input:not([type=hidden])")!, { text });
    return prepared.keys ? { keys: otherWay ? "none" : "all" } : prepared;
  }
  if (isSegmented(field)) {
    const units = segmentsIn(field).map(({ unit }) => unit);
    return { problem: `the text does not fit the field's parts (${units.join(", ")})` };
  }
  field.focus!({ preventScroll: true });
  if (field.readOnly) return { locked: true };
  if (PICKED.test(field.type ?? "")) {
    const problem = wrongForm(field, text);
    if (problem) return { problem };
    ask("hear");
    field.value = text;
    announceChange(field, onSet!);
    return { done: true };
  }
  if (!contains(field, focusedElement()!)) return { problem: "the field did not take the focus" };
  if (isCodeEditor(field, text)) return { keys: "paste" };
  await selectContent(field);
  // The country's code that an empty phone field starts with stays before a national number.
  if (/^\+\d{1,3} ?$/.test(field.value ?? "") && /^[\d(]/.test(text) && field.selectionEnd)
    field.selectionStart = field.selectionEnd;
  rememberTyped(field, text);
  if (!otherWay && (await takesPaste(field, text))) return { done: true };
  const usual = keysFor(field, text);
  return { keys: otherWay ? insteadOf(usual, field, text) : usual };
}

/** In a list of several choices, the earlier ones stay. */
export function chooseOption(list: PageElement, wanted: string, onSet: () => void): ArmResult {
  const [option] = nativeOptions(list, wanted);
  if (!option) return { problem: `the list has no option "${wanted}"` };
  list.focus!({ preventScroll: true });
  ask("hear");
  if (list.list) list.value = option.value;
  else option.selected = true;
  announceChange(list, onSet);
  return { done: true };
}
