// An element as Python sees it.

import { knobState } from "../dom/drawnSwitches";
import { spelledState } from "../dom/names";
import {
  isDisabled,
  isEditable,
  isField,
  isFileInput,
  isList,
  isSplitField,
  roleOf,
} from "../dom/roles";
import { describeSegments, isSegmented, segmentedValue } from "../dom/segments";
import { namesOf, shownText } from "../dom/text";
import { contains, focusedElement, onMutation } from "../dom/tree";
import type { PageElement } from "../dom/types";
import { boxOf, clickablesOf, styleOf } from "../dom/visibility";
import type { Purpose, WireBox, WireElement, WireQuery } from "../wire";
import { captionOf } from "./captions";
import { choicesOf } from "./choices";
import { editorValue } from "./editors";
import { changesByItself, redrawnBeforeInput } from "./effects";
import { handleOf } from "./handles";
import { isListOpen, isNativeList, searchFieldOf } from "./options";
import { tagsOf } from "./tags";

export const plainBox = ({ x, y, width, height }: DOMRect): WireBox => [x, y, width, height];

export const clickableBox = (element: Element) =>
  plainBox(boxOf(clickablesOf(element)[0] ?? element));

// A page that cancels the click on its checkbox keeps the state in `aria-checked` alone.
const keptInAria = new WeakSet<Node>();
onMutation((records) => {
  for (const { attributeName, oldValue, target } of records) {
    if (attributeName === "aria-checked" && oldValue !== null) keptInAria.add(target);
  }
});

const MIXED = "mixed";

/** True, false, "mixed", or null if it has no such state. */
export function checkedState(element: PageElement): boolean | typeof MIXED | null {
  const said = element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed");
  const isInAria = keptInAria.has(element) && element.hasAttribute("aria-checked");
  if (said === MIXED || (element.type === "checkbox" && element.indeterminate)) return MIXED;
  if (element.matches("input:is([type=checkbox], [type=radio])") && !isInAria)
    return element.checked!;
  if (said !== null) return said === "true";
  const [box, ...more] = element.matches("[role=checkbox], [role=switch], [role=radio]")
    ? element.querySelectorAll<HTMLInputElement>("input:is([type=checkbox], [type=radio])")
    : [];
  if (box && !more.length) return box.indeterminate ? MIXED : box.checked;
  return isEditable(element) ? null : (knobState(element) ?? spelledState(shownText(element, 100)));
}

export function fieldValue(element: PageElement) {
  if (isSplitField(element))
    return [...element.querySelectorAll<HTMLInputElement>("input:not([type=hidden])")]
      .map((box) => box.value)
      .join("");
  if (element.localName === "select")
    return (element as HTMLSelectElement).selectedOptions[0]?.label ?? "";
  if (element.matches("progress, meter")) return String(element.value);
  if (isSegmented(element)) return segmentedValue(element);
  if (!isEditable(element)) return element.getAttribute("aria-valuenow");
  const copied = editorValue(element);
  if (copied !== undefined) return copied;
  // An empty editor keeps a line break, and some show their placeholder as content.
  const placeholder = [...element.querySelectorAll("[contenteditable=false]")].some(
    (at) => styleOf(at).pointerEvents === "none" && shownText(at) === shownText(element),
  );
  // biome-ignore lint/performance/useDomNodeTextContent: the line breaks as drawn are the value.
  return element.value ?? (placeholder ? "" : element.innerText!.replace(/\n$/, ""));
}

function widgetOf(element: PageElement, use: Purpose): WireElement["widget"] {
  if (element.localName === "select" || (use === "select" && isNativeList(element)))
    return "native_list";
  if (isFileInput(element)) return "file";
  if (isSplitField(element)) return element.querySelector("[type=password]") ? "password" : "text";
  const isLocked =
    element.readOnly || element.ariaReadOnly === "true" || element.inputMode === "none";
  if (!isEditable(element) || (isLocked && isList(element))) return "other";
  return element.type === "password" ? "password" : "text";
}

export const nameOf = (element: Element) =>
  namesOf(element)[0] ?? (isField(element) ? captionOf(element) : "");

export function describe(element: PageElement, use: Purpose = "see"): WireElement {
  const widget = widgetOf(element, use);
  const state = checkedState(element);
  const value = fieldValue(element);
  const isChoice = use === "select" || (use === "read" && isList(element));
  const search = use === "select" && widget === "other" && searchFieldOf(element);
  return {
    handle: handleOf(element),
    role: roleOf(element) || "text",
    name: nameOf(element),
    box: clickableBox(element),
    text: shownText(element, use === "read" ? 100000 : 200),
    value,
    ...(use === "type" && { segments: describeSegments(element), tags: tagsOf(element, value) }),
    checked: state === MIXED ? null : state,
    mixed: state === MIXED,
    ...(use === "click" && { enabled: !isDisabled(element), focused: hasFocus(element) }),
    chosen:
      widget === "file"
        ? [...element.files!].map((file) => file.name)
        : isChoice
          ? choicesOf(element)
          : [],
    widget,
    listIsOpen: use === "select" && isListOpen(element),
    selfChanging: changesByItself(element) || redrawnBeforeInput(element),
    searchField: search ? handleOf(search) : null,
  };
}

/** A field that is made of parts has the focus if one of them has. */
function hasFocus(element: PageElement) {
  const focused = (window === top || document.hasFocus()) && focusedElement();
  const isWhole = isField(element) || isSplitField(element) || isList(element);
  return !!focused && (focused === element || (isWhole && contains(element, focused)));
}

/** With the attribute that a condition asks about. */
export const describeFor = (element: PageElement, { use, attribute }: WireQuery): WireElement => ({
  ...describe(element, use),
  ...(attribute && { attributes: [[attribute, element.getAttribute(attribute)]] }),
});

export function labelOf(element: Element) {
  const id = element.getAttribute("id");
  return (
    element.localName + (id ? `#${id}` : element.classList[0] ? `.${element.classList[0]}` : "")
  );
}
