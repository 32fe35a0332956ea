// What caused the running task: an action, or the page itself.
import type { Reaction } from "../wire";
import { now, tell, unbound } from "./builtins";

// A cause is the number of the action that a task descends from, or one of these.
export const UNKNOWN = 0;
export const HOVER = -1;
export const OWN = -2;

export const CHANGED = "the page changed";

export const current = {
  action: 0,
  actedAt: Number.NEGATIVE_INFINITY,
  /** When an event of the action last came. */
  heardAt: 0,
  cause: UNKNOWN,
  everyEventCounts: false,
  /** A press that no known listener takes. Anything done while it is dispatched proves one. */
  unheardPress: null as Event | null,
  /** An event with a cause of its own, and the cause of the task that goes on after it. */
  nested: null as { event: Event; outer: number } | null,
  told: Object.create(null) as Record<string, boolean>,
};

export function beginAction(action: number) {
  current.action = action;
  current.actedAt = now();
  current.cause = UNKNOWN;
  current.everyEventCounts = false;
  current.unheardPress = current.nested = null;
  current.told = Object.create(null);
}

// A cause lasts through the microtasks of its task, which only a later task can outlive.
const post = unbound(MessagePort.prototype.postMessage);
const expiry = new MessageChannel();
let expiring = 0;
expiry.port1.onmessage = () => {
  if (--expiring) return;
  current.cause = UNKNOWN;
  current.nested = null;
};

export function enter(cause: number) {
  current.cause = cause;
  current.nested = null;
  expiring++;
  post(expiry.port2, 0);
}

export function enterDuring(event: Event, cause: number) {
  const outer = currentCause();
  enter(cause);
  current.nested = { event, outer };
}

/** Gives a function that puts a later task under the cause of this one. */
export function captureCause() {
  const { action } = current;
  const cause = currentCause();
  // Whatever it is, it cannot descend from an action that came after it.
  return () => enter(cause === UNKNOWN && action !== current.action ? OWN : cause);
}

const then = unbound(Promise.prototype.then);

export function withCause(promise: Promise<unknown>) {
  const resume = captureCause();
  const settled = (value: unknown) => {
    resume();
    return value;
  };
  return then(promise, settled, (error) => {
    throw settled(error);
  });
}

export function heard() {
  current.heardAt = now();
  enter(current.action);
  if (!current.told.heard) tell("heard");
  current.told.heard = true;
}

export function currentCause() {
  if (current.nested && !current.nested.event.eventPhase) enter(current.nested.outer);
  if (current.unheardPress?.eventPhase && !current.nested) heard();
  return current.cause;
}

/** A `confined` reaction touches only the focus, the view or the text of the focused field. */
export function reacted(how: Reaction, { confined = false } = {}) {
  if (current.action === 0 || currentCause() !== current.action) return;
  if (!confined && !current.told.spread) tell("spread");
  current.told.spread ||= !confined;
  if (!current.told[how]) tell(`reacted ${how}`);
  current.told[how] = true;
}
