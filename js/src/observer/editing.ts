// Preparing a field for typing, and the two inputs that a browser has no events for.

import { ask, listenersOn } from "../dom/hookMessages";
import { isSplitField } from "../dom/roles";
import { closest, contains, focusedElement } from "../dom/tree";
import type { PageElement } from "../dom/types";
import type { ArmResult } from "../wire";
import { nativeOptions } from "./options";

type Keys = NonNullable<ArmResult["keys"]>;

// Their pickers are drawn outside the page, and the order of their parts varies by locale.
const PICKED = /^(?:date|time|datetime-local|month|week|color|range)$/;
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
  // Digits often go through a mask, which takes them one at a time.
  return hearsInput && field.matches("input, textarea") && !/\d/.test(text) ? "last" : "all";
}

/** A field that holds all but the last character took the insertion, and refused the key. */
function insteadOf(usual: Keys, field: PageElement, text: string): Keys {
  const refusedKey = usual === "last" && !!field.value && text.startsWith(field.value);
  return usual === "all" || refusedKey ? "none" : "all";
}

/** Focus the field and select what it holds. Says how the text should go in. */
export function prepareText(
  field: PageElement,
  text: string,
  otherWay: boolean | undefined,
  onSet?: () => void,
): ArmResult {
  if (isSplitField(field)) {
    const prepared = prepareText(field.querySelector("input:not([type=hidden])")!, text, false);
    return prepared.keys ? { keys: otherWay ? "none" : "all" } : prepared;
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
  if (field.select) field.select();
  else getSelection()!.selectAllChildren(field);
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
