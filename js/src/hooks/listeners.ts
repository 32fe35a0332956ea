// Where the page listens for input.
import { apply, late, type Members, weakAdd, weakHas, wrap } from "./builtins";
import { closedHosts } from "./roots";

export const PRESSES = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "dblclick",
  "auxclick",
  "contextmenu",
  "touchstart",
  "touchend",
];
export const KEYS = ["keydown", "keypress", "keyup"];

const listening: Record<string, WeakSet<EventTarget>> = Object.create(null);
for (const type of [...PRESSES, ...KEYS, "input"]) listening[type] = new WeakSet();
wrap(EventTarget.prototype, "addEventListener", (method, self, rest) => {
  const owners = typeof rest[0] === "string" && listening[rest[0]];
  if (owners) weakAdd(owners, self ?? window);
  return apply(method, self, rest);
});

/** The first place on an event's path that listens to one of these types, or null. */
export function nearestListener(event: Event, types: string[]): EventTarget | null {
  const path = event.composedPath() as (EventTarget & Members<unknown>)[];
  for (let at = 0; at < path.length; at++) {
    for (let t = 0; t < types.length; t++) {
      if (weakHas(listening[types[t]], path[at]) || path[at][`on${types[t]}`]) return path[at];
    }
  }
  return null;
}

/** Whether the path may have listeners that were not seen being added. */
export function isPartlyHidden(event: Event) {
  const path = event.composedPath();
  for (let at = 0; at < path.length; at++) if (weakHas(closedHosts, path[at])) return true;
  return late;
}
