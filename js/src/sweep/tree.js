// The other scripts here run with this one, in an isolated world that the page cannot alter.
{
  // The document, its open shadow roots, and those of the frames of its own origin.
  const roots = (root = document) => {
    const found = [root];
    for (const element of root.querySelectorAll("*")) {
      const inner =
        element.shadowRoot ?? (element.localName === "iframe" && element.contentDocument);
      if (inner) found.push(...roots(inner));
    }
    return found;
  };

  const all = (selector, within = roots()) =>
    within.flatMap((root) => [...root.querySelectorAll(selector)]);

  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;

  // As they are drawn: a slot has what is assigned to it, and a host has its shadow root's.
  const childrenOf = (element) => {
    const assigned = element.assignedNodes?.() ?? [];
    return assigned.length ? assigned : (element.shadowRoot ?? element).childNodes;
  };

  const shows = (element) => {
    const style = getComputedStyle(element);
    if (style.display === "contents")
      return style.visibility === "visible" && shows(parentOf(element));
    const frame = element.ownerDocument.defaultView.frameElement;
    return (
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      (!frame || shows(frame))
    );
  };

  const hasArea = (element, least = 2) => {
    const { width, height } = element.getBoundingClientRect();
    return width >= least && height >= least;
  };

  const nextFrame = () =>
    new Promise((resolve) => {
      requestAnimationFrame(() => setTimeout(resolve));
      setTimeout(resolve, 500); // A page that is blocked from rendering has no frames.
    });

  Object.assign(globalThis, { roots, all, childrenOf, shows, hasArea, nextFrame });
}
