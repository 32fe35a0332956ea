// Where a drag takes hold and lets go, and the waits that it needs on the way.

import { ask } from "../dom/hookMessages";
import { hasLetters } from "../dom/names";
import { shownText } from "../dom/text";
import { closest, contains, descendants, elementAt, lineage, parentOf } from "../dom/tree";
import { boxOf, isShown, isTextShown, styleOf } from "../dom/visibility";
import type { DragPauseArgs, WirePoint } from "../wire";
import { nextFrame } from "./actionability";
import { startedTimer, stillness } from "./effects";
import { spotsOn } from "./hitTest";
import { waitWhile } from "./loading";

const MOST_LEVELS = 4;
/** Longer than the interval at which a script commonly looks what lies under the pointer. */
const STILL_MS = 70;
const FIRST_ITEM_PIXELS = 30;

const hasGripCursor = (element: Element | null) =>
  !!element && /grab|move|all-scroll|(?:ns|row)-resize/.test(styleOf(element).cursor);

const isGrip = (element: Element) =>
  (hasGripCursor(element) && !hasGripCursor(parentOf(element))) ||
  element.matches("[draggable=true]");

const hasWords = (element: Element) => hasLetters(shownText(element, 200));

/** The handle of the target's own row: no other words stand between the two. */
function gripFor(target: Element) {
  if (hasGripCursor(target)) return null;
  const { top, bottom } = boxOf(target);
  for (const row of [...lineage(target)].slice(0, MOST_LEVELS)) {
    const isBeside = (at: Element) => contains(target, at) || !hasWords(at);
    const grips = [...descendants(row, isBeside)].filter(
      (node): node is Element =>
        node instanceof Element && isGrip(node) && !hasWords(node) && !contains(node, target),
    );
    const inLine = grips.filter((at) => boxOf(at).top < bottom && boxOf(at).bottom > top);
    if (inLine.length || isGrip(row)) return inLine.length === 1 ? inLine[0] : null;
  }
  return null;
}

export function gripSpot(target: Element) {
  const grip = gripFor(target);
  if (!grip) return null;
  const { x, y, width, height } = boxOf(grip); // It may be transparent until the pointer comes.
  const centre: WirePoint = [x + width / 2, y + height / 2];
  const hit = elementAt(...centre);
  return hit && contains(grip, hit) ? centre : null;
}

/** A press that becomes a drag clicks nothing, so any part of the target or its own row will do. */
export function anySpot(target: Element) {
  const row = closest(target, (at) => styleOf(at).pointerEvents !== "none");
  const fits = (hit: Element | null) =>
    hit && (contains(target, hit) || (hit === row && !hit.matches("html, body")));
  return [...spotsOn(target)].find((spot) => fits(elementAt(...spot))) ?? null;
}

function titleOf(column: Element) {
  for (const node of descendants(column))
    if (node instanceof Text && hasLetters(node.data) && isTextShown(node)) return parentOf(node);
  return null;
}

/** On a board, a column's title stands for the list of cards under it. */
function listUnder(target: Element, dragged: Element) {
  const column = [...lineage(target)].findLast((at) => !contains(at, dragged));
  const home = [...lineage(dragged)].findLast((at) => !contains(at, target));
  const [title, homeTitle] = [column && titleOf(column), home && titleOf(home)];
  if (!title || !homeTitle || !contains(target, title) || contains(dragged, homeTitle)) return null;
  const [own, other] = [boxOf(column!), boxOf(home!)];
  const isBeside = own.left >= other.right - 1 || own.right <= other.left + 1;
  if (!isBeside || title.localName !== homeTitle.localName) return null;
  const below = [...lineage(target)]
    .filter((at) => at !== column && contains(column!, at))
    .flatMap((at) => [...parentOf(at)!.children])
    .filter((at) => isShown(at) && boxOf(at).top >= boxOf(target).bottom - 1);
  return below.sort((a, b) => boxOf(b).height - boxOf(a).height)[0];
}

export function dropSpot(target: Element, dragged: Element | null): WirePoint | undefined {
  target.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const list = dragged && listUnder(target, dragged);
  if (!list) return spotsOn(target).next().value;
  const { x, y, width, height } = boxOf(list);
  const spot: WirePoint = [x + width / 2, y + Math.min(height / 2, FIRST_ITEM_PIXELS)];
  return elementAt(...spot) ? spot : spotsOn(target).next().value;
}

const hasTimers = () => Number(ask("deferred")) > 0;

const isAnimating = () =>
  document
    .getAnimations()
    .some(
      ({ effect, playState }) =>
        playState === "running" && Number(effect?.getComputedTiming().endTime) <= 1000,
    );

/** Each of these ends at once on a page that has started no timer and no animation. */
export async function pauseDrag({ after, milliseconds }: DragPauseArgs) {
  if (after === "press") return waitWhile(hasTimers, milliseconds);
  if (startedTimer() || isAnimating()) await nextFrame();
  if (after === "lift") return;
  const began = performance.now();
  const isBusy = () =>
    isAnimating() ||
    (after === "drop" && hasTimers()) ||
    (startedTimer() && Math.min(stillness().stillFor, performance.now() - began) < STILL_MS);
  while (isBusy() && performance.now() - began < milliseconds) {
    await nextFrame();
    if (!isBusy()) await nextFrame(); // The end of an animation is told in the next frame.
  }
}
