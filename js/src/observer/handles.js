// Names for elements that Python can hold between calls.

export const documentId = Math.random().toString(36).slice(2, 10);

const handles = new WeakMap();
const elements = new Map();
const collected = new FinalizationRegistry((handle) => elements.delete(handle));
let handed = 0;

export function handleOf(element) {
  if (!handles.has(element)) {
    const handle = `${documentId}:${++handed}`;
    handles.set(element, handle);
    elements.set(handle, new WeakRef(element));
    collected.register(element, handle);
  }
  return handles.get(element);
}

/** Null once the element has left the document. */
export function elementOf(handle, { orRemoved = false } = {}) {
  const element = elements.get(handle)?.deref();
  return element && (element.isConnected || orRemoved) ? element : null;
}
