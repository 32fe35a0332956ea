// Where an element can be clicked.
import { normalise } from "./names.js";
import { isControl, isPressable, looksClickable, roleOf } from "./roles.js";
import { namesOf, shownText } from "./text.js";
import { closest, contains, elementAt, lineage, parentOf, someBelow } from "./tree.js";
import { boxAround, boxOf, facesOf, isShown, styleOf } from "./visibility.js";

const REMOVES = /(?:^|[\s_-])(?:clear|close|delete|remove)(?:$|[\s_-])/i;

// The centre first, then ever further out.
const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.08, 0.5],
  [0.92, 0.5],
  [0.1, 0.15],
  [0.9, 0.85],
];

/** A click on a row must not land on the row's own "Delete", nor one on a label on its link. */
function isOtherControl(hit, face, target) {
  const inner = closest(hit, (element) => element === face || isPressable(element));
  if (!inner || inner === face || inner === target) return false;
  if (face !== target) return true;
  const name = normalise(namesOf(inner)[0] ?? "");
  return ![...namesOf(target), shownText(target, 200)].some((own) => normalise(own) === name);
}

/** The cross on a chip, which often has no role. */
const removesChoice = (hit) =>
  [...lineage(hit)]
    .slice(0, 3)
    .some((at) => REMOVES.test(at.getAttribute("class")) && boxOf(at).width < 40);

/** Whether an event on `hit` works the target. */
export function belongsTo(hit, target, use) {
  if (!hit) return false;
  if (use === "cover") return contains(target, hit);
  const faces = [target, ...(target.labels ?? []), boxAround(target) ?? target];
  const face = faces.find((element) => contains(element, hit));
  if (face && use === "select" && face !== hit) {
    if (removesChoice(hit)) return false;
    if (target.ariaExpanded === "false" && roleOf(closest(hit, isPressable) ?? hit) === "option")
      return true; // What a closed list shows of its choice.
  }
  if (face) return use === "read" || use === "type" || !isOtherControl(hit, face, target);
  // Plain text or a list's search field that lets clicks through is worked by its parent.
  const isSearch = target.matches("input[role=combobox]");
  const mayPass = !isControl(target) || (isSearch && use !== "type");
  if (mayPass && styleOf(target).pointerEvents === "none" && contains(hit, target)) {
    return (
      hit === closest(target, (element) => styleOf(element).pointerEvents !== "none") &&
      hit !== document.documentElement
    );
  }
  // A drawn placeholder lies over many text fields, and its choice over a list's search field.
  const wrapper = isSearch ? parentOf(parentOf(target)) : parentOf(target);
  const isSnug = wrapper && wrapper.offsetHeight < target.offsetHeight + 40;
  return (
    (use === "type" || isSearch) &&
    isSnug &&
    hit !== wrapper &&
    contains(wrapper, hit) &&
    !!shownText(hit, 20) &&
    !closest(hit, isPressable)
  );
}

function onScreen(box) {
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const [width, height] = [
    Math.min(box.right, innerWidth) - left,
    Math.min(box.bottom, innerHeight) - top,
  ];
  return width >= 1 && height >= 1 ? { left, top, width, height } : null;
}

export function* spotsOn(target) {
  for (const face of facesOf(target)) {
    const lines = [...face.getClientRects()].filter((box) => box.width && box.height);
    for (const box of (lines.length ? lines.slice(0, 3) : [boxOf(face)]).map(onScreen)) {
      if (!box) continue;
      for (const [across, down] of SPOTS) {
        yield [box.left + box.width * across, box.top + box.height * down];
      }
    }
  }
}

/** A switch may hold its caption, and yet answer only to a click on what is drawn beside it. */
function knobOf(target) {
  const isKnob = (at) => looksClickable(at) && !isControl(at) && !shownText(at) && isShown(at);
  return roleOf(target) === "switch" && shownText(target) && someBelow(target, isKnob);
}

export function pointOn(target, use) {
  for (const part of [use === "toggle" && knobOf(target), target].filter(Boolean)) {
    for (const [x, y] of spotsOn(part)) if (belongsTo(elementAt(x, y), target, use)) return [x, y];
  }
  return null;
}
