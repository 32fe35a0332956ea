// The calls that Python makes. Each takes and returns plain JSON.

import { exposeCalls } from "../dom/calls";
import { ask } from "../dom/hookMessages";
import { withReadCache } from "../dom/readCache";
import { shownText } from "../dom/text";
import { adoptRoot, flushMutations, focusedElement } from "../dom/tree";
import type {
  ActionabilityArgs,
  ArmArgs,
  ArmResult,
  DisarmArgs,
  DropSpotArgs,
  FramePointArgs,
  FramePosition,
  LookArgs,
  LookResult,
  OverlayContent,
  PrefetchResult,
  ScrollToFindArgs,
  WireActionability,
  WireFrame,
  WireMatches,
  WireQuery,
} from "../wire";
import { type CheckOptions, reach, reachThrough, viewportOf } from "./actionability";
import { clickableBox, describe } from "./describe";
import { chooseOption, prepareText, valueFormatOf } from "./editing";
import {
  beginAction,
  effectsOf,
  heardElsewhere,
  isSettling,
  startedTimer,
  stillness,
  wakeOnChange,
} from "./effects";
import { find, type Match, queryForFrame, shownFrames } from "./finding";
import { holdStill, letGo } from "./freezeAnimations";
import { documentId, elementOf, handleOf } from "./handles";
import {
  arm,
  confirmed,
  describeHitAt,
  disarm,
  hasChanged,
  rememberReading,
  rememberTarget,
  wasPointedAt,
} from "./hitTargetGuard";
import { spotsOn } from "./hitTest";
import { offers } from "./listElements";
import { after, isLoading, waitWhile } from "./loading";
import { maskSecrets } from "./maskSecrets";
import { changedBy, noteInput } from "./origins";
import { controlsIn } from "./overlays";
import { placeOf } from "./regions";
import { report } from "./report";
import { explore } from "./scrollSearch";
import { surveyCalls } from "./survey";

interface Answer {
  matches: Match[];
  reply: WireMatches;
}

const MOST_DESCRIBED = 5;
const LONGEST_PAUSE_MS = 250;
const LONGEST_SETTLING_MS = 40;

let lookedFor = 0;

/** A look at a page that is still arriving slows it down, and is soon out of date. */
function loadingPause({ aim, isTop }: Pick<LookArgs, "aim" | "isTop">) {
  if (!(isTop ? isLoading() : document.readyState === "loading")) return null;
  const pause = aim ? LONGEST_PAUSE_MS : Math.min(10 * lookedFor, LONGEST_PAUSE_MS);
  return pause ? after(isTop ? "load" : "DOMContentLoaded", pause) : null;
}

function answer(probe: WireQuery | null, pickNth: boolean): Answer {
  if (!probe) return { matches: [], reply: { count: 0, elements: [] } };
  let matches: Match[];
  try {
    matches = find(probe, pickNth);
  } catch (error) {
    if ((error as Error).name !== "SyntaxError") throw error;
    return {
      matches: [],
      reply: { count: 0, elements: [], incompleteBecause: "its CSS selector is not valid" },
    };
  }
  const most = pickNth ? MOST_DESCRIBED : Math.max(MOST_DESCRIBED, probe.target.nth ?? 0);
  const isListed = matches.length > 1 && probe.use !== "see" && probe.use !== "count";
  const elements = matches.slice(0, most).map(({ element }) => {
    if (probe.handle) rememberReading(element);
    return {
      ...describe(element, probe.use),
      place: isListed ? placeOf(element) : null,
      changedBy: probe.handle || probe.use === "see" ? changedBy(element) : null,
      ...valueFormatOf(element),
    };
  });
  const { rank, isPinned } = matches[0] ?? {};
  return { matches, reply: { count: matches.length, rank, isPinned, elements } };
}

function describeFrames(frames: Element[], probes: (WireQuery | null)[]): WireFrame[] {
  return frames.map((frame) => ({
    handle: handleOf(frame),
    ...viewportOf(frame),
    probes: probes.map((probe) => probe && queryForFrame(probe, frame)),
  }));
}

async function checkTarget(
  element: Element,
  probe: WireQuery,
  how: Omit<CheckOptions, "use" | "at">,
) {
  const outcome = await reach(element, { use: probe.use, at: probe.target.at, ...how });
  rememberTarget(element, probe, outcome.point);
  return { ...outcome, box: clickableBox(element) };
}

/** The next step's look, if the page is at rest and its target can be acted on as it stands. */
async function lookAhead(probes: WireQuery[]): Promise<PrefetchResult | null> {
  if (isLoading() || startedTimer()) return null;
  const answers = withReadCache(() => probes.map((probe) => answer(probe, true)));
  const [{ matches }] = answers;
  if (matches.length !== 1) return null;
  const reached = await checkTarget(matches[0].element, probes[0], { option: null, inPlace: true });
  return reached.point ? { found: answers.map(({ reply }) => reply), reached } : null;
}

const calls = {
  async look({ probes, aim, ahead, action, heard, isTop }: LookArgs): Promise<LookResult> {
    if (heard) heardElsewhere(action);
    disarm();
    await loadingPause({ aim, isTop });
    if (aim && isSettling()) await waitWhile(isSettling, LONGEST_SETTLING_MS);
    const began = performance.now();
    flushMutations();
    wakeOnChange();
    const frames = shownFrames();
    const isWholePage = isTop && frames.length === 0;
    const answersTo = (some: (WireQuery | null)[]) =>
      withReadCache(() => some.map((probe) => answer(probe, isWholePage)));
    let answers = answersTo(probes);
    lookedFor = performance.now() - began;
    let reached = null;
    if (aim && isWholePage && answers[0].matches.length === 1) {
      reached = await checkTarget(answers[0].matches[0].element, probes[0]!, aim);
      // Frames have passed, and what was read before them may no longer hold.
      if (aim.steady) answers = [answers[0], ...answersTo(probes.slice(1))];
    }
    // A check whose probes match nothing is likely to be made again.
    const mayEnd = isWholePage && answers.every(({ matches }) => matches.length);
    return {
      ahead: ahead.length && mayEnd ? await lookAhead(ahead) : null,
      document: documentId,
      url: location.href,
      title: document.title,
      parsing: document.readyState === "loading",
      loading: isLoading(),
      seconds: lookedFor / 1000,
      found: answers.map(({ reply }) => reply),
      reached,
      frames: describeFrames(frames, probes),
      effects: effectsOf(action),
    };
  },

  reach({
    handle,
    probe,
    ...aim
  }: ActionabilityArgs): WireActionability | Promise<WireActionability> {
    const element = elementOf(handle);
    return element ? checkTarget(element, probe, aim) : { blockedBy: "was replaced" };
  },

  reachThrough({ handle, point }: FramePointArgs): WireActionability & Partial<FramePosition> {
    const frame = elementOf(handle);
    return frame
      ? { ...reachThrough(frame, point), ...viewportOf(frame) }
      : { blockedBy: "was replaced" };
  },

  asCover: (): OverlayContent => ({
    document: documentId,
    text: document.body ? shownText(document.body, 400) : "",
    controls: document.body ? controlsIn(document.body) : [],
  }),

  /** Start counting effects and guard the input. For text and options, also do the page's part. */
  arm({
    action,
    kind,
    ends,
    handle,
    unchanged,
    text,
    otherWay,
    option,
    barrier,
  }: ArmArgs): ArmResult {
    const isHere = handle?.startsWith(`${documentId}:`);
    const known = isHere ? elementOf(handle!, { orRemoved: true }) : null;
    const element = known && confirmed(known);
    beginAction(action, kind === "text" || kind === "option" ? element : null);
    noteInput({ action, kind, barrier, element: kind === "key" ? focusedElement() : element });
    if (barrier) ask(barrier);
    const fields = unchanged.map((field) => elementOf(field)).filter(Boolean);
    if (isHere && !element) return { problem: "the target changed just before the input" };
    if (fields.some(hasChanged)) return { problem: "a field changed just before the input" };
    let prepared: ArmResult = {};
    // A value that is set by script can leave the page before this call has answered.
    const onSet = () => report({ receipt: { action, delivery: "reached", final: true } });
    if (element && kind === "text") prepared = prepareText(element, text!, otherWay, onSet);
    if (element && kind === "option") prepared = chooseOption(element, option!, onSet);
    if (!prepared.problem && !prepared.locked)
      arm({ action, kind, ends, element, unchanged: fields });
    return prepared;
  },

  /** Also serves as a barrier: every report of the input has been sent when this answers. */
  disarm({ point }: DisarmArgs) {
    disarm();
    return point ? describeHitAt(point) : null;
  },

  explore: ({ probe, action, milliseconds }: ScrollToFindArgs) =>
    explore(probe, action, milliseconds),
  /** Where to let go of a drag. Null if the place was given as a point. */
  dropSpot({ handle }: DropSpotArgs) {
    const element = elementOf(handle);
    if (!element || wasPointedAt(element)) return null;
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    return spotsOn(element).next().value;
  },

  holdStill,
  letGo,
  offers: () => withReadCache(offers),
  stillness,
  ...surveyCalls,
};

exposeCalls(calls, { adoptRoot, elementOf, maskSecrets });
