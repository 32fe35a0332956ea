// Bringing a target into view, and telling whether it can be acted on now.

import { isDisabled, isEditable, isFileInput } from "../dom/roles";
import { contains, elementAt, lineage } from "../dom/tree";
import type { PageElement } from "../dom/types";
import { boxOf, clickablesOf } from "../dom/visibility";
import type {
  ActionabilityOptions,
  Coordinates,
  FramePosition,
  Purpose,
  WireActionability,
  WirePoint,
} from "../wire";
import { anySpot, gripSpot } from "./drags";
import { isFilledBy, pointOn, spotsOn } from "./hitTest";
import { isListOpen, isNativeList, nativeOptions } from "./options";
import { overlayOf } from "./overlays";

const MOVES = /transform|translate|scale|rotate|left|top|right|bottom|margin|height|width|inset/i;

/** A hidden tab draws no frames, so a timer stands in. */
export const nextFrame = () =>
  new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, 100);
  });

function isAnimated(element: Element, properties = MOVES) {
  const moves = ({ effect, playState }: Animation) =>
    playState === "running" &&
    Number.isFinite(effect!.getComputedTiming().endTime) &&
    (effect as KeyframeEffect)
      .getKeyframes()
      .some((frame) => Object.keys(frame).some((name) => properties.test(name)));
  return [...lineage(element)].some((at) => at.getAnimations().some(moves));
}

async function holdsStill(element: Element) {
  const place = () => JSON.stringify(boxOf(element));
  const before = place();
  await nextFrame();
  const between = place();
  await nextFrame();
  return before === between && between === place();
}

function missingOption(list: PageElement, wanted: string) {
  const options = nativeOptions(list, wanted);
  if (options.length > 1 && new Set(options.map((option) => option.value)).size > 1) {
    return `has ${options.length} options "${wanted}"`;
  }
  if (options.length) return options[0].matches(":disabled") ? `has "${wanted}" disabled` : null;
  const labels = [...(list.list ?? (list as HTMLSelectElement)).options]
    .map((option) => option.label || option.value)
    .filter(Boolean);
  const alike = labels.filter((label) => label.toLowerCase().includes(wanted.toLowerCase()));
  return `has no option "${wanted}" (it has: ${(alike.length ? alike : labels).slice(0, 8).join(", ")})`;
}

const scrollTo = (element: Element, block: ScrollLogicalPosition) =>
  element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });

/** A sticky header or a banner may hide one position and not another. */
function clearPoint(element: Element, use: Purpose) {
  let point = pointOn(element, use);
  for (const clickable of point ? [] : clickablesOf(element)) {
    for (const block of ["center", "end", "start", "center"] as const) {
      scrollTo(clickable, block);
      point = pointOn(element, use);
      if (point) return point;
    }
  }
  return point;
}

export function blockerOf(element: Element, [x, y]: WirePoint): WireActionability {
  const hit = elementAt(x, y);
  // It may be on its way out, as a menu is that has just been used.
  if (hit && !contains(hit, element) && isAnimated(hit, /./)) {
    return { blockedBy: "is behind something that is still moving" };
  }
  const overlay = hit && !contains(element, hit) && overlayOf(element, hit);
  return overlay ? { overlay } : { blockedBy: "does not take clicks" };
}

export interface CheckOptions extends ActionabilityOptions {
  use: Purpose;
  at?: Coordinates;
  /** Scroll nothing. */
  inPlace?: boolean;
}

export async function checkActionability(
  element: Element,
  { use, option, steady, at, inPlace, drag }: CheckOptions,
): Promise<WireActionability> {
  if (at) return { point: [at.x, at.y] };
  const acts = use !== "read";
  if (acts && drag !== "to" && isDisabled(element)) return { blockedBy: "is disabled" };
  if (use === "upload" && isFileInput(element) && !clickablesOf(element).length)
    return { point: [0, 0] };
  const lacking = option !== null && isNativeList(element) && missingOption(element, option);
  if (lacking) return { blockedBy: lacking };
  let point = inPlace ? pointOn(element, use) : clearPoint(element, use);
  if (acts && isAnimated(element)) return { blockedBy: "is still moving" };
  if (point && steady) {
    if (!(await holdsStill(element))) return { blockedBy: "is still moving" };
    point = pointOn(element, use);
  }
  if (drag) point = (drag === "from" && gripSpot(element)) || point || anySpot(element);
  if (point) return { point };
  const [spot] = spotsOn(element);
  if (use === "type" && !clickablesOf(element).length)
    return { blockedBy: "is hidden, so what it holds could not be checked" };
  if (!spot) return { blockedBy: "cannot be scrolled into view" };
  const hit = elementAt(...spot);
  if (!acts || (hit && isFilledBy(element, hit))) return { point: spot };
  // An open list is not clicked, and may lie under its own popup.
  if (use === "select" && !isNativeList(element) && !isEditable(element) && isListOpen(element))
    return { point: spot };
  if (hit && contains(element, hit)) return { blockedBy: "is filled by other controls" };
  return blockerOf(element, spot);
}

/** Whether a point inside a frame is free of whatever this document lays over the frame. */
export function checkThroughFrame(frame: PageElement, [x, y]: WirePoint): WireActionability {
  const place = (): WirePoint => {
    const { left, top, scale } = viewportOf(frame);
    return [left + x * scale, top + y * scale];
  };
  for (const block of [null, "center", "end", "start", "center"] as const) {
    if (block) scrollTo(frame, block);
    if (block === "center" && frame.offsetHeight! > innerHeight)
      scrollBy(0, place()[1] - innerHeight / 2);
    if (elementAt(...place()) === frame) return { point: place() };
  }
  return blockerOf(frame, place());
}

/** Where a frame's own viewport starts, past its border and padding. */
export function viewportOf(frame: PageElement): FramePosition {
  const box = frame.getBoundingClientRect();
  const scale = box.width / frame.offsetWidth! || 1;
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    left: box.left + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scale,
    top: box.top + (frame.clientTop + Number.parseFloat(paddingTop)) * scale,
    scale,
  };
}
