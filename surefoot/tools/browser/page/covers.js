// What lies over a target, and the controls that it offers.
import { describe, labelOf, plainBox } from "./describe.js";
import { openedByLastAction } from "./effects.js";
import { handleOf } from "./handles.js";
import { pointOn } from "./hittest.js";
import { selectAll } from "./index.js";
import { isDialog, isDisabled, isPressable, looksClickable, roleOf } from "./roles.js";
import { shownText } from "./text.js";
import { closest, contains, descendants, elementAt, lineage, someBelow } from "./tree.js";
import { boxOf, isRendered, isShown, styleOf } from "./visibility.js";

const MOST_CONTROLS = 30;

const floats = (element) => /fixed|absolute|sticky/.test(styleOf(element).position);
const isAnnounced = (element) =>
  isDialog(element) || /^(?:alert|menu|listbox|tooltip)$/.test(roleOf(element));

function kindOf(element) {
  const role = roleOf(element);
  if (role === "alert" || role === "alertdialog") return "alert";
  return isDialog(element) ? "dialog" : isAnnounced(element) ? "menu" : "layer";
}

function floatingRoot(hit, target) {
  const outside = [...lineage(hit)].filter((element) => !contains(element, target));
  return outside.find(isAnnounced) ?? outside.findLast(floats) ?? outside.at(-1);
}

/** A bare backdrop belongs to a dialog or a sheet that stands elsewhere in the page. */
function companionOf(backdrop, target) {
  const isOnTop = (element) =>
    isShown(element) && !contains(element, target) && pointOn(element, "cover");
  const dialogs = selectAll(
    "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true], [role=menu], [role=listbox]",
  );
  const siblings = [backdrop?.nextElementSibling, backdrop?.previousElementSibling];
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  const others = [...siblings, middle && floatingRoot(middle, target)].filter(
    (element) => element && element !== backdrop && floats(element) && shownText(element, 20),
  );
  return [...dialogs.filter(floatsOrIsInFloat).reverse(), ...others].find(isOnTop);
}

const floatsOrIsInFloat = (element) => closest(element, floats);

export function controlsIn(root) {
  const isCross = (element) =>
    !element.firstElementChild && /^\s*[x×✕✖]\s*$/i.test(element.textContent);
  const isCloser = (element) =>
    /(?:^|[\s_-])(?:close|dismiss)(?:$|[\s_-])/i.test(element.getAttribute("class") ?? "");
  const acts = (element) => isPressable(element) || looksClickable(element) || isCross(element);
  const controls = [];
  for (const node of descendants(root, (element) => isRendered(element) && !isPressable(element))) {
    if (!(node instanceof Element) || !acts(node) || !isShown(node) || isDisabled(node)) continue;
    const point = pointOn(node, "click");
    const element = describe(node);
    element.name ||= element.text || node.getAttribute("title") || (isCloser(node) ? "close" : "");
    if (point && controls.push({ element, point }) >= MOST_CONTROLS) break;
  }
  return controls;
}

/** Null when nothing can be named as the cover, as when the target itself takes no clicks. */
export function coverOf(target, hit) {
  let root = floatingRoot(hit, target);
  const frameIn = (element) =>
    element.localName === "iframe"
      ? element
      : someBelow(element, (at) => at.localName === "iframe" && isShown(at));
  if (!root || !(shownText(root, 20) || frameIn(root))) root = companionOf(root, target) ?? root;
  if (!root) return null;
  const core = isAnnounced(root)
    ? root
    : (someBelow(root, (at) => isDialog(at) && isShown(at)) ?? root);
  const frame = frameIn(core);
  const kind = kindOf(core);
  return {
    handle: handleOf(core),
    kind:
      kind === "layer" && someBelow(core, (at) => roleOf(at) === "alert" && shownText(at, 20))
        ? "alert"
        : kind,
    text: shownText(core, 400),
    label: labelOf(core),
    box: plainBox(boxOf(core)),
    controls: controlsIn(root),
    openedByLastAction: openedByLastAction(core),
    overDialog: !!closest(target, isDialog),
    frame: frame && handleOf(frame),
  };
}
