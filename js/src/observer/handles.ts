// Names for elements that Python can hold between calls.

import type { PageElement } from "../dom/types";

export const documentId = Math.random().toString(36).slice(2, 10);

const handles = new WeakMap<Element, string>();
const elements = new Map<string, WeakRef<PageElement>>();
const collected = new FinalizationRegistry<string>((handle) => elements.delete(handle));
let handed = 0;

export function handleOf(element: Element) {
  if (!handles.has(element)) {
    const handle = `${documentId}:${++handed}`;
    handles.set(element, handle);
    elements.set(handle, new WeakRef(element));
    collected.register(element, handle);
  }
  return handles.get(element)!;
}

/** Null once the element has left the document. */
export function elementOf(handle: string, { orRemoved = false } = {}) {
  const element = elements.get(handle)?.deref();
  return element && (element.isConnected || orRemoved) ? element : null;
}
