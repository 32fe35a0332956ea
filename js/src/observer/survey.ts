// Searching all of a document, with the rows that it draws or loads only when scrolled to.

import { withReadCache } from "../dom/readCache";
import { selectByMarkup } from "../dom/textIndex";
import { closest, flushMutations } from "../dom/tree";
import { boxOf, isShown, styleOf } from "../dom/visibility";
import type {
  BeginSurveyArgs,
  ContinueSurveyArgs,
  SurveyAnswer,
  SurveyProgress,
  WirePendingWork,
  WirePlace,
  WireQuery,
} from "../wire";
import { describeFor } from "./describe";
import { find } from "./finding";
import { askPending } from "./pending";
import { MARGIN, type Scan, scanOf } from "./scan";
import { estimate } from "./scrollSearch";
import { findTracks, trackAround } from "./track";

const MOST_DESCRIBED = 5;
const GUESSES = 3;

type BestMatches = Pick<SurveyAnswer, "count" | "elements" | "place">;

/** A scan, with what it has found for each query. */
interface SurveyScan extends Scan {
  /** Where each counted match ends. */
  rowEnds: number[][];
  /** Whether the place from an earlier load has been searched. */
  visited: boolean[];
  stops?: AsyncGenerator<boolean, void>;
}

interface Survey extends BeginSurveyArgs {
  bestMatches: BestMatches[];
  scans: SurveyScan[];
  current: SurveyScan | null;
  isMidStop?: boolean;
}

/** Python asks nothing of a survey before it begins or after it ends. */
let survey: Survey | null = null;

const isCounted = (query: WireQuery | null) => query?.use === "count";
const elementsFor = (query: WireQuery) => find(query).map(({ element }) => element);
const stuckAround = (element: Element) =>
  closest(element, (at) => /sticky|fixed/.test(styleOf(at).position));

function placeOf(element: Element): WirePlace {
  const track = trackAround(element);
  return { track: track.name, position: track.ruler()(boxOf(element)).start };
}

function bestMatchesOf(query: WireQuery, elements: Element[]): BestMatches {
  const described = elements.slice(0, MOST_DESCRIBED).map((each) => describeFor(each, query));
  return { count: elements.length, elements: described, place: placeOf(elements.at(-1)!) };
}

/** Keep where the matches from the view on end, in place of those that were seen there before. */
function noteRowEnds(scan: SurveyScan, at: number, elements: Element[]) {
  const { track } = scan;
  const [from, place] = [track.position() || Number.NEGATIVE_INFINITY, track.ruler()];
  const boxes = elements
    .filter((element) => isRowOf(scan, element))
    .map((element) => place(boxOf(element)))
    .filter(({ end }) => end > from);
  const first = boxes.reduce((least, box) => Math.min(least, box.start), Number.POSITIVE_INFINITY);
  const kept = (scan.rowEnds[at] ?? []).filter((end) => end <= Math.max(from, first + 1));
  scan.rowEnds[at] = [...kept, ...boxes.map(({ end }) => end)];
}

/** In the track, and not in a bar that stays in view. */
function isRowOf({ track }: Scan, element: Element) {
  if (!track.holds(element)) return false;
  const stuck = stuckAround(element);
  const isBar = stuck && stuck !== track.element && track.holds(stuck);
  if (!isBar) return true;
  const { start, end } = track.ruler()(boxOf(stuck));
  return styleOf(stuck).position === "sticky" && end - start > track.view() / 2;
}

const dropsRows = () => survey!.scans.some((scan) => scan.dropsRows);

function search(scan: SurveyScan | null) {
  flushMutations();
  withReadCache(() => {
    for (const [at, query] of survey!.queries.entries()) {
      if (!query || (survey!.bestMatches[at] && !isCounted(query))) continue;
      if (query.target.nth && dropsRows()) continue;
      const elements = elementsFor(query);
      if (isCounted(query) && scan?.isInOrder) noteRowEnds(scan, at, elements);
      if (elements.length > (survey!.bestMatches[at]?.count ?? 0))
        survey!.bestMatches[at] = bestMatchesOf(query, elements);
    }
  });
}

/** The likely places first, since a long list may not be finished in time. */
async function* stopsOf(scan: SurveyScan) {
  const { track } = scan;
  for (const [at, query] of survey!.queries.entries()) {
    if (!query || survey!.bestMatches[at] || !track.isDown || !track.keepsRoom(2)) continue;
    for (let guesses = 0; guesses < GUESSES; guesses++) {
      const top = estimate(track.element, query.target);
      if (top !== null && top < track.length() - 2 * track.view()) yield* scan.visit(top);
    }
    const place = survey!.places[at];
    if (place?.track === track.name) scan.visited[at] = yield* scan.around(place.position);
  }
  yield* scan.whole();
}

function addScans() {
  const isKnown = (element: Element, isDown: boolean) =>
    survey!.scans.some(({ track }) => track.element === element && track.isDown === isDown);
  for (const track of findTracks(isKnown)) {
    if (!survey!.loadsMore && !track.keepsRoom(1)) continue;
    const scan: SurveyScan = Object.assign(scanOf(track, survey!.loadsMore), {
      rowEnds: [],
      visited: [],
    });
    scan.stops = stopsOf(scan);
    survey!.scans.push(scan);
  }
}

const unfinished = () =>
  survey!.scans.filter(({ isDone, track }) => !isDone && track.element.isConnected);

/** A feed that keeps growing must not keep the others waiting. */
function nextScan() {
  if (!unfinished().length && survey!.scans.length) addScans();
  return unfinished().sort((a, b) => a.growths - b.growths)[0];
}

/** Whether the search has been past the place where this query matched on an earlier load. */
function hasPassed(at: number) {
  const place = survey!.places[at];
  if (!place) return false;
  const scans = survey!.scans.filter(({ track }) => track.name === place.track);
  const isPast = ({ isDone, visited, reached, track }: SurveyScan) =>
    isDone || visited[at] || reached > place.position + MARGIN * track.view();
  return scans.length ? scans.every(isPast) : place.track === "top html";
}

/** The count over all that was searched, or null if rows cannot be told apart. */
function countOf(query: WireQuery, at: number) {
  const windowed = survey!.scans.filter((scan) => scan.dropsRows);
  const counted = windowed.filter((scan) => scan.rowEnds[at]?.length);
  const isNested = (scan: SurveyScan) =>
    counted.some((other) => other !== scan && other.track.holds(scan.track.element));
  if (counted.some((scan) => scan.shiftsRows || isNested(scan))) return null;
  const others = elementsFor(query).filter((each) => !windowed.some((scan) => isRowOf(scan, each)));
  return counted.reduce((sum, scan) => sum + scan.rowEnds[at].length, others.length);
}

function answerTo(query: WireQuery | null, at: number): SurveyAnswer | null {
  if (!query) return null;
  const best = survey!.bestMatches[at] ?? { count: 0, elements: [] };
  const count = isCounted(query) ? countOf(query, at) : best.count;
  const isUnsure = count === null || (!!query.target.nth && dropsRows());
  return {
    ...best,
    count: Math.max(count ?? 0, best.count),
    isUnsure,
    hasPassed: hasPassed(at),
    inUnfinished: unfinished().some(({ track, rowEnds }) => {
      return rowEnds[at]?.length || elementsFor(query).some(track.holds);
    }),
  };
}

const isAllFound = () =>
  survey!.queries.every((query, at) => !query || (survey!.bestMatches[at] && !isCounted(query)));

function progress(): SurveyProgress {
  flushMutations();
  return {
    answers: withReadCache(() => survey!.queries.map(answerTo)),
    isDone: !unfinished().length,
    hasTracks: survey!.scans.length > 0,
    isGrowing: unfinished().every((scan) => scan.growths > 2),
  };
}

export const surveyCalls = {
  /** What the document still means to do by itself. */
  pendingWork: (): WirePendingWork => ({
    timers: askPending("timers"),
    rounds: askPending("rounds"),
    busy: selectByMarkup("[aria-busy=true]").some(isShown),
  }),

  /** Search what is drawn, and scroll nothing yet. `places` are from an earlier load. */
  beginSurvey({ queries, places, loadsMore }: BeginSurveyArgs) {
    survey = { queries, places, loadsMore, bestMatches: [], scans: [], current: null };
    search(null);
    if (!isAllFound()) addScans();
    return progress();
  },

  async continueSurvey({ milliseconds }: ContinueSurveyArgs) {
    const end = performance.now() + milliseconds;
    let scan = survey!.isMidStop ? survey!.current : nextScan();
    while (scan && !isAllFound() && performance.now() < end) {
      // What is off the screen gets no frames, and is told of no intersection.
      const isInner = scan.track.element !== document.scrollingElement || window !== top;
      if (scan !== survey!.current && isInner && survey!.loadsMore)
        scan.track.element.scrollIntoView({ block: "nearest", behavior: "instant" });
      survey!.current = scan;
      const { value: isStop, done } = await scan.stops!.next();
      survey!.isMidStop = !isStop && !done;
      if (survey!.isMidStop) continue;
      search(scan);
      scan = nextScan();
    }
    return progress();
  },

  /** Put every track back where it stood. */
  endSurvey() {
    for (const { track } of survey?.scans ?? []) track.goHome();
    survey = null;
  },
};
