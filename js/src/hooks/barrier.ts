// The barrier: what descends from an input that no step asked for may not change stored state.

import { current, currentCause } from "./attribution";
import { now, tell } from "./builtins";

/** After this long, a poll that the input started is the page's own. */
const BARRIER_MS = 3000;
const TASK_MS = 100;

export interface Barrier {
  lenient: boolean;
  /** Timers that start before this time extend it. */
  ends: number;
  lasts: number;
}

const barriers: Record<number, Barrier | undefined> = Object.create(null);

/** A `lenient` barrier gives each request an empty success, and lets storage change. */
export function raiseBarrier(lenient: boolean) {
  const ends = now() + BARRIER_MS;
  barriers[current.action] = { lenient, ends, lasts: ends };
}

export function barrierOf(cause: number) {
  const barrier = barriers[cause];
  return barrier && now() < barrier.lasts ? barrier : null;
}

/** The barrier that the running task is behind, or null. */
export const barrierNow = () => barrierOf(currentCause());

/** A timer that is started in time stays behind it however late it runs, as an "undo" delay does. */
export function extendBarrier(delay: number) {
  const barrier = barrierNow();
  const due = now() + delay + TASK_MS;
  if (barrier && now() < barrier.ends && due > barrier.lasts) barrier.lasts = due;
}

export const holdBack = (what: string) => tell(`held ${what}`);
