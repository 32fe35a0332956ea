// What a script shows only because the pointer came by. A replay's pointer takes another way.

import { ask } from "../dom/hookMessages";
import { closest, contains, onMutation } from "../dom/tree";
import { revealerOf } from "../observer/hovering";
import { HOVER_CAUSE } from "../observer/origins";

const HID = /display:\s*none|visibility:\s*hidden/;

/** For each node that came so, what the pointer was over. */
const shownBy = new WeakMap<Node, Element>();
let hovered: Element | null = null;

/** With a button down it is a drag, whose changes last. */
export function notePointer(event: PointerEvent) {
  const [over] = event.composedPath() as Element[];
  hovered = event.buttons || over.matches?.("html, body") ? null : over;
}

onMutation((records) => {
  // A page that arrives under a resting pointer hears it, and the parser then adds the rest.
  const isParsed = document.readyState !== "loading";
  const byHover = hovered && isParsed && Number(ask("cause")) === HOVER_CAUSE;
  for (const { addedNodes, attributeName, oldValue, target } of records) {
    const wasHidden =
      attributeName === "hidden"
        ? oldValue !== null
        : attributeName === "style" && HID.test(oldValue ?? "");
    for (const node of wasHidden ? [target] : addedNodes) {
      if (byHover && !contains(node, hovered!)) shownBy.set(node, hovered!);
      else shownBy.delete(node);
    }
  }
});

export const cameByHover = (node: Node) => closest(node, (at) => shownBy.has(at));

/** What must be hovered for this element to show, by a style rule or by a script. */
export function hoverFor(element: Element) {
  const came = cameByHover(element);
  const source = came && shownBy.get(came);
  return source?.isConnected ? source : revealerOf(element);
}
