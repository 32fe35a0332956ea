// Samples the queries of a scenario's rules at every change and frame, and reports what differs.
// It runs in a world of its own, and only when there are rules.

import { exposeCalls } from "../dom/calls";
import { flushMutations, onMutation } from "../dom/tree";
import { describeFor } from "../observer/describe";
import { find, type Match } from "../observer/finding";
import { documentId } from "../observer/handles";
import { isLoading } from "../observer/loading";
import { SAMPLE_EVENT } from "../snapshots/format";
import type { TimelineAnswer, TimelineArgs, TimelineState, WireQuery } from "../wire";

declare global {
  /** The binding that takes a sample to Python. */
  function surefootSample(json: string): void;
  var watchRules: typeof watch;
}

const FRAME_MS = 16;
const POLL_MS = 40; // A frame that is out of view is never drawn.
const LONGEST_REST_MS = 40;

function answer(query: WireQuery): TimelineAnswer {
  let matches: Match[];
  try {
    matches = find(query);
  } catch (error) {
    if ((error as Error).name !== "SyntaxError") throw error;
    return { count: 0, incompleteBecause: "its CSS selector is not valid" };
  }
  if (query.use === "see") return { count: Math.min(matches.length, 1) };
  if (query.use === "count" || matches.length !== 1) return { count: matches.length };
  // Where it is does not matter to a rule, and would make every move a change.
  return { count: 1, element: { ...describeFor(matches[0].element, query), box: [0, 0, 0, 0] } };
}

function isOnShow(view: Window = window): boolean {
  const frame = view.frameElement;
  if (!frame) return true;
  const shows = frame.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return shows && view.innerWidth > 1 && view.innerHeight > 1 && isOnShow(view.parent);
}

function read({ queries, withTitle }: TimelineArgs) {
  const isTop = window === top;
  const onShow = !!document.documentElement && isOnShow();
  return JSON.stringify({
    document: documentId,
    isTop,
    url: isTop ? location.href : null,
    title: isTop && withTitle ? document.title : null,
    loading: isLoading(),
    found: queries.map((query) => (onShow ? answer(query) : { count: 0 })),
  } satisfies TimelineState);
}

function watch(wanted: TimelineArgs) {
  let reported: string | null = null;
  let held: { state: string; at: number } | null = null;
  let restUntil = 0;
  let isSampling = false;
  let isStopped = false;

  const send = () => {
    if (held && held.state !== reported) {
      reported = held.state;
      globalThis.surefootSample(
        `{"at":${(performance.timeOrigin + held.at) / 1000},"state":${reported}}`,
      );
    }
    held = null;
  };

  // A state counts if a frame finds it, or if it lasts as long as one. Others were never on screen.
  const sample = (isFinal: boolean, force = false) => {
    const at = performance.now();
    if (isStopped || isSampling || (at < restUntil && !force)) return;
    isSampling = true;
    try {
      flushMutations();
      const state = read(wanted);
      if (held && held.state !== state && at - held.at >= FRAME_MS) send();
      if (held?.state !== state) {
        held = { state, at };
        const detail = (performance.timeOrigin + at) / 1000;
        if (state !== reported)
          performance.dispatchEvent(new CustomEvent(SAMPLE_EVENT, { detail }));
      }
      if (isFinal) send();
    } finally {
      isSampling = false;
      const cost = performance.now() - at;
      restUntil = cost < 2 ? 0 : at + cost + Math.min(2 * cost, LONGEST_REST_MS);
    }
  };

  const everyFrame = () => {
    if (!isStopped) requestAnimationFrame(everyFrame);
    sample(true);
  };
  onMutation(() => sample(false));
  requestAnimationFrame(everyFrame);
  const poll = setInterval(() => sample(true), POLL_MS);
  addEventListener("pagehide", send);
  exposeCalls({
    sampleNow: () => sample(true, true),
    stopWatching() {
      isStopped = true;
      clearInterval(poll);
    },
  });
}

globalThis.watchRules = watch;
