// Scrolling through lists that draw only the rows in view.

import { fold } from "../dom/names";
import { selectAll } from "../dom/textIndex";
import { descendants, flushMutations, onMutation, textBox } from "../dom/tree";
import { isShown, scrolls, styleOf } from "../dom/visibility";
import type { WireQuery, WireTarget } from "../wire";
import { nextFrame } from "./actionability";
import { find } from "./finding";

const MOST_TEXTS = 4000;
const LAZY_AFTER_MS = 800;

/** A scroller and a position in it, or null for a pause. */
type Stops = Generator<[Element, number] | null, never>;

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

async function moveTo(scroller: Element, top: number) {
  const before = mutations;
  scroller.scrollTo({ top, behavior: "instant" });
  // A list that redraws in its scroll handler need not wait for the next frame.
  (scroller === document.scrollingElement ? document : scroller).dispatchEvent(
    new Event("scroll", { bubbles: scroller === document.scrollingElement }),
  );
  await Promise.resolve();
  for (let frames = 0; frames < 3; frames++) {
    flushMutations();
    if (mutations > before) return;
    await nextFrame();
  }
}

/** Where a numbered row should be, going by the numbers and spacing of the rows in view. */
export function estimate(scroller: Element, { names = [], inside, near }: WireTarget) {
  const shape = (text: string) => text.replace(/\d[\d,]*/g, "#");
  const numberIn = (text: string) =>
    Number(
      text
        .match(/\d[\d,]*/g)!
        .at(-1)!
        .replaceAll(",", ""),
    );
  const wanted = [...names, ...(inside?.names ?? []), near ?? ""]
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

function* stops(query: WireQuery): Stops {
  const startedAt = performance.now();
  const scanned = new WeakSet<Element>();
  while (true) {
    for (const scroller of scrollers(query)) {
      if (!scanned.has(scroller) && isVirtual(scroller)) {
        scanned.add(scroller);
        for (const top of stopsIn(scroller, query.target)) yield [scroller, top];
      } else if (query.use !== "option" && performance.now() - startedAt > LAZY_AFTER_MS) {
        // A feed loads more when its end comes into view.
        const atEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 2;
        const isMenuOpen = selectAll("[aria-haspopup][aria-expanded=true]").length > 0;
        if (!atEnd && !isMenuOpen && !scanned.has(scroller))
          yield [scroller, scroller.scrollHeight];
      }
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
