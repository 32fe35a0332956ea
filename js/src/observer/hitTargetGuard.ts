// Sees where real input lands, and stops an event that is about to reach the wrong element.

import { ask } from "../dom/hookMessages";
import { isControl, roleOf } from "../dom/roles";
import { shownText } from "../dom/text";
import {
  closest,
  contains,
  elementAt,
  flushMutations,
  focusedElement,
  onMutation,
  onReopen,
} from "../dom/tree";
import type { Root } from "../dom/types";
import type { ArmArgs, WireInputResult, WirePoint, WireQuery } from "../wire";
import { checkedState, fieldValue, labelOf, nameOf } from "./describe";
import { pressWasStopped, targetMoved } from "./effects";
import { find } from "./finding";
import { belongsTo, cameBetween } from "./hitTest";
import { report } from "./report";

const DOWN = ["pointerdown", "mousedown"];
const UP = ["pointerup", "mouseup"];
const CLICKS = ["click", "dblclick", "auxclick", "contextmenu"];
const TOUCHES = ["touchstart", "touchend"];
const KEYS = ["keydown", "keypress", "keyup", "beforeinput"];

// A person at a headed browser must not stay locked out by a run that has died.
const LONGEST_MS = 30000;

/** What a look found for an action. `changes` counts the mutations until then. */
interface FoundTarget {
  query: WireQuery;
  changes: number;
  hit: Element | null | undefined;
  /** The look may then have chosen a handle beside it, or the row behind it. */
  isDragged?: boolean;
}

/** The input that is about to be sent. */
interface ExpectedInput extends Pick<ArmArgs, "action" | "kind" | "ends"> {
  element: Element | null;
  /** Fields that must still hold what they held at the look. */
  unchanged: Element[];
}

interface Armed extends ExpectedInput {
  until: number;
  delivery?: Delivery;
  stopping?: boolean;
  captured?: boolean;
  touchStart?: Event;
}

type Delivery = WireInputResult["delivery"];
type Details = Omit<WireInputResult, "action" | "delivery">;

const foundTargets = new WeakMap<Element, FoundTarget>();
const readings = new WeakMap<Element, string>();
let changes = 0;
onMutation(() => changes++);
let armed: Armed | null = null;

/** Keep what a look found, so that the element's identity can be confirmed at the press. */
export function rememberTarget(
  element: Element,
  query: WireQuery,
  point?: WirePoint,
  isDragged = false,
) {
  foundTargets.set(element, { query, changes, hit: point && elementAt(...point), isDragged });
}

export const wasPointedAt = (element: Element) => !!foundTargets.get(element)?.query.target.at;

const readingOf = (element: Element) => `${checkedState(element)} ${fieldValue(element)}`;
export const rememberReading = (element: Element) => readings.set(element, readingOf(element));
export const hasChanged = (element: Element) =>
  readings.has(element) && readings.get(element) !== readingOf(element);

function inWords(element: Element) {
  const thing = closest(element, isControl) ?? element;
  const isWholePage = thing === document.body || thing === document.documentElement;
  const name = isWholePage ? "" : nameOf(thing) || shownText(thing, 300);
  const role = roleOf(thing) || thing.localName;
  return name ? `${role} "${name.length > 80 ? `${name.slice(0, 79)}…` : name}"` : labelOf(thing);
}

/** The target now. A page may have replaced it by a twin, or reused its row for another. */
export function confirmed(element: Element) {
  const found = foundTargets.get(element);
  flushMutations();
  if (!found || found.changes === changes || found.query.target.at)
    return element.isConnected ? element : null;
  const matches = find(found.query).map((match) => match.element);
  const target = matches.includes(element)
    ? element
    : matches.length === 1 && !element.isConnected
      ? matches[0]
      : null;
  if (target) foundTargets.set(target, { ...found, changes });
  return target;
}

function reportDelivery(delivery: Delivery, more: Details = {}) {
  armed!.delivery = delivery;
  report({ inputResult: { action: armed!.action, delivery, ...more } });
}

function stop(event: Event, delivery?: Delivery, more?: Details) {
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!armed!.stopping) reportDelivery(delivery!, { ...more, final: true });
  if (delivery === "stopped" && armed!.kind === "pointer") pressWasStopped();
  if (delivery === "pressed") targetMoved();
  armed!.stopping = true;
}

function isOnTarget(hit: Element) {
  const found = foundTargets.get(armed!.element!);
  return (
    belongsTo(hit, armed!.element!, found?.query.use) ||
    (hit === found?.hit && (found.isDragged || contains(armed!.element!, hit)))
  );
}

function onPointer(event: Event, hit: Element) {
  if (!armed) return;
  if (event.type === "pointerdown") {
    const target = armed.element && confirmed(armed.element);
    armed.element = target ?? armed.element;
    if (!target || !isOnTarget(hit) || cameBetween(hit, foundTargets.get(target)?.hit, target)) {
      const isReused = !target && armed.element && contains(armed.element, hit);
      return stop(event, armed.delivery ?? "stopped", {
        interceptedBy: inWords(hit) + (isReused ? ", no longer the one meant" : ""),
      });
    }
    if (armed.unchanged.some(hasChanged))
      return stop(event, "stopped", { problem: "a field changed just before the click" });
    // The hooks cannot see the listeners in a closed root that the HTML itself declares.
    if (closest(hit, (element) => (element.getRootNode() as Root).mode === "closed"))
      ask("count-all");
    return reportDelivery(armed.ends === "pointerdown" ? "reached" : "pressed");
  }
  if (armed.ends === "pointerdown") return;
  if (!isOnTarget(hit)) {
    armed.element = confirmed(armed.element!) ?? armed.element;
    const isAround = contains(hit, armed.element!) || !closest(hit, isControl);
    // With pointer capture, a click goes to the ancestor that took it, and works as meant.
    const isCaptured = contains(hit, armed.element!) && armed.captured;
    if (!isOnTarget(hit) && !isCaptured)
      return stop(event, "pressed", isAround ? {} : { interceptedBy: inWords(hit) });
  }
  if (event.type === armed.ends) {
    reportDelivery("reached", { final: true });
    armed = null;
  }
}

/** A page that cancels a touch has taken the tap itself, and gets no click. */
function onTouch(event: Event) {
  const tap = armed!;
  if (event.type === "touchstart") tap.touchStart = event;
  else
    setTimeout(() => {
      const isTaken = event.defaultPrevented || tap.touchStart?.defaultPrevented;
      if (armed !== tap || tap.delivery !== "pressed" || !isTaken) return;
      reportDelivery("reached", { final: true });
      armed = null;
    });
}

function onKey(event: Event) {
  if (!armed) return;
  const hit = focusedElement()!;
  if (armed.element && !armed.element.isConnected)
    armed.element = confirmed(armed.element) ?? armed.element;
  if (armed.kind === "text" && !(armed.element && contains(armed.element, hit))) {
    if (event.type !== "keyup")
      stop(event, armed.delivery ? "reached" : "stopped", { interceptedBy: inWords(hit) });
  } else if (!armed.delivery) reportDelivery("reached");
}

function onEvent(event: Event) {
  if (!armed || !event.isTrusted) return;
  if (performance.now() > armed.until) return disarm();
  if (event.type === "gotpointercapture") armed.captured = true;
  const isKey = KEYS.includes(event.type);
  const isMove = event.type === "pointermove";
  if (armed.stopping && !isMove) return stop(event);
  if (isKey) return armed.kind === "text" || armed.kind === "key" ? onKey(event) : undefined;
  if (armed.kind !== (isMove ? "hover" : "pointer")) return;
  if (TOUCHES.includes(event.type)) return onTouch(event);
  if (!(isMove || event.type === "pointerdown" || CLICKS.includes(event.type))) return;
  const first = event.composedPath()[0] as Element;
  const deep = elementAt((event as MouseEvent).clientX, (event as MouseEvent).clientY);
  const hit = deep && contains(first, deep) && !CLICKS.includes(event.type) ? deep : first;
  if (!isMove) return onPointer(event, isShadowed(first, deep) ? deep : hit);
  if (armed.element && isOnTarget(hit)) reportDelivery("reached", { final: true });
}

/** From the window, an event inside a closed root seems to be on the root's host. */
const isShadowed = (first: Element, deep: Element | null): deep is Element =>
  !!deep && deep.getRootNode() !== first.getRootNode() && contains(first, deep);

function listenForInput() {
  for (const type of [...DOWN, ...UP, ...CLICKS, ...KEYS, "pointermove", "gotpointercapture"]) {
    addEventListener(type, onEvent, true);
  }
  // Unless it is passive, a listener for touches makes scrolling wait for the page.
  for (const type of navigator.maxTouchPoints ? TOUCHES : [])
    addEventListener(type, onEvent, { capture: true, passive: false });
}
listenForInput();
onReopen(listenForInput);

/** `element` is null in every frame but the target's: there, any press is a wrong one. */
export function arm({ action, kind, ends, element, unchanged }: ExpectedInput) {
  armed = { action, kind, ends, element, unchanged, until: performance.now() + LONGEST_MS };
  if (kind !== "pointer" || ends === "pointerdown") ask("count-all");
}

export function disarm() {
  armed = null;
}

/** What got an input that this document never saw. */
export function describeHitAt([x, y]: WirePoint) {
  const hit = elementAt(x, y);
  return hit && inWords(hit);
}
