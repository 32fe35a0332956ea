// An app's shell fills the window and scrolls inside, so a picture of the page ends at the fold.
import { all, parentOf, shows } from "./tree";

const TALLEST = 16_000;

const hiddenHeight = (element: Element) => {
  const frame =
    element.localName === "iframe" ? (element as HTMLIFrameElement).contentDocument : null;
  const { scrollHeight, clientHeight } = frame?.scrollingElement ?? element;
  return frame || /auto|scroll/.test(getComputedStyle(element).overflowY)
    ? scrollHeight - clientHeight
    : 0;
};

// Those that are at least half as tall as the window, innermost first.
export const shellScrollers = () =>
  all("body, body *, :host *")
    .filter((element) => element.clientHeight >= innerHeight / 2 && element.clientHeight < TALLEST)
    .filter((element) => element !== element.ownerDocument.scrollingElement)
    .filter((element) => element.localName !== "textarea" && hiddenHeight(element) > 1)
    .filter((element) => shows(element) && isInView(element))
    .reverse();

const isInView = (element: Element) => {
  const { left, right } = element.getBoundingClientRect();
  return right > 0 && left < innerWidth;
};

// Makes each, and all that is around it, taller by what it hides. True if there was any.
export const unrollShell = () => {
  const scrollers = shellScrollers();
  for (const scroller of scrollers) {
    const more = Math.min(hiddenHeight(scroller), TALLEST);
    if (more <= 1) continue; // It grew with its neighbour.
    const heights = new Map<HTMLElement, number>();
    for (let at: Element | undefined = scroller; at; at = parentOf(at))
      heights.set(at as HTMLElement, Number.parseFloat(getComputedStyle(at).height));
    // What is fixed adds nothing to the page's own height.
    const root = scroller.ownerDocument.documentElement;
    const bottom = scroller.getBoundingClientRect().bottom + scrollY;
    heights.set(root, Math.max(heights.get(root) ?? 0, bottom, innerHeight));
    for (const [{ style }, height] of heights) {
      style?.setProperty("transition", "none", "important");
      if (height >= 0) style?.setProperty("min-height", `${height + more}px`, "important");
    }
  }
  return scrollers.length > 0;
};
