// Tells Python what a person does. It only listens: no event is stopped or changed.
// Targets are worked out as an input begins, since the page may be gone when it ends.
import "../observer/main.js";
import {
  isCheckable,
  isControl,
  isEditable,
  isFileInput,
  isPressable,
  looksClickable,
  roleOf,
} from "../dom/roles.js";
import {
  closest,
  contains,
  elementAt,
  flushMutations,
  focusedElement,
  onMutation,
  onReopen,
} from "../dom/tree.js";
import type { PageElement } from "../dom/types.js";
import { checkedState, fieldValue, nameOf } from "../observer/describe.js";
import { documentId, handleOf } from "../observer/handles.js";
import { revealerOf } from "../observer/hovering.js";
import { report } from "../observer/report.js";
import type { Purpose, WireRecordedAction } from "../wire.js";
import { isTickBox, weigh } from "./keys.js";
import { noteInput, scene } from "./pageText.js";
import { spellingsOf } from "./selectorGenerator.js";

const DRAG_PIXELS = 12;
const SCENE_MS = 60;
const SECRET_WORDS =
  /passw|passphrase|passcode|secret|token|api.?key|private.?key|one-time-code|cc-number|cc-csc|\b(?:pin|cvv|cvc|otp)\b/i;

const isOneLine = (field: Element) => field.localName === "input";
const wasPassword = new WeakSet<Node>();
const firstValues = new WeakMap<Element, string | boolean | null>();

/** The input that is under way: its element and targets, as they were before it. */
let pressed: { element: Element; deed: WireRecordedAction; x: number; y: number } | null = null;
let typing: { field: PageElement; value: string | null; deed: WireRecordedAction } | null = null;
let dragged: WireRecordedAction | null | undefined = null;
let lastScene = "";
let sceneTimer: number | null = null;
let sceneCost = 0;

function tellScene() {
  clearTimeout(sceneTimer!);
  sceneTimer = null;
  if (document.readyState === "loading") return;
  flushMutations();
  const started = performance.now();
  const now = scene();
  sceneCost = performance.now() - started;
  const spelled = JSON.stringify(now);
  if (spelled !== lastScene) report({ scene: { ...now, document: documentId } });
  lastScene = spelled;
}

function tellSceneSoon() {
  sceneTimer ??= setTimeout(tellScene, Math.max(SCENE_MS, 5 * sceneCost));
}

function spell(element: Element, ...uses: Purpose[]) {
  tellScene();
  return { handle: handleOf(element), targets: spellingsOf(element, uses), name: nameOf(element) };
}

const tell = (deed: WireRecordedAction) => report({ deed });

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
  return { earlier: firstValues.get(field), inFilledForm: fields.some(cameFilled) };
}

function clickOn(element: Element): WireRecordedAction {
  const state = isCheckable(element) ? checkedState(element) : null;
  if (state !== null && !/^menuitem/.test(roleOf(element))) {
    const on = state !== true || roleOf(element) === "radio";
    return { kind: "toggle", on, ...spell(element, "toggle"), ...beginningOf(element, state) };
  }
  const isMadeForIt = isPressable(element) || (!isControl(element) && looksClickable(element));
  return { kind: "click", needsEffect: !isMadeForIt, ...spell(element, "click") };
}

/** What a press at this point works. A label works its field. */
function workedAt(x: number, y: number) {
  const hit = elementAt(x, y) ?? document.documentElement;
  const control = closest(hit, (at) => isControl(at) || at.control);
  const clickable = closest(hit, looksClickable);
  // Something clickable inside a control, as a chip's cross in a list, is a thing of its own.
  const isInner = control && clickable && !isPressable(control) && contains(control, clickable);
  return control?.control ?? (isInner ? clickable : control) ?? clickable ?? hit;
}

const modifiersOf = (event: KeyboardEvent | MouseEvent) =>
  ["Control", "Alt", "Meta", "Shift"].filter((key) => event.getModifierState(key));

function onPointerDown(event: PointerEvent) {
  const element = workedAt(event.clientX, event.clientY);
  typing = pressed = null;
  const revealer = isControl(element) && revealerOf(element);
  if (revealer) tell({ kind: "hover", ...spell(revealer, "click") });
  // These tell of themselves, by the event that changes them.
  if (isTickBox(element) || isFileInput(element) || element.closest("select")) return;
  if (element.localName === "iframe" || event.button > 2) return;
  const deed: WireRecordedAction = event.button
    ? { kind: "click", needsEffect: true, ...spell(element, "click") }
    : clickOn(element);
  pressed = { element, deed, x: event.clientX, y: event.clientY };
  if (isEditable(element)) beginningOf(element, fieldValue(element));
}

/** Not `click`: a menu that closes on the press or the release takes that event away. */
function onPointerUp(event: PointerEvent) {
  const began = pressed;
  pressed = null;
  if (!began) return;
  const moved = Math.hypot(event.clientX - began.x, event.clientY - began.y) > DRAG_PIXELS;
  const end = workedAt(event.clientX, event.clientY);
  if (!moved || contains(began.element, end)) {
    tell({ ...began.deed, button: event.button, modifiers: modifiersOf(event) });
  } else if (getSelection()!.isCollapsed && !isEditable(began.element)) {
    tellDrag(began.deed, end, true);
  }
}

function tellDrag({ handle, targets }: WireRecordedAction, end: Element, needsEffect: boolean) {
  tell({ kind: "drag", handle, targets, to: spellingsOf(end, ["click"]), needsEffect });
}

function onClick(event: Event) {
  const [element] = event.composedPath();
  if (element instanceof Element && isTickBox(element)) {
    const start = beginningOf(element, !(element as HTMLInputElement).checked);
    tell({
      kind: "toggle",
      on: (element as HTMLInputElement).checked,
      ...spell(element, "toggle"),
      ...start,
    });
  }
}

function beginTyping(field: Element) {
  if (typing?.field === field) return;
  const value = fieldValue(field);
  const deed: WireRecordedAction = {
    kind: "type",
    ...spell(field, "type", "read"),
    ...beginningOf(field, value),
  };
  typing = { field, value, deed };
}

function tellText() {
  const text = fieldValue(typing!.field);
  if (text !== typing!.value) tell({ ...typing!.deed, text, secret: isSecret(typing!.field) });
  typing!.value = text;
}

function onInput(event: InputEvent) {
  const [first] = event.composedPath() as PageElement[];
  const field = isControl(first) ? first : focusedElement();
  if (!field) return;
  if (field.localName === "select") {
    const chosen = [...(field as HTMLSelectElement).selectedOptions].at(-1);
    const start = beginningOf(field, "");
    if (chosen) tell({ kind: "select", option: chosen.label, ...spell(field, "select"), ...start });
  } else if (isFileInput(field)) {
    if (field.files!.length)
      tell({ kind: "upload", file: field.files![0].name, ...spell(field, "upload") });
  } else if (isEditable(field)) {
    if (/^insert(?:LineBreak|Paragraph)$/.test(event.inputType)) tell({ kind: "newline" });
    if (typing?.field !== field) {
      beginTyping(field);
      typing!.value = null; // The change came with no warning, as from autofill or a picker.
    }
    tellText();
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
    if (!event.repeat && !isFileInput(focused)) tell(clickOn(focused));
    return;
  }
  const weight = weigh(event, focused);
  if (!weight) {
    if (isText) beginTyping(focused);
    return;
  }
  const keys = [...modifiersOf(event), event.key === " " ? "Space" : event.key].join("+");
  tellScene();
  const field = isText && event.key !== "Tab" ? spell(focused, "click") : {};
  tell({ kind: "press", keys, needsEffect: weight === "effect", ...field });
  if (isText && (isOneLine(focused) || event.key !== "Enter")) typing = null;
}

const listeners = {
  pointerdown: onPointerDown,
  pointerup: onPointerUp,
  click: onClick,
  dblclick: () => tell({ kind: "double" }),
  dragstart() {
    dragged = pressed?.deed;
  },
  drop(event: DragEvent) {
    if (dragged) tellDrag(dragged, workedAt(event.clientX, event.clientY), false);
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
      tellText();
  },
};

function onEvent(event: Event) {
  if (!event.isTrusted) return;
  noteInput();
  listeners[event.type as keyof typeof listeners](event as never);
}

function onShown() {
  lastScene = "";
  tellScene();
}

/** May be called again: a listener that is already there is not added twice. */
function listen() {
  for (const type of Object.keys(listeners)) addEventListener(type, onEvent, true);
  for (const type of ["DOMContentLoaded", "pageshow", "popstate", "hashchange"])
    addEventListener(type, onShown, true);
  for (const type of ["transitionend", "animationend", "toggle"])
    addEventListener(type, tellSceneSoon, true);
  globalThis.navigation?.addEventListener("currententrychange", tellSceneSoon);
}

onMutation((records) => {
  for (const { attributeName, oldValue, target } of records)
    if (attributeName === "type" && oldValue === "password") wasPassword.add(target);
  tellSceneSoon();
});
listen();
onReopen(listen);
tellSceneSoon();
