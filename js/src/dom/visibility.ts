// Whether a person could see an element, scrolling if need be.
import { editorAround } from "./editors";
import { cachedRead } from "./readCache";
import { childrenOf, lineage, parentOf, textBox } from "./tree";
import type { Edge, PageElement } from "./types";

const MAY_HIDE = "input:is([role=combobox], [aria-haspopup=listbox], [role=switch], [type=range])";
const STYLED = "select, input:is([type=checkbox], [type=radio], [type=file]), button[aria-checked]";
const styles = new WeakMap<Element, CSSStyleDeclaration>();

/** A computed style is live, so it can be kept. */
export function styleOf(element: Element) {
  if (!styles.has(element)) styles.set(element, getComputedStyle(element));
  return styles.get(element)!;
}

export const scrolls = (overflow: string) => overflow === "auto" || overflow === "scroll";

export const floats = (element: Element) => /fixed|absolute/.test(positionOf(element));

const boxedAncestor: (element: Element) => Element | null = cachedRead((element) => {
  const parent = styleOf(element).display === "contents" ? parentOf(element) : element;
  return parent === element ? element : parent && boxedAncestor(parent);
});

/** It takes part in layout, though it may be tiny, clipped or transparent. */
export const isRendered = cachedRead(
  (element: Element) =>
    !!boxedAncestor(element)?.checkVisibility() &&
    styleOf(element).display !== "none" &&
    styleOf(element).visibility === "visible",
);

/** Text for screen readers only. */
export const isScreenReaderOnly = cachedRead((element: Element) => {
  if (!floats(element)) return false;
  const style = styleOf(element);
  const box = element.getBoundingClientRect();
  const tiny = box.width <= 2 && box.height <= 2 && style.overflow !== "visible";
  const clipped = /^rect\((?:[01]px,? ?){4}\)$/.test(style.clip);
  return tiny || clipped || /^inset\((?:50|100)%\)$/.test(style.clipPath) || box.right < -1000;
});

/** The element's box, or that of its content if it has none of its own. */
export function boxOf(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  if ((box.width > 0 && box.height > 0) || styleOf(element).overflow !== "visible") return box;
  for (const child of childrenOf(element)) {
    const inner = child instanceof Element ? boxOf(child) : textBox(child);
    if (inner.width > 0 && inner.height > 0) return inner;
  }
  return box;
}

const holdsFixed = (style: CSSStyleDeclaration) =>
  style.transform !== "none" ||
  style.filter !== "none" ||
  /paint|layout|strict|content/.test(style.contain);

const isInTopLayer = cachedRead((element: Element) => element.matches(":modal, :popover-open"));

const clips = cachedRead((element: Element) => {
  const style = styleOf(element);
  if (style.overflow === "visible" || /^(?:inline|contents)$/.test(style.display)) return false;
  // The body's overflow passes to the viewport, unless the root has its own.
  return element !== document.body || styleOf(document.documentElement).overflow !== "visible";
});

const positionOf = cachedRead((element: Element) => styleOf(element).position);

function isCutOff(start: Element, startBox: DOMRect, fromInside: boolean) {
  let box = startBox;
  let position = fromInside ? "static" : positionOf(start);
  let escaped = !fromInside && isInTopLayer(start);
  for (const ancestor of lineage(start)) {
    if (isScreenReaderOnly(ancestor)) return true;
    if (escaped || ancestor === document.documentElement) break;
    if (ancestor === start && !fromInside) continue;
    const style = styleOf(ancestor);
    const skipped =
      (position === "fixed" && !holdsFixed(style)) ||
      (position === "absolute" && positionOf(ancestor) === "static" && !holdsFixed(style));
    if (skipped) continue;
    position = positionOf(ancestor);
    escaped = isInTopLayer(ancestor);
    if (!clips(ancestor)) continue;
    const frame = ancestor.getBoundingClientRect();
    const out = (overflow: string, low: Edge, high: Edge, size: number) =>
      overflow !== "visible" &&
      (size < 1 || (!scrolls(overflow) && (box[high] <= frame[low] || box[low] >= frame[high])));
    if (out(style.overflowX, "left", "right", frame.width)) return true;
    if (out(style.overflowY, "top", "bottom", frame.height)) return true;
    if (scrolls(style.overflowX) || scrolls(style.overflowY)) box = frame;
  }
  return isOffPage(box, position === "fixed");
}

function isOffPage(box: DOMRect, fixed: boolean) {
  const isInView =
    box.right > 0 && box.bottom > 0 && box.left < innerWidth && box.top < innerHeight;
  if (isInView || fixed) return !isInView;
  const root = document.documentElement;
  const locked = [root, document.body].some((e) => e && /hidden|clip/.test(styleOf(e).overflowX));
  const [before, after] = [box.right + scrollX <= 0, box.left + scrollX >= innerWidth];
  const [behind, ahead] = styleOf(root).direction === "rtl" ? [after, before] : [before, after];
  return behind || box.bottom + scrollY <= 0 || (ahead && locked);
}

const isOpaque = (element: Element) =>
  !!boxedAncestor(element)?.checkVisibility({ opacityProperty: true });

export const isShown = cachedRead((element: Element) => {
  if (!element.isConnected || !isRendered(element) || !isOpaque(element)) return false;
  const box = boxOf(element);
  return box.width > 0 && box.height > 0 && !isCutOff(element, box, false);
});

export const isTextShown = cachedRead((node: Text) => {
  const parent = parentOf(node);
  if (!parent || !isRendered(parent) || !isOpaque(parent)) return false;
  if (parent.localName === "details" && !parent.open) return false;
  const box = parent.localName === "option" ? parent.getBoundingClientRect() : textBox(node);
  return box.width > 0 && box.height > 0 && !isCutOff(parent, box, true);
});

/** A native control that is styled through something else is often kept, but see-through. */
function isSeeThrough(element: Element) {
  const parent = parentOf(element);
  const box = element.getBoundingClientRect();
  return isRendered(element) && box.width > 2 && box.height > 2 && !!parent && isShown(parent);
}

export const isFramed = (element: Element) =>
  Number.parseFloat(styleOf(element).borderBottomWidth) > 0;

/** The box that is drawn for a list's search field, a slider, switch or editor which is itself unseen. */
export function boxAround(element: PageElement): PageElement | null {
  if (!element.matches(MAY_HIDE)) return editorAround(element);
  if (!isRendered(element) || isShown(element)) return null;
  if (element.type === "checkbox") {
    const drawn = !element.labels!.length && !isSeeThrough(element) && element.nextElementSibling;
    return drawn && styleOf(drawn).cursor === "pointer" && isShown(drawn) ? drawn : null;
  }
  const outer = [...lineage(element)].slice(1, 3).findLast(isShown);
  return outer?.offsetHeight !== undefined && outer.offsetHeight < 80 ? outer : null;
}

/** The shown elements on which a person would click to work this one, best first. */
export const clickablesOf = cachedRead((element: PageElement): PageElement[] => {
  const box = boxAround(element);
  if (box) return [box];
  const isStyled = element.matches(STYLED);
  const byLabel = isStyled && element.localName !== "select";
  const isWorked = byLabel || (isStyled && styleOf(element).pointerEvents !== "none");
  const own = isShown(element) || (isWorked && isSeeThrough(element)) ? [element] : [];
  return byLabel ? [...own, ...[...element.labels!].filter(isShown)] : own;
});
