// Scrolling through lists that draw only the rows in view.

import { fold } from "../dom/names";
import { withReadCache } from "../dom/readCache";
import { selectAll } from "../dom/textIndex";
import { descendants, flushMutations, onMutation, someBelow, textBox } from "../dom/tree";
import { isShown, scrolls, styleOf } from "../dom/visibility";
import type { WireQuery, WireTarget } from "../wire";
import { nextFrame } from "./actionability";
import { find, regionsNamed } from "./finding";
import { sidewaysScrollerOf } from "./gridRows";
import { ACROSS, trackAround, trackOf } from "./track";

const MOST_TEXTS = 4000;
const LAZY_AFTER_MS = 800;

/** A scroller and a position in it. */
type Stop = [Element, ScrollToOptions];
/** Null is a pause. */
type Stops = Generator<Stop | null, never>;

let mutations = 0;
onMutation(() => mutations++);
let search: { key: string; stops: Stops } | null = null;

/** A list of options may draw its own scroll bar, and hide its overflow. */
function scrollers({ use }: WireQuery) {
  const moves = (overflow: string) =>
    scrolls(overflow) || (use === "option" && overflow === "hidden");
  const overflows = (element: Element) =>
    element.scrollHeight > element.clientHeight + 20 && element.clientHeight > 0;
  const inner = selectAll("*").filter(
    (e) => overflows(e) && moves(styleOf(e).overflowY) && isShown(e),
  );
  return [...new Set([...inner, document.scrollingElement])].filter(
    (e): e is Element => !!e && overflows(e),
  );
}

/** The drawn text of a scroller with its distance from the top, or null if there is very much. */
function drawnText(scroller: Element) {
  const origin = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
  const drawn = [];
  for (const node of descendants(scroller)) {
    if (!(node instanceof Text && node.data.trim())) continue;
    const box = textBox(node);
    if (!box.height) continue;
    const top = box.top - origin + scroller.scrollTop;
    if (drawn.push({ text: fold(node.data).trim(), top }) > MOST_TEXTS) return null;
  }
  return drawn.sort((a, b) => a.top - b.top);
}

/** A virtual list is mostly blank: it only keeps room for the rows that it has not drawn. */
function isVirtual(scroller: Element) {
  const tops = drawnText(scroller)?.map(({ top }) => top);
  const edges = [0, ...(tops ?? []), scroller.scrollHeight];
  return !!tops && edges.some((top, at) => top - edges[at - 1] > scroller.clientHeight * 1.5);
}

async function moveTo(scroller: Element, position: ScrollToOptions) {
  const before = mutations;
  scroller.scrollTo({ ...position, behavior: "instant" });
  // A list that redraws in its scroll handler need not wait for the next frame.
  (scroller === document.scrollingElement ? document : scroller).dispatchEvent(
    new Event("scroll", { bubbles: scroller === document.scrollingElement }),
  );
  await Promise.resolve();
  for (let frames = 0; frames < 3; frames++) {
    flushMutations();
    if (mutations > before) break;
    await nextFrame();
  }
  // The head and the rows of a grid may get their new columns in different frames.
  for (let [frames, seen] = [0, before]; "left" in position && frames < 6; frames++) {
    if (seen === mutations) break;
    seen = mutations;
    await nextFrame();
    flushMutations();
  }
}

/** Where a numbered row should be, going by the numbers and spacing of the rows in view. */
export function estimate(scroller: Element, { names = [], contains, inside, near }: WireTarget) {
  const shape = (text: string) => text.replace(/\d[\d,]*/g, "#");
  const numberIn = (text: string) =>
    Number(
      text
        .match(/\d[\d,]*/g)!
        .at(-1)!
        .replaceAll(",", ""),
    );
  const wanted = [...names, ...(inside?.names ?? []), near ?? contains ?? inside?.contains ?? ""]
    .map(fold)
    .find((name) => /\d/.test(name));
  const rows = wanted
    ? (drawnText(scroller) ?? []).filter(({ text }) => shape(text) === shape(wanted))
    : [];
  if (rows.length < 2) return null;
  const [first, last] = [rows[0], rows.at(-1)!];
  const pitch = (last.top - first.top) / (numberIn(last.text) - numberIn(first.text));
  const top =
    first.top + (numberIn(wanted!) - numberIn(first.text)) * pitch - scroller.clientHeight / 2;
  return Number.isFinite(top) ? top : null;
}

function* stopsIn(scroller: Element, target: WireTarget) {
  const home = scroller.scrollTop;
  for (let guesses = 0; guesses < 4; guesses++) {
    const top = estimate(scroller, target);
    if (top !== null) yield top;
  }
  for (let top = 0; top < scroller.scrollHeight; ) {
    yield top;
    // Rows drawn beyond the edge have been searched already.
    const edge = scroller.scrollTop + scroller.clientHeight;
    const beyond = (drawnText(scroller) ?? []).filter(
      (row) => row.top < edge + scroller.clientHeight,
    );
    top = Math.max(top + scroller.clientHeight * 0.8, beyond.at(-1)?.top ?? 0);
  }
  yield home;
}

/** It scrolls sideways, and keeps room for columns that it has not drawn. */
function hidesColumns(scroller: Element) {
  if (sidewaysScrollerOf(scroller) !== scroller || !isShown(scroller)) return false;
  if (!drawnText(scroller)?.length) return false;
  const track = trackOf(scroller, ACROSS);
  const [from, to] = [track.position(), track.position() + track.view()];
  return track.blanks(track.drawn(), 100).some(({ start, end }) => start < from || end > to + 40);
}

/** Out to one end, then to the other, and back. Each view overlaps the one before it. */
function* stopsAcross(scroller: Element): Generator<Stop> {
  const [home, most] = [scroller.scrollLeft, scroller.scrollWidth - scroller.clientWidth];
  const ends = styleOf(scroller).direction === "rtl" ? [-most, 0] : [most, 0];
  const step = scroller.clientWidth / 2;
  let left = home;
  for (const end of [...ends, home]) {
    while (Math.abs(end - left) > 1) {
      left += Math.max(-step, Math.min(step, end - left));
      yield [scroller, { left }];
    }
  }
}

const hasRow = ({ target }: WireQuery) => target.inside || target.near;

/** The grids to search sideways. With a row to go by, only those that show it now. */
function gridsFor({ target: { inside, near }, use }: WireQuery) {
  const row = inside ?? (near && { names: [near] });
  return withReadCache(() => {
    const around = row
      ? [...regionsNamed(row).keys()].flatMap((part) => [
          sidewaysScrollerOf(part),
          someBelow(part, (at) => at.scrollWidth > at.clientWidth + 2 && hidesColumns(at)),
        ])
      : selectAll("*").filter((at) => at.scrollWidth > at.clientWidth + 2);
    return use === "option" ? [] : [...new Set(around)].filter(Boolean).filter(hidesColumns);
  });
}

/** Down a list. A row that is named is searched sideways once it shows. */
function* stopsDown(scroller: Element, query: WireQuery): Generator<Stop> {
  for (const top of stopsIn(scroller, query.target)) {
    yield [scroller, { top }];
    for (const grid of hasRow(query) ? gridsFor(query) : []) yield* stopsAcross(grid);
  }
}

/** Each further view of a grid's columns, from top to bottom. The title of a row may be in any. */
function* stopsInOtherColumns(grid: Element, query: WireQuery): Generator<Stop> {
  const down = trackAround(grid.firstElementChild ?? grid).element;
  const searched = [grid.scrollLeft];
  for (const stop of stopsAcross(grid)) {
    yield stop;
    const isEnd =
      !grid.scrollLeft || Math.abs(grid.scrollLeft) + grid.clientWidth >= grid.scrollWidth - 2;
    const least = isEnd ? 2 : grid.clientWidth * 0.6;
    if (searched.some((left) => Math.abs(left - grid.scrollLeft) < least)) continue;
    searched.push(grid.scrollLeft);
    for (const own of hasRow(query) ? gridsFor(query) : []) yield* stopsAcross(own);
    if (isVirtual(down)) yield* stopsDown(down, query);
  }
}

function* stops(query: WireQuery): Stops {
  const startedAt = performance.now();
  const scanned = new WeakSet<Element>();
  const swept = new WeakSet<Element>();
  while (true) {
    const grids = gridsFor({ ...query, target: {} }).filter((grid) => !swept.has(grid));
    for (const grid of grids.length ? gridsFor(query) : []) yield* stopsAcross(grid);
    for (const scroller of scrollers(query)) {
      if (!scanned.has(scroller) && isVirtual(scroller)) {
        scanned.add(scroller);
        yield* stopsDown(scroller, query);
      } else if (query.use !== "option" && performance.now() - startedAt > LAZY_AFTER_MS) {
        // A feed loads more when its end comes into view.
        const atEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 2;
        const isMenuOpen = selectAll("[aria-haspopup][aria-expanded=true]").length > 0;
        if (!atEnd && !isMenuOpen && !scanned.has(scroller))
          yield [scroller, { top: scroller.scrollHeight }];
      }
    }
    for (const grid of grids) {
      swept.add(grid);
      yield* stopsInOtherColumns(grid, query);
    }
    yield null;
  }
}

/** Go on with the search for this query, for at most `milliseconds`. */
export async function scrollToFind(query: WireQuery, action: number, milliseconds: number) {
  const key = JSON.stringify([query, action]);
  if (search?.key !== key) search = { key, stops: stops(query) };
  for (const end = performance.now() + milliseconds; performance.now() < end; ) {
    const stop = search.stops.next().value;
    if (!stop) return;
    await moveTo(...stop);
    if (find(query).length) {
      search = null;
      return;
    }
  }
}
