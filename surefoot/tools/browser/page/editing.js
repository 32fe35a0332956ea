// Preparing a field for typing, and the two inputs that a browser offers no events for.
import { ask, listensToKeys } from "./bus.js";
import { nativeOptions } from "./options.js";
import { contains, focusedElement } from "./tree.js";

// Their pickers are drawn outside the page, and the order of their parts varies by locale.
const PICKED = /^(?:date|time|datetime-local|month|week|color|range)$/;

function announceChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Focus the field and select what it holds. Says how the text should go in. */
export function prepareText(field, text) {
  field.focus({ preventScroll: true });
  if (field.readOnly) return { locked: true };
  if (PICKED.test(field.type ?? "")) {
    ask("hear");
    field.value = text;
    announceChange(field);
    return { done: true };
  }
  if (!contains(field, focusedElement())) return { problem: "the field did not take the focus" };
  if (field.select) field.select();
  else getSelection().selectAllChildren(field);
  return { wantsKeys: listensToKeys(field) };
}

/** In a list of several choices, the earlier ones stay. */
export function chooseOption(list, wanted) {
  const [option] = nativeOptions(list, wanted);
  if (!option) return { problem: `the list has no option "${wanted}"` };
  list.focus({ preventScroll: true });
  ask("hear");
  if (list.list) list.value = option.value;
  else option.selected = true;
  announceChange(list);
  return { done: true };
}
