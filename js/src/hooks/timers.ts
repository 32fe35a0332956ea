// A timer carries the cause of the task that started it.

import { current, currentCause, enter, HOVER, OWN, reacted, UNKNOWN } from "./attribution";
import { barrierOf, extendBarrier } from "./barrier";
import { apply, now, wrap } from "./builtins";

const SHORT_MS = 1500;
const DEBOUNCE_MS = 1000;
const FOCUS_MS = 50;

interface Timeout {
  cause: number;
  delay: number;
  due: number;
  isInterval: boolean;
}

/** Timeouts, and intervals until they first run. */
const timeouts: Record<string, Timeout> = Object.create(null);
/** For each interval, the action during which it last ran or was started. */
const intervals: Record<string, number> = Object.create(null);

function countTimeouts(fits: (timeout: Timeout) => boolean) {
  let count = 0;
  for (const id in timeouts) if (fits(timeouts[id])) count++;
  return count;
}

const isShort = ({ delay, isInterval }: Timeout) => !isInterval && delay <= SHORT_MS;

export const shortTimers = () => countTimeouts(isShort);

/** A page may place the caret a moment after a field has taken the focus. */
export const focusTimers = () =>
  countTimeouts((timer) => timer.cause === HOVER && isShort(timer) && timer.delay <= FOCUS_MS);

/** Those by which a field may hand on what was typed. A chain of them counts only at first. */
export const debounceTimers = () =>
  countTimeouts(
    ({ cause, delay, due }) =>
      cause === current.action && delay <= DEBOUNCE_MS && due <= current.heardAt + SHORT_MS,
  );

export function hasTimers() {
  for (const _ in intervals) return true;
  return countTimeouts(() => true) > 0;
}

/** Those that the last action started, with at most this delay, and that have yet to run. */
export const actionsTimers = (longest: number) =>
  countTimeouts(
    ({ cause, delay, isInterval }) =>
      cause > 0 && cause === current.action && !isInterval && delay <= longest,
  );

/** One that has not run since the last action may yet act on what a handler left for it. */
export function hasIntervalToRun() {
  for (const id in intervals) if (intervals[id] !== current.action) return true;
  return false;
}

const STARTERS = ["setTimeout", "setInterval", "requestAnimationFrame", "requestIdleCallback"];
for (const name of [...STARTERS, "postTask"]) {
  const repeats = name === "setInterval";
  wrap(
    name === "postTask" ? window.Scheduler?.prototype : window,
    name,
    (method: () => number, self, rest: [string | (() => unknown), number]) => {
      reacted("a timer started");
      const callback = rest[0];
      if (typeof callback !== "function") return apply(method, self, rest);
      const cause = currentCause() === UNKNOWN ? OWN : current.cause;
      if (name === "setTimeout") extendBarrier(Number(rest[1]) || 0);
      const isTimed = repeats || name === "setTimeout";
      const delay = isTimed ? Number(rest[1]) || 0 : 0;
      rest[0] = function (this: unknown, ...given: unknown[]) {
        if (isTimed) delete timeouts[id];
        if (repeats) intervals[id] = current.action;
        enter(repeats && cause !== current.action && !barrierOf(cause) ? OWN : cause);
        return apply(callback, this, given);
      };
      const id = apply(method, self, rest);
      if (isTimed) timeouts[id] = { cause, delay, due: now() + delay, isInterval: repeats };
      if (repeats) intervals[id] = current.action;
      return id;
    },
  );
}

for (const name of ["clearTimeout", "clearInterval"]) {
  wrap(window, name, (method, self, rest: [number]) => {
    delete timeouts[rest[0]];
    delete intervals[rest[0]];
    return apply(method, self, rest);
  });
}
