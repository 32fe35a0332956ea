// A timer carries the cause of the task that started it.

import { current, currentCause, enter, OWN, reacted, UNKNOWN } from "./attribution";
import { barrierOf, extendBarrier } from "./barrier";
import { apply, wrap } from "./builtins";

const SHORT_MS = 1500;

interface Timeout {
  cause: number;
  delay: number;
}

const timeouts: Record<string, Timeout> = Object.create(null);
/** For each interval, the action during which it last ran or was started. */
const intervals: Record<string, number> = Object.create(null);

function countTimeouts(fits: (timeout: Timeout) => boolean) {
  let count = 0;
  for (const id in timeouts) if (fits(timeouts[id])) count++;
  return count;
}

export const shortTimers = () => countTimeouts(() => true);

/** Those that the last action started, with at most this delay, and that have yet to run. */
export const actionsTimers = (longest: number) =>
  countTimeouts(({ cause, delay }) => cause > 0 && cause === current.action && delay <= longest);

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
      const isShort = name === "setTimeout" && !(rest[1] > SHORT_MS);
      rest[0] = function (this: unknown, ...given: unknown[]) {
        if (isShort) delete timeouts[id];
        if (repeats) intervals[id] = current.action;
        enter(repeats && cause !== current.action && !barrierOf(cause) ? OWN : cause);
        return apply(callback, this, given);
      };
      const id = apply(method, self, rest);
      if (isShort) timeouts[id] = { cause, delay: Number(rest[1]) || 0 };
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
