// The page as the sweep reads it. js/src/dom does not serve here: it stays in one document and
// watches it, while this goes into frames of the same origin and is loaded afresh for each call.

export type Root = Document | ShadowRoot;

// The document, its open shadow roots, and those of the frames of its own origin.
export const roots = (root: Root = document): Root[] => {
  const found = [root];
  for (const element of root.querySelectorAll("*")) {
    const inner =
      element.shadowRoot ??
      (element.localName === "iframe" && (element as HTMLIFrameElement).contentDocument);
    if (inner) found.push(...roots(inner));
  }
  return found;
};

export const all = <Found extends Element = Element>(selector: string, within = roots()) =>
  within.flatMap((root) => [...root.querySelectorAll<Found>(selector)]);

export const parentOf = (node: Element | Text) =>
  node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot)?.host;

// As they are drawn: a slot has what is assigned to it, and a host has its shadow root's.
export const childrenOf = (element: Element): Iterable<Node> => {
  const assigned = (element as HTMLSlotElement).assignedNodes?.() ?? [];
  return assigned.length ? assigned : (element.shadowRoot ?? element).childNodes;
};

export const shows = (element: Element): boolean => {
  const style = getComputedStyle(element);
  if (style.display === "contents")
    return style.visibility === "visible" && shows(parentOf(element));
  const frame = (element.ownerDocument.defaultView as Window).frameElement;
  return (
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    (!frame || shows(frame))
  );
};

export const hasArea = (element: Element, least = 2) => {
  const { width, height } = element.getBoundingClientRect();
  return width >= least && height >= least;
};

// False if the hooks in the page's own world say no.
export const pageSays = (name: string) =>
  dispatchEvent(new Event(`surefoot:${name}`, { cancelable: true }));

export const nextFrame = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 500); // A page that is blocked from rendering has no frames.
  });
