// One direction in which an element scrolls. Positions count from where its content begins.
import { selectAll } from "../dom/textIndex";
import { closest, descendants, lineage, textBox } from "../dom/tree";
import { isShown, scrolls, styleOf } from "../dom/visibility";

/** A stretch of a track. */
export interface Span {
  start: number;
  end: number;
}

export interface DrawnItem extends Span {
  text: string;
}

export type Track = ReturnType<typeof trackOf>;
type Axis = typeof DOWN | typeof ACROSS;

const DOWN = {
  near: "top",
  far: "bottom",
  scroll: "scrollTop",
  length: "scrollHeight",
  view: "clientHeight",
  overflow: "overflowY",
} as const;
export const ACROSS = {
  near: "left",
  far: "right",
  scroll: "scrollLeft",
  length: "scrollWidth",
  view: "clientWidth",
  overflow: "overflowX",
} as const;
const PICTURES = /^(?:img|canvas|video|svg|iframe|textarea|select|object|embed)$/;

const isRoot = (element: Element) => element === document.scrollingElement;
const overflows = (element: Element, axis: Axis) =>
  element[axis.length] > element[axis.view] + 2 && element[axis.view] > 0;
const scrollsDown = (element: Element) =>
  overflows(element, DOWN) && scrolls(styleOf(element).overflowY);

/** A name for a scroller that is the same each time the page is loaded. */
const pathOf = (element: Element) => [...lineage(element)].map((at) => at.localName).join("<");

export function trackOf(element: Element, axis: Axis = DOWN) {
  const set = (value: number) => element.scrollTo({ [axis.near]: value, behavior: "instant" });
  const home = element[axis.scroll];
  const most = () => element[axis.length] - element[axis.view];
  const style = styleOf(element);
  const isNegative =
    axis === DOWN
      ? style.flexDirection === "column-reverse" && /flex/.test(style.display) && !isRoot(element)
      : style.direction === "rtl";
  // A chat opens at its end, and loads more at its top.
  const isReversed = isNegative || (home > 0 && home >= most() - 2);
  const track = {
    element,
    isDown: axis === DOWN,
    name: `${axis.near} ${pathOf(element)}`,
    view: () => element[axis.view],
    length: () => element[axis.length],
    position() {
      const scrolled = element[axis.scroll];
      return isNegative ? -scrolled : isReversed ? most() - scrolled : scrolled;
    },
    isAtEnd: (): boolean => track.position() >= most() - 2,
    holds: (node: Node) => isRoot(element) || !!closest(node, (at) => at === element),

    /** Also tells the page at once: a list that redraws in its handler need not wait a frame. */
    moveTo(position: number) {
      set(isNegative ? -position : isReversed ? most() - position : position);
      const event = new Event("scroll", { bubbles: isRoot(element) });
      (isRoot(element) ? document : element).dispatchEvent(event);
    },
    goHome: () => set(home),

    /** A function from a box on the screen, as the track stands now, to its place on the track. */
    ruler() {
      const near = isRoot(element) ? 0 : element.getBoundingClientRect()[axis.near];
      const [position, far] = [track.position(), near + track.view()];
      return (box: DOMRect): Span => {
        const start = position + (isReversed ? far - box[axis.far] : box[axis.near] - near);
        return { start, end: start + box[axis.far] - box[axis.near] };
      };
    },

    /** Texts, pictures and inner scrollers, in order. */
    drawn() {
      const [items, place] = [[] as DrawnItem[], track.ruler()];
      const add = (box: DOMRect, text: string) => box.height && items.push({ ...place(box), text });
      const enter = (inner: Element) => {
        const isSolid = PICTURES.test(inner.localName) || scrollsDown(inner);
        if (isSolid) add(inner.getBoundingClientRect(), "");
        return !isSolid && styleOf(inner).position !== "fixed";
      };
      for (const node of descendants(element, enter))
        if (node instanceof Text && node.data.trim()) add(textBox(node), node.data);
      return items.sort((a, b) => a.start - b.start);
    },

    /** The stretches with nothing drawn that are longer than `least`. `last` is what is drawn before one. */
    blanks(drawn: DrawnItem[], least: number) {
      const blanks = [];
      let [edge, last]: [number, DrawnItem | null] = [0, null];
      for (const item of [...drawn, { start: track.length(), end: 0 } as DrawnItem]) {
        if (item.start - edge > least) blanks.push({ start: edge, end: item.start, last });
        if (item.end > edge) [edge, last] = [item.end, item];
      }
      return blanks;
    },
    keepsRoom: (views: number): boolean =>
      track.blanks(track.drawn(), track.view() * views).length > 0,
  };
  return track;
}

/**
 * Inner tracks first. One that hides its overflow or runs sideways counts only if it keeps room
 * for what it has not drawn. `isKnown` is given an element and whether the track runs down.
 */
export function findTracks(isKnown: (element: Element, isDown: boolean) => boolean) {
  const root = document.scrollingElement;
  const elements = [...selectAll("*").filter((element) => element !== root), root].filter(Boolean);
  return [DOWN, ACROSS].flatMap((axis) =>
    elements.flatMap((element) => {
      if (!overflows(element, axis) || isKnown(element, axis === DOWN)) return [];
      const overflow = isRoot(element) ? "auto" : styleOf(element)[axis.overflow];
      const moves = scrolls(overflow) || overflow === "hidden";
      if (!moves || element.matches("input, textarea, select")) return [];
      if (!isRoot(element) && !isShown(element)) return [];
      const track = trackOf(element, axis);
      return (axis === DOWN && scrolls(overflow)) || track.keepsRoom(2) ? [track] : [];
    }),
  );
}

/** The track down which a person would scroll to this element. */
export const trackAround = (element: Element) =>
  trackOf([...lineage(element)].slice(1).find(scrollsDown) ?? document.scrollingElement!);
