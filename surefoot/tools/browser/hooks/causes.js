// Whose doing the running task is: an action's, or the page's own.
import { now, tell, unbound } from "./builtins.js";

// A cause is the number of the action that a task descends from, or one of these.
export const UNKNOWN = 0;
export const HOVER = -1;
export const OWN = -2;

export const CHANGED = "the page changed";

export const current = {
  action: 0,
  actedAt: Number.NEGATIVE_INFINITY,
  cause: UNKNOWN,
  everyEventCounts: false,
  /** A press that no known listener takes. Anything done while it is dispatched proves one. */
  unheardPress: null,
  told: Object.create(null),
};

export function beginAction(action) {
  current.action = action;
  current.actedAt = now();
  current.cause = UNKNOWN;
  current.everyEventCounts = false;
  current.unheardPress = null;
  current.told = Object.create(null);
}

// A cause lasts through the microtasks of its task, which only a later task can outlive.
const post = unbound(MessagePort.prototype.postMessage);
const expiry = new MessageChannel();
let expiring = 0;
expiry.port1.onmessage = () => {
  if (--expiring === 0) current.cause = UNKNOWN;
};

export function enter(cause) {
  current.cause = cause;
  expiring++;
  post(expiry.port2, 0);
}

export function heard() {
  enter(current.action);
  if (!current.told.heard) tell("heard");
  current.told.heard = true;
}

export function currentCause() {
  if (current.unheardPress?.eventPhase) heard();
  return current.cause;
}

export function reacted(how) {
  if (current.action === 0 || currentCause() !== current.action || current.told[how]) return;
  current.told[how] = true;
  tell(`reacted ${how}`);
}
