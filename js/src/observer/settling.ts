// What the page has under way that the next input must not get ahead of.

import { ask } from "../dom/hookMessages";
import { isControl, isDialog } from "../dom/roles";
import { selectAll, selectByMarkup } from "../dom/textIndex";
import { contains, lineage, onMutation, someBelow } from "../dom/tree";
import { isRendered, isShown } from "../dom/visibility";
import { openedByLastAction } from "./effects";
import { isBackdrop } from "./layers";
import { cameWithLastInput, lastInput } from "./origins";

const LONGEST_OPENING_MS = 1000;
const MOST_CHANGED = 200;

/** The elements that came or changed since the last input. */
let changed = { action: 0, elements: new Set<Node>() };
onMutation((records) => {
  const { action, at } = lastInput();
  if (!action || performance.now() - at! > LONGEST_OPENING_MS) return;
  if (changed.action !== action) changed = { action, elements: new Set() };
  for (const { type, target, addedNodes } of records)
    for (const node of type === "attributes" ? [target] : addedNodes)
      if (changed.elements.size < MOST_CHANGED) changed.elements.add(node);
});

/** A dialog or its backdrop that is laid out, but has yet to fade or slide in. */
function isOpening(layer: Node) {
  if (!(layer instanceof Element) || !(isDialog(layer) || isBackdrop(layer))) return false;
  if (!isRendered(layer) || !openedByLastAction(layer)) return false;
  const dialog = isDialog(layer) ? layer : (someBelow(layer, isDialog) ?? layer);
  const isRunning = ({ playState, effect }: Animation) =>
    playState === "running" && Number.isFinite(effect!.getComputedTiming().endTime);
  if ([...lineage(dialog)].some((at) => at.getAnimations().some(isRunning))) return true;
  return !(isDialog(dialog) && isShown(dialog)) && Number(ask("deferred")) > 0;
}

/** `target` is what the next input would go to. */
export function awaitsPage(action: number, target?: Element | null) {
  const input = lastInput();
  if (!action || input.action !== action) return false;
  const age = performance.now() - input.at!;
  if (input.kind === "text") return Number(ask("debounced")) > 0;
  if (changed.action !== action || age > LONGEST_OPENING_MS) return false;
  if (target && cameWithLastInput(target)) return false;
  // A portal's wrapper comes with the layer in it.
  const layers = [...changed.elements].flatMap((at) => [at, at.firstChild, at.lastChild]);
  return layers.some((layer) => layer && !(target && contains(layer, target)) && isOpening(layer));
}

/** It says that it is busy, or it offers nothing yet and has work under way. */
export function showsProgress() {
  if (document.readyState !== "complete") return true;
  const marks = selectByMarkup("[aria-busy=true], [role=progressbar]:not([aria-valuenow])");
  if (marks.some(isShown)) return true;
  if (selectAll("*").some((element) => isControl(element) && isShown(element))) return false;
  return ask("scheduled") === "true" || document.getAnimations().length > 0;
}
