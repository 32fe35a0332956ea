// The cause that each event starts. An input that no listener hears has no effect, whatever else
// the page does meanwhile.

import {
  CHANGED,
  current,
  currentCause,
  enter,
  enterDuring,
  HOVER,
  heard,
  UNKNOWN,
} from "./attribution";
import { barrierNow, barrierOf } from "./barrier";
import {
  CustomEvent,
  dispatch,
  FocusEvent,
  listen,
  now,
  tell,
  unbound,
  weakGet,
  weakSet,
} from "./builtins";
import { isPartlyHidden, KEYS, nearestListener, PRESSES } from "./listeners";
import { onOwnMessage } from "./messages";
import { onSubmit } from "./requests";
import { onEditQuestion } from "./values";

const matches = unbound(Element.prototype.matches);
const ACTS_BY_ITSELF =
  "a[href], area, summary, label, input, select, option, textarea, video, audio, form button, " +
  "[form], [popovertarget], [commandfor], [contenteditable], [draggable=true]";

function actsByItself(event: Event) {
  const path = event.composedPath() as Node[];
  for (let at = 0; at < path.length; at++) {
    if (path[at].nodeType === 1 && matches(path[at], ACTS_BY_ITSELF)) return true;
  }
  return false;
}

const hasListener = (event: Event) => isPartlyHidden(event) || nearestListener(event, [event.type]);

let lastPress = "";
/** The last press behind a barrier. Its path holds the overlay. */
let closing = { action: 0, path: [] as (EventTarget | null)[] };

/** A frame may call straight into a parent of the same origin. */
function tellParents() {
  for (
    let frame = frameElement;
    frame;
    frame = (frame.ownerDocument.defaultView as Window).frameElement
  ) {
    const { performance } = frame.ownerDocument.defaultView as Window;
    dispatch(performance, new CustomEvent("surefoot:ask", { detail: "hear" }));
  }
}

function onPress(event: Event) {
  if (!event.isTrusted) return;
  lastPress = event.type;
  if (barrierOf(current.action)) {
    closing = { action: current.action, path: event.composedPath() };
    tellParents();
  }
  if (current.everyEventCounts || actsByItself(event) || hasListener(event)) heard();
  else {
    current.unheardPress = event;
    enter(UNKNOWN);
  }
}

function onHover(event: Event) {
  if (!event.isTrusted) return;
  // The browser moves the focus right after the mouse goes down. Any other move is a script's.
  const isScripts = current.told[CHANGED] || lastPress !== "mousedown";
  const movedByScript =
    current.cause === current.action && isScripts && event instanceof FocusEvent;
  if (barrierNow() && event.type !== "pointermove") onHoverBehindBarrier(event);
  else if (current.everyEventCounts) heard();
  else if (!movedByScript) enter(HOVER);
}

/** What a step's field does on losing the focus is that step's work. The rest stays behind it. */
function onHoverBehindBarrier(event: Event) {
  const [target] = event.composedPath() as Node[];
  if (event.type !== "focus" && target.nodeType === 1 && matches(target, ":read-write"))
    enterDuring(event, HOVER);
}

/** The browser tells in a later task that an overlay has faded or closed, and a page may write then. */
function onClosed(event: Event) {
  const isOverlay = closing.action === current.action || closing.path.includes(event.target);
  if (event.isTrusted && isOverlay && barrierOf(closing.action)) enter(closing.action);
}

/** A text field reports its change on losing the focus. That is the earlier step's doing. */
function onChange(event: Event) {
  const { type, localName } = event.composedPath()[0] as HTMLInputElement;
  const isText = localName === "textarea" || (type !== "checkbox" && type !== "radio");
  if (isText && localName !== "select") onHover(event);
}

/** A message from another frame is the action's doing, unless that frame sends them all the time. */
const lastMessages = new WeakMap<object, { at: number; action: number; isRecurring: boolean }>();
function onMessage(event: MessageEvent) {
  const { source } = event;
  if (!source || source === window) return onOwnMessage(event);
  const { action, actedAt } = current;
  const earlier = weakGet(lastMessages, source);
  const at = now();
  const continues =
    earlier && at - earlier.at < 2000 && (earlier.isRecurring || earlier.action !== action);
  weakSet(lastMessages, source, { at, action, isRecurring: !!continues });
  if (!continues && at - actedAt < 1000) enter(action);
}

/** A page may refresh itself after a press that nothing heard. */
function onNavigate({ userInitiated, destination }: NavigateEvent) {
  if (!current.unheardPress || userInitiated || destination.sameDocument) return;
  if (currentCause() !== HOVER && !current.told.heard) tell("unprompted");
}
if (window.navigation && window === top) listen(window.navigation, "navigate", onNavigate);

/** A listener that may be hidden is taken to be the worst case. */
function onListenersQuestion(event: Event) {
  if (isPartlyHidden(event)) return tell("listeners near false");
  const nearest = nearestListener(event, KEYS);
  const keys = nearest ? ((nearest as Node).nodeType === 1 ? "near" : "far") : "none";
  tell(`listeners ${keys} ${nearestListener(event, ["input"]) === event.composedPath()[0]}`);
}

export function listenToInput() {
  const add = <Heard extends Event>(types: string[], listener: (event: Heard) => void) => {
    for (let at = 0; at < types.length; at++) listen(window, types[at], listener, true);
  };
  add(PRESSES, onPress);
  add(KEYS, onPress);
  add(["beforeinput", "dragstart", "drop"], onPress);
  add(["pointerover", "pointerout", "pointermove", "blur", "focus"], onHover);
  add(["focusout"], (event) => barrierNow() && onHover(event));
  add(["change"], onChange);
  add(["message"], onMessage);
  add(["transitionend", "animationend", "cancel", "close", "toggle"], onClosed);
  add(["hashchange", "popstate"], onClosed);
  add(["submit"], onSubmit);
  add(["surefoot:edit"], onEditQuestion);
  add(["surefoot:listeners"], onListenersQuestion);
}
listenToInput();
