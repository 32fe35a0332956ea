// What lies over a target, and the controls that it has.

import {
  isControl,
  isDialog,
  isDisabled,
  isField,
  isPressable,
  looksClickable,
  ROWS,
  roleOf,
} from "../dom/roles";
import { shownText } from "../dom/text";
import { selectAll } from "../dom/textIndex";
import { closest, contains, descendants, elementAt, lineage, someBelow } from "../dom/tree";
import { boxOf, isRendered, isShown, isTextShown, styleOf } from "../dom/visibility";
import type { WireClickPoint, WireOverlay, WirePoint } from "../wire";
import { describe, labelOf, plainBox } from "./describe";
import { handleOf } from "./handles";
import { pointOn } from "./hitTest";
import { ownPopups } from "./options";
import { openerOf, wasUsed } from "./origins";
import { isKnownPopup } from "./picks";

const MOST_CONTROLS = 30;
const MOST_TEXTS = 200;
const DIALOGS = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]";

const floats = (element: Element) => /fixed|absolute|sticky/.test(styleOf(element).position);
const isAnnounced = (element: Element) =>
  isDialog(element) || /^(?:alert|menu|listbox|tooltip)$/.test(roleOf(element));

function kindOf(element: Element): WireOverlay["kind"] {
  const role = roleOf(element);
  if (role === "alert" || role === "alertdialog") return "alert";
  return isDialog(element) ? "dialog" : isAnnounced(element) ? "menu" : "layer";
}

function floatingRoot(hit: Element, target: Element) {
  const outside = [...lineage(hit)].filter((element) => !contains(element, target));
  return outside.find(isAnnounced) ?? outside.findLast(floats) ?? outside.at(-1);
}

/** A bare backdrop belongs to a dialog or a sheet that stands elsewhere in the page. */
function companionOf(backdrop: Element | undefined, target: Element) {
  const isOnTop = (element: Element) =>
    isShown(element) && !contains(element, target) && pointOn(element, "onTop");
  const dialogs = selectAll(`${DIALOGS}, [role=menu], [role=listbox]`);
  const siblings = [backdrop?.nextElementSibling, backdrop?.previousElementSibling];
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  const others = [...siblings, middle && floatingRoot(middle, target)].filter(
    (element): element is Element =>
      !!(element && element !== backdrop && floats(element) && shownText(element, 20)),
  );
  return [...dialogs.filter(floatsOrIsInFloat).reverse(), ...others].find(isOnTop);
}

const floatsOrIsInFloat = (element: Element) => closest(element, floats);

/** The shown text of an element, less that of its buttons. */
function textsIn(element: Element) {
  const enter = (at: Element) => isRendered(at) && roleOf(at) !== "button";
  const isText = (node: Node): node is Text =>
    node instanceof Text && /[\p{L}\p{N}]/u.test(node.data);
  return [...descendants(element, enter)].filter((node) => isText(node) && isTextShown(node));
}

/** A cross beside an item's name removes that item. Only one beside the title closes the overlay. */
function isInItem(control: Element, root: Element, texts: Node[]) {
  const holders = [...lineage(control)].slice(1).filter((at) => at !== root && contains(root, at));
  const labels = texts.filter((text) => !contains(control, text));
  const isLabelled = (at: Element) => labels.some((text) => contains(at, text));
  const hasWords = /\p{L}{2}/u.test(shownText(control, 40));
  const rows = holders.filter((at) => ROWS.has(roleOf(at)) && roleOf(at) !== "article");
  // A list may only lay out the buttons.
  if (rows.some((row) => !hasWords || isLabelled(row))) return true;
  const holder = holders.find(isLabelled);
  if (!holder) return false;
  const isTwin = (at: Element) =>
    at !== holder &&
    at.className === holder.className &&
    someBelow(
      at,
      (node) =>
        node.isEqualNode(control) ||
        (node.localName === control.localName &&
          node.textContent === control.textContent &&
          node.ariaLabel === control.ariaLabel),
    );
  return (
    [...(holder.parentNode?.children ?? [])].some((at) => isTwin(at) && isLabelled(at)) ||
    (!hasWords && !contains(holder, labels[0]))
  );
}

export function controlsIn(root: Element) {
  const texts = textsIn(root).slice(0, MOST_TEXTS);
  const isCross = (element: Element) =>
    !element.firstElementChild && /^\s*[x×✕✖]\s*$/i.test(element.textContent);
  const isCloser = (element: Element) =>
    /(?:^|[\s_-])(?:close|dismiss)(?:$|[\s_-])/i.test(element.getAttribute("class") ?? "");
  const acts = (element: Element) =>
    isPressable(element) || looksClickable(element) || isCross(element);
  const controls: WireClickPoint[] = [];
  for (const node of descendants(root, (element) => isRendered(element) && !isPressable(element))) {
    if (!(node instanceof Element) || !acts(node) || !isShown(node) || isDisabled(node)) continue;
    const point = pointOn(node, "click");
    const element = describe(node);
    element.name ||= element.text || node.getAttribute("title") || (isCloser(node) ? "close" : "");
    if (point) controls.push({ element, point, inItem: isInItem(node, root, texts) });
    if (controls.length >= MOST_CONTROLS) break;
  }
  return controls;
}

function fillsViewport(element: Element) {
  const { width, height } = boxOf(element);
  return width > innerWidth * 0.95 && height > innerHeight * 0.95;
}

/** The dialog that the target is in. One with no role floats over the page since a step showed it. */
const dialogAround = (target: Element) =>
  closest(target, isDialog) ??
  closest(
    target,
    (at) => styleOf(at).position === "fixed" && !fillsViewport(at) && openerOf(at, document.body),
  ) ??
  closest(target, (at) => styleOf(at).position === "fixed" && openerOf(at, document.body));

const takesClicks = (at: Element) =>
  isControl(at) || looksClickable(at) || ROWS.has(roleOf(at)) || at.localName === "label";

/** The bare background of the target's page, or a menu's own clear backdrop. */
function blankSpotOnPage(target: Element, overlay: Element): WireClickPoint | null {
  const shares = [0.5, 0.98, 0.02, 0.75, 0.25];
  for (const down of shares) {
    for (const across of shares) {
      const point: WirePoint = [innerWidth * across, innerHeight * down];
      const hit = elementAt(...point);
      if (!hit || closest(hit, takesClicks)) continue;
      const isBackdrop = fillsViewport(hit) && floats(hit) && !shownText(hit, 20);
      if (contains(hit, target) || isBackdrop || (contains(hit, overlay) && fillsViewport(hit)))
        return { element: describe(hit), point };
    }
  }
  return null;
}

/** A list says that this is its popup, though it has the role of a dialog. */
const ownsPopup = (dialog: Element) =>
  selectAll("[role=combobox][aria-expanded=true]").some((list) => ownPopups(list).includes(dialog));

/** Somewhere in the dialog where a click does nothing but close a menu. Its backdrop closes it. */
function blankSpotIn(dialog: Element, target: Element, overlay: Element): WireClickPoint | null {
  const isPanel = (at: Element) =>
    contains(dialog, at) &&
    !fillsViewport(at) &&
    styleOf(at).backgroundColor !== "rgba(0, 0, 0, 0)";
  const panel = [...lineage(target)].slice(1).findLast(isPanel);
  if (!panel) return null;
  const { left, top, right, bottom } = boxOf(panel);
  const [across, down] = [
    [left + 8, (left + right) / 2, right - 8],
    [top + 8, (top + bottom) / 2, bottom - 8],
  ];
  for (const point of down.flatMap((y) => across.map((x): WirePoint => [x, y]))) {
    const hit = elementAt(...point);
    if (!hit || contains(overlay, hit)) continue;
    // A menu may lay a clear backdrop of its own over everything.
    const isBlank = contains(panel, hit)
      ? ![...lineage(hit)].some((at) => at !== panel && contains(panel, at) && takesClicks(at))
      : fillsViewport(hit) && !contains(dialog, hit);
    if (isBlank) return { element: describe(hit), point };
  }
  return null;
}

/** Null when nothing can be named as the overlay, as when the target itself takes no clicks. */
export function overlayOf(target: Element, hit: Element): WireOverlay | null {
  let root = floatingRoot(hit, target);
  const frameIn = (element: Element) =>
    element.localName === "iframe"
      ? element
      : someBelow(element, (at) => at.localName === "iframe" && isShown(at));
  if (!root || !(shownText(root, 20) || frameIn(root))) root = companionOf(root, target) ?? root;
  if (!root) return null;
  const core = isAnnounced(root)
    ? root
    : (someBelow(root, (at) => isDialog(at) && isShown(at)) ?? root);
  const frame = frameIn(core);
  const opener = openerOf(core, target);
  const isModal =
    [...lineage(hit)].some((at) => !contains(at, target) && fillsViewport(at)) ||
    core.matches(":modal, [aria-modal=true]");
  let kind = kindOf(core);
  if (kind === "layer" && someBelow(core, (at) => roleOf(at) === "alert" && shownText(at, 20)))
    kind = "alert";
  // What a field brings up beside itself is a list of suggestions or a picker.
  if (kind !== "alert" && opener?.kind === "text" && !isModal && !wasUsed(core)) kind = "menu";
  const isOfList = closest(core, isKnownPopup) || someBelow(core, isKnownPopup);
  const isQuestion = isDialog(core) && (isModal || !ownsPopup(core));
  if (kind !== "alert" && isOfList && !isQuestion) kind = "menu";
  const controls = controlsIn(root);
  const isNotice = kind === "layer" && !isModal && controls.length < 2 && !someBelow(core, isField);
  const dialog = dialogAround(target);
  const isStepsDialog = (at: Element) =>
    !contains(root, at) &&
    !contains(at, core) &&
    isShown(at) &&
    (wasUsed(at) || openerOf(at, target));
  const overDialog = !!dialog || selectAll(DIALOGS).some(isStepsDialog);
  const blankSpot = () =>
    dialog ? blankSpotIn(dialog, target, core) : overDialog ? null : blankSpotOnPage(target, core);
  return {
    handle: handleOf(core),
    kind,
    text: shownText(core, 400),
    label: labelOf(core),
    box: plainBox(boxOf(core)),
    controls,
    openedByStep: !!opener && (opener.isLast || !isNotice),
    usedByStep: wasUsed(core),
    overDialog,
    blankSpot: kind === "menu" ? blankSpot() : null,
    frame: frame && handleOf(frame),
  };
}
