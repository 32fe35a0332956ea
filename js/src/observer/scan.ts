// Going through one track from its start to its end, so that each of its rows is drawn once.
// The generators yield true where the document is to be searched, and false while they wait.

import { flushMutations, onMutation } from "../dom/tree";
import { nextFrame } from "./actionability";
import { askPending } from "./pending";
import type { DrawnItem, Span, Track } from "./track";

const STEP = 0.9;
/** After this many stops at which nothing changed, the steps grow. */
const IDLE_STOPS = 12;
/** A handler that is throttled, or run by an interval, has had its turn after this long. */
const THROTTLE_MS = 300;
/** How many views on each side of a place are searched, since rows move a little between loads. */
export const MARGIN = 2;

export type Scan = ReturnType<typeof scanOf>;
type Stops<Result = void> = AsyncGenerator<boolean, Result>;

let mutations = 0;
onMutation((records) => {
  mutations += records.length;
});

function mutationCount() {
  flushMutations();
  return mutations;
}

export const pause = (milliseconds: number) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
}

/** The texts that are drawn once, with their places. */
function uniqueTexts(drawn: DrawnItem[]) {
  const places = new Map<string, number | null>();
  for (const { text, start } of drawn) places.set(text, places.has(text) ? null : start);
  return new Map(
    [...places].filter(([text, start]) => text && start !== null) as [string, number][],
  );
}

/** `loadsMore` is false to stop at the end that the track has now. */
export function scanOf(track: Track, loadsMore: boolean) {
  const firstLength = track.length();
  let [drawn, drawnAt] = [track.drawn(), mutationCount()];
  let [stops, uselessPauses, awaitsTimers] = [0, 0, false];

  const scan = {
    track,
    isDone: false,
    /** It takes rows out of the document once they have left the view. */
    dropsRows: false,
    /** Rows change their places as it scrolls, so a place does not tell one from another. */
    shiftsRows: false,
    /** How often it grew at its end. */
    growths: 0,
    /** All before this position has been searched. */
    reached: 0,
    /** Whether the stop is part of the pass from start to end. */
    isInOrder: false,
    visit,
    around,
    whole,
  };

  /** Read what is drawn again. True if that is more than a clock's tick. */
  function reread() {
    if (drawnAt === mutationCount()) return false;
    const earlier = drawn;
    [drawn, drawnAt] = [track.drawn(), mutations];
    const [was, is] = [uniqueTexts(earlier), uniqueTexts(drawn)];
    const [from, to] = [track.position(), track.position() + track.view()];
    const lost = [...was].filter(([text]) => !is.has(text));
    const moved = [...was].filter(([text, start]) => Math.abs((is.get(text) ?? start) - start) > 2);
    const left = earlier.filter(({ end }) => end < from).length;
    const hasFewerBehind = drawn.filter(({ end }) => end < from).length < left - 1;
    const hasLostUnseen = lost.filter(([, start]) => start < from || start > to).length > 1;
    scan.dropsRows ||= hasFewerBehind || hasLostUnseen;
    scan.shiftsRows ||= moved.some(([, start]) => Math.abs(start - from) < track.view() / 8);
    return (
      lost.length > 1 ||
      [...is.keys()].filter((text) => !was.has(text)).length > 1 ||
      earlier.length !== drawn.length ||
      earlier.filter((item, at) => Math.abs(item.start - drawn[at].start) > 2).length > 1
    );
  }

  /** Much of the view is blank. */
  function isUnfilled() {
    const [from, view] = [track.position(), track.view()];
    const overlap = ({ start, end }: Span) => Math.min(end, from + view) - Math.max(start, from);
    return track.blanks(drawn, view / 2).some((blank) => overlap(blank) > view / 2);
  }

  async function* awaitWork(withTimers: boolean): Stops {
    const isAtWork = () =>
      askPending("scrollRequests") || (withTimers && askPending("scrollTimers"));
    while (isAtWork()) {
      while (isAtWork()) yield await pause(4).then(() => false);
      await nextFrame();
    }
  }

  /** Scroll, and give the page the frames that it needs to react. */
  async function move(position: number) {
    askPending("scrolling");
    track.moveTo(position);
    await nextTask();
    let changed = reread();
    const isDrawn = () => changed && !isUnfilled() && !track.isAtEnd();
    for (let frames = 0; frames < 2 && !isDrawn(); frames++) {
      await nextFrame();
      await nextTask();
      changed = reread() || changed;
    }
    askPending("scrolled");
    return changed;
  }

  /** Tell the page of this position once more, after a pause. */
  async function* repeat(): Stops<boolean> {
    askPending("scrolling");
    await pause(THROTTLE_MS);
    const changed = await move(track.position());
    yield* awaitWork(true);
    return reread() || changed;
  }

  /** Go there and wait for the rows. Gives whether anything changed. */
  async function* visit(position: number): Stops<boolean> {
    let changed = await move(position);
    yield* awaitWork(false);
    changed = reread() || changed;
    // Many lists start a timer at each scroll that draws nothing. A few stops test for that.
    const isTest = Number.isInteger(Math.log2(++stops));
    const isDue = !scan.isInOrder || isUnfilled() || track.isAtEnd();
    if (isDue || isTest || awaitsTimers || !changed) {
      const length = track.length();
      yield* awaitWork(true);
      const isLate = reread();
      awaitsTimers ||= isLate && changed && !isDue && length === track.length();
      changed ||= isLate;
    }
    if (isUnfilled() && uselessPauses < (scan.dropsRows ? 3 : 1)) {
      const isLate = yield* repeat();
      uselessPauses = isLate ? 0 : uselessPauses + 1;
      changed ||= isLate;
    }
    yield true;
    return changed;
  }

  /** Go on by a view, or to the last drawn row if the blank after it is near. */
  async function* advance(stride: number): Stops<boolean> {
    const [from, view] = [track.position(), track.view()];
    const blank = track.blanks(drawn, view).find(({ end }) => end > from + view);
    const edge = blank?.last?.start ?? 0;
    if (edge < from + view / 5) return yield* visit(from + view * STEP * stride);
    if (edge > from + view * 4) return yield* visit(Math.min(from + view * STEP * stride, edge));
    const isStillDrawn = () =>
      drawn.some(({ text, start }) => text === blank!.last!.text && Math.abs(start - edge) < 40);
    let changed = yield* visit(Math.floor(edge));
    // A list may draw from below the view's top, and so leave out the rows in between.
    for (let back = 1; back < 4 && !isStillDrawn(); back++)
      changed = (yield* visit(edge - ((edge - from) * back) / 4)) || changed;
    return changed;
  }

  /** Search the views around a position. Gives whether the track goes that far yet. */
  async function* around(position: number): Stops<boolean> {
    if (position > track.length()) return false;
    yield* visit(Math.max(0, position - MARGIN * track.view()));
    const end = position + MARGIN * track.view();
    for (let turns = 0; turns < 30 && track.position() < end && !track.isAtEnd(); turns++)
      yield* advance(1);
    return track.position() >= end;
  }

  async function* whole(): Stops {
    scan.isInOrder = true;
    let length = track.length();
    let [idle, changedAt, awaitedTimers] = [0, 0, awaitsTimers];
    yield* visit(0);
    while (loadsMore || track.position() + track.view() < firstLength - 2) {
      const from = track.position();
      const stride = from < changedAt ? 1 : 2 ** Math.max(0, idle - IDLE_STOPS);
      const changed = track.isAtEnd() ? yield* repeat() : yield* advance(stride);
      const hasGrown = track.length() > length + 2;
      length = track.length();
      idle = changed ? 0 : idle + 1;
      if (hasGrown) scan.growths++;
      if (awaitsTimers && !awaitedTimers) {
        awaitedTimers = true;
        yield* visit(0);
      } else if (changed && stride > 1 && !hasGrown) {
        changedAt = track.position();
        yield* visit(from);
      } else if (track.position() <= from && !hasGrown) {
        yield true;
        if (track.isAtEnd()) break;
        // A track that snaps back takes a longer step. One that does not move at all has ended.
        yield* visit(from + track.view());
        if (track.position() <= from) break;
      }
      scan.reached = track.position();
    }
    scan.isDone = true;
  }

  return scan;
}
