// The barrier: what descends from an input that no step asked for may not change stored state.

import { current, currentCause } from "./attribution.js";
import { now, tell } from "./builtins.js";

/** After this long, a poll that the input started is the page's own. */
const BARRIER_MS = 3000;
const TASK_MS = 100;

const barriers = Object.create(null);

/** A `lenient` barrier gives each request an empty success, and lets storage change. */
export function raiseBarrier(lenient) {
  const ends = now() + BARRIER_MS;
  barriers[current.action] = { lenient, ends, lasts: ends };
}

export function barrierOf(cause) {
  const barrier = barriers[cause];
  return barrier && now() < barrier.lasts ? barrier : null;
}

/** The barrier that the running task is behind, or null. */
export const barrierNow = () => barrierOf(currentCause());

/** A timer that is started in time stays behind it however late it runs, as an "undo" delay does. */
export function outlast(delay) {
  const barrier = barrierNow();
  const due = now() + delay + TASK_MS;
  if (barrier && now() < barrier.ends && due > barrier.lasts) barrier.lasts = due;
}

export const holdBack = (what) => tell(`held ${what}`);
