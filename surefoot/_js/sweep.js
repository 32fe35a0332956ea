// Generated from js/src by `npm run build`. Do not edit.
(() => {
  // js/src/dom/calls.ts
  function exposeCalls(calls, helpers = {}) {
    const call = async (name, args) => {
      const called = calls[name];
      if (!called) throw new Error(`there is no call "${name}"`);
      return JSON.stringify(await called(args) ?? null);
    };
    Object.assign(globalThis, { surefoot: { call, ...helpers } });
  }

  // js/src/sweep/tree.ts
  var roots = (root = document) => {
    const found = [root];
    for (const element of root.querySelectorAll("*")) {
      const inner = element.shadowRoot ?? (element.localName === "iframe" && element.contentDocument);
      if (inner) found.push(...roots(inner));
    }
    return found;
  };
  var all = (selector, within = roots()) => within.flatMap((root) => [...root.querySelectorAll(selector)]);
  var parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
  var childrenOf = (element) => {
    const assigned = element.assignedNodes?.() ?? [];
    return assigned.length ? assigned : (element.shadowRoot ?? element).childNodes;
  };
  var shows = (element) => {
    const style = getComputedStyle(element);
    if (style.display === "contents")
      return style.visibility === "visible" && shows(parentOf(element));
    const frame = element.ownerDocument.defaultView.frameElement;
    return element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && (!frame || shows(frame));
  };
  var hasArea = (element, least = 2) => {
    const { width, height } = element.getBoundingClientRect();
    return width >= least && height >= least;
  };
  var nextFrame = () => new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 500);
  });

  // js/src/sweep/overflow.ts
  var CLIPS = /* @__PURE__ */ new Set(["hidden", "clip"]);
  var CONTROLS = "input, select, textarea, button";
  var viewportOverflow = () => {
    const own = getComputedStyle(document.documentElement).overflowX;
    return own === "visible" && document.body ? getComputedStyle(document.body).overflowX : own;
  };
  var label = (element) => {
    const id = element.getAttribute("id");
    const classes = [...element.classList].slice(0, 3).map((name) => `.${name}`);
    return element.localName + (id ? `#${id}` : "") + classes.join("");
  };
  var describe = (element) => {
    const anchor = element.hasAttribute("id") ? null : element.closest("[id]");
    return (anchor ? `${label(anchor)} ` : "") + label(element);
  };
  var isLeftward = () => getComputedStyle(document.body ?? document.documentElement).direction === "rtl";
  var pictured = ({ x, y, width, height }) => ({
    x: x + scrollX + (isLeftward() ? extent()[0] - innerWidth : 0),
    y: y + scrollY,
    width,
    height
  });
  var isPositioned = (style) => style.position === "absolute" || style.transform !== "none" || style.translate !== "none";
  var furthest = (scroller, clipped) => {
    const width = document.documentElement.clientWidth;
    const leftward = isLeftward();
    const past = (box) => leftward ? -box.left - scrollX : box.right + scrollX - width;
    const startsInView = (box) => past(box) < box.width;
    const isLost = (box, element) => shows(element) && startsInView(element.closest("table")?.getBoundingClientRect() ?? box);
    const range = document.createRange();
    let best = { pixels: 0, element: null, box: new DOMRect() };
    const consider = (box, element) => {
      const pixels = past(box);
      if (pixels > best.pixels + 0.5 && (!clipped || isLost(box, element)))
        best = { pixels, element, box };
    };
    const visit = (element) => {
      const style = getComputedStyle(element);
      if (style.display === "none" || style.position === "fixed") return;
      if (clipped && (isPositioned(style) || element.getAnimations().length)) return;
      if (element !== document.documentElement && element !== document.body) {
        if (!clipped || element.matches(CONTROLS)) consider(element.getBoundingClientRect(), element);
        if (style.overflowX !== "visible") return;
      }
      for (const child of childrenOf(element)) {
        if (child.nodeType === Node.ELEMENT_NODE) visit(child);
        else if (child.nodeType === Node.TEXT_NODE && child.data.trim()) {
          range.selectNodeContents(child);
          consider(range.getBoundingClientRect(), element);
        }
      }
    };
    visit(scroller);
    return best;
  };
  var innermostTooWide = (element) => {
    const next = [...element.children].find(
      (child) => child.scrollWidth > child.clientWidth + 1 && getComputedStyle(child).overflowX === "visible"
    );
    return next ? innermostTooWide(next) : element;
  };
  var overflowOf = (scroller, style) => {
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
      box: pictured(found.element ? found.box : element.getBoundingClientRect())
    };
  };
  var findOverflow = () => {
    const { body, documentElement, scrollingElement } = document;
    const own = overflowOf(scrollingElement ?? documentElement, viewportOverflow());
    if (own || !body || getComputedStyle(documentElement).overflowX === "visible") return own;
    const style = getComputedStyle(body).overflowX;
    return style === "visible" ? null : overflowOf(body, style);
  };
  var extent = () => {
    const scroller = document.scrollingElement ?? document.documentElement;
    if (!scroller) return [innerWidth, innerHeight];
    const width = CLIPS.has(viewportOverflow()) ? 0 : scroller.scrollWidth;
    return [Math.max(width, innerWidth), Math.max(scroller.scrollHeight, innerHeight)];
  };

  // js/src/sweep/freeze.ts
  var freeze = (within = roots()) => {
    for (const animation of within.flatMap((root) => root.getAnimations())) {
      if (animation.timeline?.constructor.name !== "DocumentTimeline") continue;
      const endless = animation.effect?.getComputedTiming().endTime === Infinity;
      if (endless) animation.cancel();
      else if (animation.playState === "running" && animation.playbackRate) animation.finish();
    }
    for (const svg of all(
      "svg:has(animate, animateTransform, animateMotion)",
      within
    )) {
      svg.pauseAnimations();
      svg.setCurrentTime(0);
    }
    for (const root of within) {
      root.activeElement?.style?.setProperty(
        "caret-color",
        "transparent",
        "important"
      );
    }
  };
  var showFirstFrame = (image) => {
    const canvas = document.createElement("canvas");
    canvas.width = image.naturalWidth;
    canvas.height = image.naturalHeight;
    try {
      canvas.getContext("2d").drawImage(image, 0, 0);
      image.srcset = canvas.toDataURL();
      return image.decode().catch(() => {
      });
    } catch {
      return null;
    }
  };
  var rewind = (video) => new Promise((resolve) => {
    video.pause();
    if (!video.currentTime) resolve(null);
    video.addEventListener("seeked", resolve);
    setTimeout(resolve, 1e3);
    video.currentTime = 0;
  });
  var boxOnPage = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const frame = element.ownerDocument.defaultView.frameElement;
    const [left, top] = frame ? boxOnPage(frame) : [scrollX, scrollY];
    return [left + x + (frame?.clientLeft ?? 0), top + y + (frame?.clientTop ?? 0), width, height];
  };
  var prepareScreenshot = async (masks) => {
    const within = roots();
    const gifs = all("img", within).filter(
      (image) => /\.gif($|\?)|^data:image\/gif/i.test(image.currentSrc)
    );
    await Promise.all([
      ...gifs.map(showFirstFrame),
      ...all("video", within).map(rewind)
    ]);
    freeze(within);
    const masked = masks.flatMap((selector) => all(selector, within));
    return { masks: masked.filter((e) => hasArea(e, 1)).map(boxOnPage), extent: extent() };
  };

  // js/src/sweep/settle.ts
  var LONGEST_CHANGING_MS = 1e3;
  var MOST_SCREENS = 30;
  var pageSays = (name) => dispatchEvent(new Event(`surefoot:${name}`, { cancelable: true }));
  var waitForIdle = async (until) => {
    let changed = false;
    const observer = new MutationObserver(() => {
      changed = true;
    });
    observer.observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true
    });
    for (let again = true; again && performance.now() < until; ) {
      const start = performance.now();
      const idle = pageSays("idle");
      changed = false;
      await (idle ? nextFrame() : new Promise((resolve) => setTimeout(resolve, 25)));
      if (idle && changed)
        globalThis.changingMs = (globalThis.changingMs ?? 0) + performance.now() - start;
      again = !idle || !pageSays("idle") || changed && globalThis.changingMs < LONGEST_CHANGING_MS;
    }
    observer.disconnect();
  };
  var loadLazyContent = async (until) => {
    const lazy = all("img[loading=lazy], iframe[loading=lazy]").filter(
      (e) => e.checkVisibility()
    );
    for (const element of lazy) element.loading = "eager";
    const height = document.scrollingElement?.scrollHeight ?? 0;
    const scrolled = globalThis.scrolledTo ?? 0;
    if (height <= Math.max(innerHeight, scrolled) || globalThis.scrolls === 2) return lazy.length > 0;
    if (pageSays("ignores-scroll")) return lazy.length > 0;
    globalThis.scrolls = (globalThis.scrolls ?? 0) + 1;
    globalThis.scrolledTo = height;
    const end = Math.min(height, MOST_SCREENS * innerHeight);
    for (let top = innerHeight; top < end && performance.now() < until; top += innerHeight) {
      scrollTo({ top, behavior: "instant" });
      await nextFrame();
      await nextFrame();
    }
    scrollTo({ top: 0, behavior: "instant" });
    return true;
  };
  var settle = async (milliseconds) => {
    const until = performance.now() + milliseconds;
    await waitForIdle(until);
    if (await loadLazyContent(until)) await waitForIdle(until);
  };
  var resetPage = (itemsByOrigin) => {
    const restore = () => {
      sessionStorage.clear();
      localStorage.clear();
      for (const { name, value } of itemsByOrigin[origin] ?? []) localStorage.setItem(name, value);
    };
    stop();
    const newest = setTimeout(() => {
    });
    for (let id = newest; id > 0 && id > newest - 1e5; id -= 1) clearTimeout(id);
    if (origin === "null") return;
    restore();
    addEventListener("pagehide", restore);
  };

  // js/src/sweep/inspect.ts
  var MOST_LINKS = 5e3;
  var SAMPLE = 200;
  var UNREAD = /* @__PURE__ */ new Set(["script", "style", "noscript", "template", "textarea", "title", "head"]);
  var GRAPHICS = "img, svg, canvas, video, audio, iframe, embed, object, input, select, textarea, button";
  var ACTS = [
    "[data-method]:not([data-method=get i])",
    "[data-turbo-method]:not([data-turbo-method=get i])",
    "[data-confirm], [data-turbo-confirm], [onclick*='confirm(']",
    "[hx-delete], [hx-post], [hx-put], [hx-confirm]"
  ].join();
  var CASES = {
    uppercase: (text) => text.toUpperCase(),
    lowercase: (text) => text.toLowerCase(),
    capitalize: (text) => text.replace(/(?<=^|\s)\p{L}/gu, (letter) => letter.toUpperCase())
  };
  var fieldText = (element) => {
    if (element.localName === "select")
      return element.selectedOptions[0]?.label ?? "";
    const isText = !["password", "hidden", "checkbox", "radio"].includes(
      element.type
    );
    return isText ? element.value : "";
  };
  var shownText = (most) => {
    let written = "";
    let drawn = "";
    const add = (text, style) => {
      written += text;
      drawn += CASES[style?.textTransform]?.(text) ?? text;
    };
    const visit = (element) => {
      if (written.length > most && written.trim().length > most) return;
      const style = getComputedStyle(element);
      if (style.display === "none" || style.opacity === "0") return;
      const isField = ["input", "select", "textarea"].includes(element.localName);
      if (isField) return add(shows(element) ? ` ${fieldText(element)} ` : "");
      if (UNREAD.has(element.localName)) return;
      const gap = element.localName === "br" || !/^(inline|contents)/.test(style.display);
      if (gap) add(" ");
      const frame = element.localName === "iframe" && element.contentDocument?.documentElement;
      const folded = element.localName === "details" && !element.open;
      for (const child of frame ? [frame] : childrenOf(element)) {
        if (child.nodeType === Node.ELEMENT_NODE) visit(child);
        else if (child.nodeType !== Node.TEXT_NODE) continue;
        else if (!child.data.trim()) add(" ");
        else if (!folded && shows(element)) add(child.data, style);
      }
      if (gap) add(" ");
    };
    if (document.documentElement) visit(document.documentElement);
    return (drawn === written ? written : `${written}\0${drawn}`).toWellFormed();
  };
  var hasGraphics = (within) => all(GRAPHICS, within).some((element) => shows(element) && hasArea(element)) || all("body *", within).some(
    (element) => getComputedStyle(element).backgroundImage.includes("url(") && shows(element) && hasArea(element)
  );
  var isBroken = async (image) => {
    const wanted = image.getAttribute("src")?.trim() || image.srcset || image.currentSrc;
    if (!wanted || !image.complete || image.naturalWidth || !shows(image)) return false;
    const isBeacon = ["width", "height"].some(
      (side) => parseFloat(image.getAttribute(side) ?? image.style[side]) <= 1
    );
    return !isBeacon && await image.decode().then(
      () => false,
      () => true
    );
  };
  var brokenImages = async (within) => {
    const images = all("img", within);
    const broken = await Promise.all(images.map(isBroken));
    return images.filter((_, at) => broken[at]).map((image) => image.currentSrc || image.src);
  };
  var linkFacts = (link) => {
    const marked = [link, ...link.querySelectorAll("[alt], [aria-label], [title]")];
    const names = marked.flatMap((e) => ["aria-label", "title", "alt"].map((a) => e.getAttribute(a)));
    return {
      url: URL.parse(link.getAttribute("href"), link.baseURI)?.href ?? "",
      label: [link.textContent.replace(/\s+/g, " ").slice(0, SAMPLE), ...names].filter(Boolean).join(" "),
      acts: link.matches(ACTS)
    };
  };
  var inspect = async ({ wait, selectors, wholeText, withLinks }) => {
    await settle(wait);
    const within = roots();
    freeze(within);
    const isHtml = /html|plain/.test(document.contentType) && !!document.documentElement;
    const isParsed = document.readyState !== "loading";
    const text = shownText(wholeText ? Infinity : SAMPLE);
    return {
      url: location.href,
      isHtml,
      isParsed,
      text,
      hasGraphics: text.trim().length < SAMPLE && hasGraphics(within),
      asksPassword: all("input[type=password]", within).some(shows),
      overflow: isHtml ? findOverflow() : null,
      found: selectors.filter((selector) => within.some((root) => root.querySelector(selector))),
      brokenImages: await brokenImages(within),
      icons: all("link[rel*=icon i], link[rel=manifest i]", [document]).map(
        (link) => link.href
      ),
      links: withLinks ? all("a[href], area[href]", within).slice(0, MOST_LINKS).map(linkFacts) : [],
      extent: extent()
    };
  };
  var badSelectors = (selectors) => selectors.filter((selector) => {
    try {
      document.createDocumentFragment().querySelector(selector);
      return false;
    } catch {
      return true;
    }
  });

  // js/src/sweep/main.ts
  exposeCalls({ badSelectors, inspect, prepareScreenshot, resetPage });
})();
