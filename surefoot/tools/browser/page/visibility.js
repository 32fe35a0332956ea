// Whether a person could see an element, scrolling if need be.
import { childrenOf, lineage, parentOf, textBox } from "./tree.js";

const styles = new WeakMap();

/** A computed style is live, so it can be kept. */
export function styleOf(element) {
  if (!styles.has(element)) styles.set(element, getComputedStyle(element));
  return styles.get(element);
}

export const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";

function boxedAncestor(node) {
  for (const element of lineage(node)) if (styleOf(element).display !== "contents") return element;
  return null;
}

/** It takes part in layout, though it may be tiny, clipped or transparent. */
export const isRendered = (element) =>
  !!boxedAncestor(element)?.checkVisibility() &&
  styleOf(element).display !== "none" &&
  styleOf(element).visibility === "visible";

/** Text for screen readers only. */
export function isTucked(element) {
  const style = styleOf(element);
  if (style.position !== "absolute" && style.position !== "fixed") return false;
  const box = element.getBoundingClientRect();
  const tiny = box.width <= 2 && box.height <= 2 && style.overflow !== "visible";
  const clipped = /^rect\((?:[01]px,? ?){4}\)$/.test(style.clip);
  return tiny || clipped || /^inset\((?:50|100)%\)$/.test(style.clipPath) || box.right < -1000;
}

/** The element's box, or that of its content if it has none of its own. */
export function boxOf(element) {
  const box = element.getBoundingClientRect();
  if ((box.width > 0 && box.height > 0) || styleOf(element).overflow !== "visible") return box;
  for (const child of childrenOf(element)) {
    const inner = child instanceof Element ? boxOf(child) : textBox(child);
    if (inner.width > 0 && inner.height > 0) return inner;
  }
  return box;
}

const holdsFixed = (style) =>
  style.transform !== "none" ||
  style.filter !== "none" ||
  /paint|layout|strict|content/.test(style.contain);

function isCutOff(start, startBox, fromInside) {
  let box = startBox;
  let position = fromInside ? "static" : styleOf(start).position;
  let escaped = !fromInside && start.matches(":modal, :popover-open");
  for (const ancestor of lineage(start)) {
    if (isTucked(ancestor)) return true;
    if (escaped || ancestor === document.documentElement) break;
    if (ancestor === start && !fromInside) continue;
    const style = styleOf(ancestor);
    const skipped =
      (position === "fixed" && !holdsFixed(style)) ||
      (position === "absolute" && style.position === "static" && !holdsFixed(style));
    if (skipped) continue;
    position = style.position;
    escaped = ancestor.matches(":modal, :popover-open");
    const passedToViewport =
      ancestor === document.body && styleOf(document.documentElement).overflow === "visible";
    const clips = style.overflow !== "visible" && !/^(?:inline|contents)$/.test(style.display);
    if (!clips || passedToViewport) continue;
    const frame = ancestor.getBoundingClientRect();
    const out = (overflow, low, high, size) =>
      overflow !== "visible" &&
      (size < 1 || (!scrolls(overflow) && (box[high] <= frame[low] || box[low] >= frame[high])));
    if (out(style.overflowX, "left", "right", frame.width)) return true;
    if (out(style.overflowY, "top", "bottom", frame.height)) return true;
    if (scrolls(style.overflowX) || scrolls(style.overflowY)) box = frame;
  }
  return isOffPage(box, position === "fixed");
}

function isOffPage(box, fixed) {
  if (fixed) {
    return box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight;
  }
  const root = document.documentElement;
  const locked = [root, document.body].some((e) => e && /hidden|clip/.test(styleOf(e).overflowX));
  const [before, after] = [box.right + scrollX <= 0, box.left + scrollX >= innerWidth];
  const [behind, ahead] = styleOf(root).direction === "rtl" ? [after, before] : [before, after];
  return behind || box.bottom + scrollY <= 0 || (ahead && locked);
}

const isOpaque = (element) => !!boxedAncestor(element)?.checkVisibility({ opacityProperty: true });

export function isShown(element) {
  if (!element.isConnected || !isRendered(element) || !isOpaque(element)) return false;
  const box = boxOf(element);
  return box.width > 0 && box.height > 0 && !isCutOff(element, box, false);
}

export function isTextShown(node) {
  const parent = parentOf(node);
  if (!parent || !isRendered(parent) || !isOpaque(parent)) return false;
  if (parent.localName === "details" && !parent.open) return false;
  const box = parent.localName === "option" ? parent.getBoundingClientRect() : textBox(node);
  return box.width > 0 && box.height > 0 && !isCutOff(parent, box, true);
}

/** A native control that is styled through something else is often kept, but see-through. */
function isSeeThrough(element) {
  const parent = parentOf(element);
  const box = element.getBoundingClientRect();
  return isRendered(element) && box.width > 2 && box.height > 2 && !!parent && isShown(parent);
}

/** A list's search field may be a dot, or invisible while the box around it shows the choice. */
export function boxAround(element) {
  if (!element.matches("input[role=combobox]") || !isRendered(element) || isShown(element))
    return null;
  const outer = [...lineage(element)].slice(1, 3).findLast(isShown);
  return outer?.offsetHeight < 80 ? outer : null;
}

/** The shown elements on which a person would click to work this one, best first. */
export function facesOf(element) {
  const box = boxAround(element);
  if (box) return [box];
  const isStyled = element.matches("select, input:is([type=checkbox], [type=radio], [type=file])");
  const own = isShown(element) || (isStyled && isSeeThrough(element)) ? [element] : [];
  const byLabel = isStyled && element.localName !== "select";
  return byLabel ? [...own, ...[...element.labels].filter(isShown)] : own;
}
