// Tells Python what a person does. It only listens: no event is stopped or changed.
// Targets are worked out as an input begins, since the page may be gone when it ends.
import "../observer/main";
import {
  isCheckable,
  isControl,
  isEditable,
  isFileInput,
  isPressable,
  looksClickable,
  roleOf,
} from "../dom/roles";
import {
  closest,
  contains,
  flushMutations,
  focusedElement,
  onMutation,
  onReopen,
} from "../dom/tree";
import type { PageElement } from "../dom/types";
import { checkedState, fieldValue, nameOf } from "../observer/describe";
import { documentId, handleOf } from "../observer/handles";
import { report } from "../observer/report";
import type { Purpose, WireRecordedAction } from "../wire";
import { droppedOn, type Rows, rowsAround } from "./drops";
import { cameWithPage, noteFirstFields } from "./firstFields";
import { hoverFor, notePointer } from "./hovers";
import { isTickBox, recordingRuleFor } from "./keys";
import { noteInput, pageText } from "./pageText";
import { targetsFor } from "./selectorGenerator";
import { workedAt, workedBy } from "./workedElement";

const DRAG_PIXELS = 12;
const PAGE_TEXT_MS = 60;
const SECRET_WORDS =
  /passw|passphrase|passcode|secret|token|api.?key|private.?key|one-time-code|cc-number|cc-csc|\b(?:pin|cvv|cvc|otp)\b/i;

const isOneLine = (field: Element) => field.localName === "input";
const wasPassword = new WeakSet<Node>();
const firstValues = new WeakMap<Element, string | boolean | null>();

/** A press that is under way: its element and targets, as they were before it. */
interface Press {
  element: Element;
  recorded: WireRecordedAction;
  x: number;
  y: number;
  box: DOMRect;
  rows: Rows;
}

/** The fields that hold text which the person typed. */
const filled = new Set<Element>();
let pressed: Press | null = null;
let typing: { field: PageElement; value: string | null; recorded: WireRecordedAction } | null =
  null;
let dragged: Press | null = null;
let lastPageText = "";
let pageTextTimer: number | null = null;
let pageTextCost = 0;

function reportPageText() {
  clearTimeout(pageTextTimer!);
  pageTextTimer = null;
  if (document.readyState === "loading") return;
  flushMutations();
  for (const field of filled) {
    if (fieldValue(field)) continue;
    filled.delete(field);
    reportAction({ kind: "emptied", handle: handleOf(field) });
  }
  const started = performance.now();
  const now = pageText();
  pageTextCost = performance.now() - started;
  const json = JSON.stringify(now);
  if (json !== lastPageText) report({ pageText: { ...now, document: documentId } });
  lastPageText = json;
}

function reportPageTextSoon() {
  pageTextTimer ??= setTimeout(reportPageText, Math.max(PAGE_TEXT_MS, 5 * pageTextCost));
}

function identify(element: Element, ...uses: Purpose[]) {
  reportPageText();
  return { handle: handleOf(element), targets: targetsFor(element, uses), name: nameOf(element) };
}

const reportAction = (recorded: WireRecordedAction) => report({ recorded });

function isSecret(field: PageElement) {
  const hints = ["autocomplete", "name", "id"].map((name) => field.getAttribute(name));
  return (
    field.type === "password" ||
    wasPassword.has(field) ||
    ((getComputedStyle(field) as { webkitTextSecurity?: string }).webkitTextSecurity ?? "none") !==
      "none" ||
    SECRET_WORDS.test([...hints, nameOf(field)].join(" "))
  );
}

/** What a field held at first, and whether its form edits something that exists. */
function beginningOf(field: PageElement, value: string | boolean | null) {
  if (!firstValues.has(field)) firstValues.set(field, value);
  const cameFilled = (other: PageElement) =>
    isEditable(other) && (firstValues.get(other) ?? other.value);
  const fields = field.form ? [...field.form.querySelectorAll("input, textarea")] : [field];
  return {
    earlier: firstValues.get(field),
    inFilledForm: fields.some(cameFilled),
    cameWithPage: cameWithPage(field),
  };
}

function clickOn(element: Element): WireRecordedAction {
  const state = isCheckable(element) ? checkedState(element) : null;
  if (state !== null && !/^menuitem/.test(roleOf(element))) {
    const on = state !== true || roleOf(element) === "radio";
    return { kind: "toggle", on, ...identify(element, "toggle"), ...beginningOf(element, state) };
  }
  const isMadeForIt = isPressable(element) || (!isControl(element) && looksClickable(element));
  return { kind: "click", needsEffect: !isMadeForIt, ...identify(element, "click") };
}

const modifiersOf = (event: KeyboardEvent | MouseEvent) =>
  ["Control", "Alt", "Meta", "Shift"].filter((key) => event.getModifierState(key));

function onPointerDown(event: PointerEvent) {
  const element = workedAt(event.clientX, event.clientY);
  typing = pressed = null;
  const revealer = (isControl(element) || looksClickable(element)) && hoverFor(element);
  if (revealer)
    reportAction({ kind: "hover", ...identify(closest(revealer, isControl) ?? revealer, "click") });
  // These report themselves, by the event that changes them.
  if (isTickBox(element) || isFileInput(element) || element.closest("select")) return;
  if (element.localName === "iframe" || event.button > 2) return;
  const recorded: WireRecordedAction = event.button
    ? { kind: "click", needsEffect: true, ...identify(element, "click") }
    : clickOn(element);
  const [box, rows] = [element.getBoundingClientRect(), rowsAround(element)];
  pressed = { element, recorded, x: event.clientX, y: event.clientY, box, rows };
  if (isEditable(element)) beginningOf(element, fieldValue(element));
}

/** Not `click`: a menu that closes on the press or the release takes that event away. */
function onPointerUp(event: PointerEvent) {
  const began = pressed;
  pressed = null;
  if (!began) return;
  const moved = Math.hypot(event.clientX - began.x, event.clientY - began.y) > DRAG_PIXELS;
  const end = workedAt(event.clientX, event.clientY);
  const { x, y } = began.element.getBoundingClientRect();
  const followed = Math.hypot(x - began.box.x, y - began.box.y) > DRAG_PIXELS;
  if (!moved || (contains(began.element, end) && !followed)) {
    reportAction({ ...began.recorded, button: event.button, modifiers: modifiersOf(event) });
  } else if (getSelection()!.isCollapsed && !isEditable(began.element)) {
    reportDrag(began, event, !followed);
  }
}

function reportDrag({ element, recorded, rows }: Press, at: MouseEvent, needsEffect: boolean) {
  const { handle, targets } = recorded;
  const end = workedBy(droppedOn(rows, element, at.clientX, at.clientY));
  reportAction({ kind: "drag", handle, targets, to: targetsFor(end, ["click"]), needsEffect });
}

function onClick(event: Event) {
  const [element] = event.composedPath();
  if (element instanceof Element && isTickBox(element)) {
    const start = beginningOf(element, !(element as HTMLInputElement).checked);
    reportAction({
      kind: "toggle",
      on: (element as HTMLInputElement).checked,
      ...identify(element, "toggle"),
      ...start,
    });
  }
}

function beginTyping(field: Element) {
  if (typing?.field === field) return;
  const value = fieldValue(field);
  const recorded: WireRecordedAction = {
    kind: "type",
    ...identify(field, "type", "read"),
    ...beginningOf(field, value),
  };
  typing = { field, value, recorded };
}

function reportText() {
  const text = fieldValue(typing!.field)!;
  if (text !== typing!.value)
    reportAction({ ...typing!.recorded, text, secret: isSecret(typing!.field) });
  typing!.value = text;
  if (text) filled.add(typing!.field);
  else filled.delete(typing!.field);
}

function onInput(event: InputEvent) {
  const [first] = event.composedPath() as PageElement[];
  const field = isControl(first) ? first : focusedElement();
  if (!field) return;
  if (field.localName === "select") {
    const chosen = [...(field as HTMLSelectElement).selectedOptions].at(-1);
    const start = beginningOf(field, "");
    if (chosen)
      reportAction({
        kind: "select",
        option: chosen.label,
        ...identify(field, "select"),
        ...start,
      });
  } else if (isFileInput(field)) {
    if (field.files!.length)
      reportAction({ kind: "upload", file: field.files![0].name, ...identify(field, "upload") });
  } else if (isEditable(field)) {
    if (/^insert(?:LineBreak|Paragraph)$/.test(event.inputType)) reportAction({ kind: "newline" });
    if (typing?.field !== field) {
      beginTyping(field);
      typing!.value = null; // The change came with no warning, as from autofill or a picker.
    }
    reportText();
  }
}

/** A tick box is left out, since it tells of itself. */
function clicksByKey(event: KeyboardEvent, focused: Element) {
  const presses = event.key === "Enter" || (event.key === " " && roleOf(focused) !== "link");
  return presses && isPressable(focused) && !isTickBox(focused) && !modifiersOf(event).length;
}

function onKeyDown(event: KeyboardEvent) {
  if (event.isComposing || !event.key) return;
  const focused = focusedElement();
  const isText = !!focused && isEditable(focused);
  if (focused && clicksByKey(event, focused)) {
    if (!event.repeat && !isFileInput(focused)) reportAction(clickOn(focused));
    return;
  }
  const rule = recordingRuleFor(event, focused);
  if (!rule) {
    if (isText) beginTyping(focused);
    return;
  }
  const keys = [...modifiersOf(event), event.key === " " ? "Space" : event.key].join("+");
  reportPageText();
  const field = isText && event.key !== "Tab" ? identify(focused, "click") : {};
  reportAction({ kind: "press", keys, needsEffect: rule === "effect", ...field });
  if (isText && (isOneLine(focused) || event.key !== "Enter")) typing = null;
}

const listeners = {
  pointerdown: onPointerDown,
  pointerup: onPointerUp,
  click: onClick,
  dblclick: () => reportAction({ kind: "double" }),
  dragstart() {
    dragged = pressed;
  },
  drop(event: DragEvent) {
    if (dragged) reportDrag(dragged, event, false);
    dragged = pressed = null;
  },
  focusin() {
    const field = focusedElement();
    if (field?.localName === "select") beginningOf(field, fieldValue(field));
  },
  keydown: onKeyDown,
  beforeinput() {
    const field = focusedElement();
    if (field && isEditable(field)) beginTyping(field);
  },
  input: onInput,
  // Some editors take the key themselves, and the browser then sends no `input`.
  keyup() {
    if (
      typing?.field.isContentEditable &&
      typing.field === focusedElement() &&
      fieldValue(typing.field)
    )
      reportText();
  },
};

function onEvent(event: Event) {
  if (!event.isTrusted) return;
  noteInput();
  noteFirstFields();
  listeners[event.type as keyof typeof listeners](event as never);
}

function onShown() {
  lastPageText = "";
  reportPageText();
}

/** May be called again: a listener that is already there is not added twice. */
function listen() {
  for (const type of Object.keys(listeners)) addEventListener(type, onEvent, true);
  for (const type of ["pointerover", "pointerdown"] as const)
    addEventListener(type, notePointer, true);
  for (const type of ["DOMContentLoaded", "pageshow", "popstate", "hashchange"])
    addEventListener(type, onShown, true);
  for (const type of ["transitionend", "animationend", "toggle"])
    addEventListener(type, reportPageTextSoon, true);
  globalThis.navigation?.addEventListener("currententrychange", reportPageTextSoon);
}

onMutation((records) => {
  for (const { attributeName, oldValue, target } of records)
    if (attributeName === "type" && oldValue === "password") wasPassword.add(target);
  reportPageTextSoon();
});
listen();
onReopen(listen);
reportPageTextSoon();
