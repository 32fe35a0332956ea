// Whether the page is wider than the viewport, and which element makes it so.
import { childrenOf, shows } from "./tree";

const CLIPS = new Set(["hidden", "clip"]);
const CONTROLS = "input, select, textarea, button";

const viewportOverflow = () => {
  const own = getComputedStyle(document.documentElement).overflowX;
  return own === "visible" && document.body ? getComputedStyle(document.body).overflowX : own;
};

const label = (element: Element) => {
  const id = element.getAttribute("id");
  const classes = [...element.classList].slice(0, 3).map((name) => `.${name}`);
  return element.localName + (id ? `#${id}` : "") + classes.join("");
};

const describe = (element: Element) => {
  const anchor = element.hasAttribute("id") ? null : element.closest("[id]");
  return (anchor ? `${label(anchor)} ` : "") + label(element);
};

const isLeftward = () =>
  getComputedStyle(document.body ?? document.documentElement).direction === "rtl";

// In a picture of the page. One that overflows to the left has its start there.
const pictured = ({ x, y, width, height }: DOMRect) => ({
  x: x + scrollX + (isLeftward() ? extent()[0] - innerWidth : 0),
  y: y + scrollY,
  width,
  height,
});

const isPositioned = (style: CSSStyleDeclaration) =>
  style.position === "absolute" || style.transform !== "none" || style.translate !== "none";

// The element that reaches furthest past the edge. Of a parent and a child that reach equally
// far, it is the parent, unless that only wraps the child.
//
// A page that cannot be scrolled sideways may keep decorations, menus and slides out there on
// purpose. So if it is `clipped`, only what a person loses counts: text or a control that the
// edge cuts through, and the far columns of a table that it cuts through.
const furthest = (scroller: Element, clipped: boolean) => {
  const width = document.documentElement.clientWidth;
  const leftward = isLeftward();
  const past = (box: DOMRect) => (leftward ? -box.left - scrollX : box.right + scrollX - width);
  const startsInView = (box: DOMRect) => past(box) < box.width;
  const isLost = (box: DOMRect, element: Element) =>
    shows(element) && startsInView(element.closest("table")?.getBoundingClientRect() ?? box);
  const range = document.createRange();
  let best = { pixels: 0, element: null as Element | null, box: new DOMRect() };
  const consider = (box: DOMRect, element: Element) => {
    const pixels = past(box);
    if (pixels > best.pixels + 0.5 && (!clipped || isLost(box, element)))
      best = { pixels, element, box };
  };
  const visit = (element: Element) => {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.position === "fixed") return;
    if (clipped && (isPositioned(style) || element.getAnimations().length)) return;
    if (element !== document.documentElement && element !== document.body) {
      if (!clipped || element.matches(CONTROLS)) consider(element.getBoundingClientRect(), element);
      if (style.overflowX !== "visible") return;
    }
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element);
      else if (child.nodeType === Node.TEXT_NODE && (child as Text).data.trim()) {
        range.selectNodeContents(child);
        consider(range.getBoundingClientRect(), element);
      }
    }
  };
  visit(scroller);
  return best;
};

// A pseudo-element or a margin has no box to find, but its owner's content is too wide.
const innermostTooWide = (element: Element): Element => {
  const next = [...element.children].find(
    (child) =>
      child.scrollWidth > child.clientWidth + 1 && getComputedStyle(child).overflowX === "visible",
  );
  return next ? innermostTooWide(next) : element;
};

// An app may scroll its body in place of the viewport. Any other scroller is there on purpose.
const overflowOf = (scroller: Element, style: string) => {
  const pixels = scroller.scrollWidth - scroller.clientWidth;
  if (pixels <= 0) return null;
  const clipped = CLIPS.has(style);
  const found = furthest(scroller, clipped);
  if (clipped && !found.element) return null;
  const element = found.element ?? innermostTooWide(scroller);
  return {
    pixels: clipped ? Math.round(found.pixels) : pixels,
    culprit: describe(element),
    clipped,
    box: pictured(found.element ? found.box : element.getBoundingClientRect()),
  };
};

export const findOverflow = () => {
  const { body, documentElement, scrollingElement } = document;
  const own = overflowOf(scrollingElement ?? documentElement, viewportOverflow());
  if (own || !body || getComputedStyle(documentElement).overflowX === "visible") return own;
  const style = getComputedStyle(body).overflowX;
  return style === "visible" ? null : overflowOf(body, style);
};

// The size of the whole page, as far as a person can scroll.
export const extent = () => {
  const scroller = document.scrollingElement ?? document.documentElement;
  if (!scroller) return [innerWidth, innerHeight];
  const width = CLIPS.has(viewportOverflow()) ? 0 : scroller.scrollWidth;
  return [Math.max(width, innerWidth), Math.max(scroller.scrollHeight, innerHeight)];
};
