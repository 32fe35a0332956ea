// The calls that Python makes. Each takes and returns plain JSON.

import { exposeCalls } from "../dom/calls";
import { ask } from "../dom/hookMessages";
import { withReadCache } from "../dom/readCache";
import { shownText } from "../dom/text";
import { adoptRoot, flushMutations, focusedElement } from "../dom/tree";
import { targetsFor } from "../recorder/selectorGenerator";
import { recordSnapshots, takeSnapshot } from "../snapshots/record";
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
import {
  type CheckOptions,
  checkActionability,
  checkThroughFrame,
  viewportOf,
} from "./actionability";
import { clickableBox, describeFor } from "./describe";
import { dropSpot, pauseDrag } from "./drags";
import { chooseOption, fieldFor, focusSegment, prepareText, valueFormatOf } from "./editing";
import { copyFrom, pasteInto } from "./editors";
import {
  beginAction,
  effectsOf,
  heardElsewhere,
  isSettling,
  noteLook,
  startedTimer,
  stillness,
} from "./effects";
import { errorTexts } from "./errorTexts";
import { find, type Match, queryForFrame, shownFrames } from "./finding";
import { readForms } from "./forms";
import { freezeAnimations, resumeAnimations } from "./freezeAnimations";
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
import { listElements } from "./listElements";
import { listTree } from "./listTree";
import { after, isLoading, waitWhile } from "./loading";
import { maskSecrets } from "./maskSecrets";
import { cameWithLastInput, changedBy, noteInput } from "./origins";
import { controlsIn } from "./overlays";
import { placeOf } from "./regions";
import { report } from "./report";
import { scrollToFind } from "./scrollSearch";
import { awaitsPage, showsProgress } from "./settling";
import { sliderValue } from "./sliders";
import { surveyCalls } from "./survey";

interface Answer {
  matches: Match[];
  reply: WireMatches;
}

const MOST_DESCRIBED = 5;
const LONGEST_PAUSE_MS = 250;
const LONGEST_SETTLING_MS = 40;

let lookedFor = 0;
/** What the last input went to. */
let inputTarget: Element | null = null;

/** A look at a page that is still arriving slows it down, and is soon out of date. */
function loadingPause({ targetOptions, isTop }: Pick<LookArgs, "targetOptions" | "isTop">) {
  if (!(isTop ? isLoading() : document.readyState === "loading")) return null;
  const pause = targetOptions ? LONGEST_PAUSE_MS : Math.min(10 * lookedFor, LONGEST_PAUSE_MS);
  return pause ? after(isTop ? "load" : "DOMContentLoaded", pause) : null;
}

function answer(query: WireQuery | null, pickNth: boolean): Answer {
  if (!query) return { matches: [], reply: { count: 0, elements: [] } };
  let matches: Match[];
  try {
    matches = find(query, pickNth);
  } catch (error) {
    if ((error as Error).name !== "SyntaxError") throw error;
    return {
      matches: [],
      reply: { count: 0, elements: [], incompleteBecause: "its CSS selector is not valid" },
    };
  }
  const most = pickNth ? MOST_DESCRIBED : Math.max(MOST_DESCRIBED, query.target.nth ?? 0);
  const isListed = matches.length > 1 && query.use !== "see" && query.use !== "count";
  const elements = matches.slice(0, most).map(({ element }) => {
    if (query.handle) rememberReading(element);
    return {
      ...describeFor(element, query),
      place: isListed ? placeOf(element) : null,
      changedBy: query.handle || query.use === "see" ? changedBy(element) : null,
      ...valueFormatOf(element),
    };
  });
  const { rank, isPinned } = matches[0] ?? {};
  return { matches, reply: { count: matches.length, rank, isPinned, elements } };
}

function describeFrames(frames: Element[], queries: (WireQuery | null)[]): WireFrame[] {
  return frames.map((frame) => ({
    handle: handleOf(frame),
    ...viewportOf(frame),
    queries: queries.map((query) => query && queryForFrame(query, frame)),
  }));
}

async function checkTarget(
  element: Element,
  query: WireQuery,
  how: Omit<CheckOptions, "use" | "at">,
) {
  const outcome = await checkActionability(element, {
    use: query.use,
    at: query.target.at,
    ...how,
  });
  rememberTarget(element, query, outcome.point, !!how.drag);
  return { ...outcome, box: clickableBox(element) };
}

/** The next step's look, if the page is at rest and its target can be acted on as it stands. */
async function prefetchLook(queries: WireQuery[]): Promise<PrefetchResult | null> {
  if (isLoading() || startedTimer()) return null;
  const answers = withReadCache(() => queries.map((query) => answer(query, true)));
  const [{ matches }] = answers;
  if (matches.length !== 1) return null;
  const actionability = await checkTarget(matches[0].element, queries[0], {
    option: null,
    inPlace: true,
  });
  return actionability.point ? { found: answers.map(({ reply }) => reply), actionability } : null;
}

const calls = {
  async look({
    queries,
    targetOptions,
    prefetch,
    action,
    heard,
    isTop,
  }: LookArgs): Promise<LookResult> {
    if (heard) heardElsewhere(action);
    disarm();
    await loadingPause({ targetOptions, isTop });
    if (targetOptions && isSettling()) await waitWhile(isSettling, LONGEST_SETTLING_MS);
    const began = performance.now();
    flushMutations();
    noteLook();
    const frames = shownFrames();
    const isWholePage = isTop && frames.length === 0;
    const answersTo = (some: (WireQuery | null)[]) =>
      withReadCache(() => some.map((query) => answer(query, isWholePage)));
    let answers = answersTo(queries);
    lookedFor = performance.now() - began;
    let actionability = null;
    if (targetOptions && isWholePage && answers[0].matches.length === 1) {
      actionability = await checkTarget(answers[0].matches[0].element, queries[0]!, targetOptions);
      // Frames have passed, and what was read before them may no longer hold.
      if (targetOptions.steady) answers = [answers[0], ...answersTo(queries.slice(1))];
    }
    // A check whose queries match nothing is likely to be made again.
    const mayEnd = isWholePage && answers.every(({ matches }) => matches.length);
    const target = targetOptions && answers[0].matches[0]?.element;
    const isTargetNew = !!target && cameWithLastInput(target);
    const isMissing = answers.some(({ matches }) => !matches.length);
    takeSnapshot(target || undefined);
    return {
      settling: awaitsPage(action, target),
      showsProgress:
        !action &&
        isTop &&
        (isMissing || (!!targetOptions && !actionability?.point)) &&
        showsProgress(),
      isTargetNew,
      prefetch: prefetch.length && mayEnd ? await prefetchLook(prefetch) : null,
      document: documentId,
      url: location.href,
      title: document.title,
      parsing: document.readyState === "loading",
      loading: isLoading(),
      seconds: lookedFor / 1000,
      found: answers.map(({ reply }) => reply),
      actionability,
      frames: describeFrames(frames, queries),
      effects: effectsOf(action),
    };
  },

  checkActionability({
    handle,
    query,
    ...targetOptions
  }: ActionabilityArgs): WireActionability | Promise<WireActionability> {
    const element = elementOf(handle);
    return element ? checkTarget(element, query, targetOptions) : { blockedBy: "was replaced" };
  },

  checkThroughFrame({ handle, point }: FramePointArgs): WireActionability & Partial<FramePosition> {
    const frame = elementOf(handle);
    return frame
      ? { ...checkThroughFrame(frame, point), ...viewportOf(frame) }
      : { blockedBy: "was replaced" };
  },

  overlayContent: (): OverlayContent => ({
    document: documentId,
    text: document.body ? shownText(document.body, 400) : "",
    controls: document.body ? controlsIn(document.body) : [],
  }),

  /** Start counting effects and guard the input. For text and options, also do the page's part. */
  async arm({
    action,
    kind,
    ends,
    handle,
    unchanged,
    text,
    otherWay,
    inParts,
    option,
    barrier,
  }: ArmArgs): Promise<ArmResult> {
    const isHere = handle?.startsWith(`${documentId}:`);
    const known = isHere ? elementOf(handle!, { orRemoved: true }) : null;
    const found = known && confirmed(known);
    const element = found && fieldFor(found, inParts);
    inputTarget = element;
    beginAction(action, kind === "text" || kind === "option" ? element : null);
    noteInput({ action, kind, barrier, element: kind === "key" ? focusedElement() : element });
    if (barrier) ask(barrier);
    const fields = unchanged.map((field) => elementOf(field)).filter(Boolean);
    if (isHere && !element) return { problem: "the target changed just before the input" };
    if (fields.some(hasChanged)) return { problem: "a field changed just before the input" };
    let prepared: ArmResult = {};
    // A value that is set by script can leave the page before this call has answered.
    const onSet = () => report({ inputResult: { action, delivery: "reached", final: true } });
    if (element && kind === "text")
      prepared = await prepareText(element, { text, otherWay, inParts }, onSet);
    if (element && kind === "option") prepared = chooseOption(element, option!, onSet);
    if (!prepared.problem && !prepared.locked)
      arm({ action, kind, ends, element, unchanged: fields });
    return prepared;
  },

  focusSegment: ({ index }: { index: number }) => focusSegment(inputTarget, index),
  paste: ({ text }: { text: string }) => pasteInto(inputTarget, text),
  copy: () => copyFrom(inputTarget),
  sliderValue: ({ before }: { before?: number }) => sliderValue(inputTarget, before),

  /** Also serves as a barrier: every report of the input has been sent when this answers. */
  disarm({ point }: DisarmArgs) {
    disarm();
    return point ? describeHitAt(point) : null;
  },

  scrollToFind: ({ query, action, milliseconds }: ScrollToFindArgs) =>
    scrollToFind(query, action, milliseconds),
  /** Where to let go of a drag. Null if the place was given as a point. */
  dropSpot({ handle, dragged }: DropSpotArgs) {
    const element = elementOf(handle);
    return element && !wasPointedAt(element) ? dropSpot(element, elementOf(dragged)) : null;
  },
  pauseDrag,

  freezeAnimations,
  resumeAnimations,
  readForms,
  listElements: () => withReadCache(listElements),
  listTree: () => withReadCache(listTree),
  suggestTargets({ handle, use }: WireQuery) {
    const element = elementOf(handle!);
    return element ? withReadCache(() => targetsFor(element, [use])) : [];
  },
  errorTexts: (args: { orNew: boolean }) => withReadCache(() => errorTexts(args)),
  stillness,
  ...surveyCalls,
};

exposeCalls(calls, { adoptRoot, elementOf, maskSecrets, recordSnapshots });
