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

  // js/src/sweep/accessibility.ts
  var TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  var violations = async () => {
    const options = { runOnly: TAGS, resultTypes: ["violations"], iframes: false, preload: false };
    return (await axe.run(document, options)).violations.map(({ id, help, nodes }) => ({
      rule: id,
      help,
      elements: nodes.map(({ target }) => target.flat().join(" "))
    }));
  };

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
  var pageSays = (name) => dispatchEvent(new Event(`surefoot:${name}`, { cancelable: true }));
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

  // js/src/sweep/anchors.ts
  var MOST_PLACES = 2e4;
  var SCRIPTED = "[role=button], [role=tab], [onclick], [aria-controls], [aria-haspopup]";
  var decoded = (fragment) => {
    try {
      return decodeURIComponent(fragment);
    } catch {
      return fragment;
    }
  };
  var places = () => {
    const names = all("[id], a[name]", [document]).flatMap((element) => [
      element.getAttribute("id"),
      element.localName === "a" && element.getAttribute("name")
    ]);
    const found = names.filter((name) => !!name);
    return found.length > MOST_PLACES ? null : found.map((name) => name.toWellFormed());
  };
  var urlOf = (link) => URL.parse(link.getAttribute("href") ?? "", link.baseURI);
  var anchorLinks = (within) => all("a[href*='#'], area[href*='#']", within).filter(
    (link) => link.ownerDocument === document && !link.matches(SCRIPTED) && urlOf(link)?.hash
  );
  var routesByBareHash = (links, known) => {
    if (!known || pageSays("ignores-hash")) return false;
    const here = location.href.split("#")[0];
    const own = links.map((link) => urlOf(link)).filter((to) => to.href.startsWith(`${here}#`));
    const fragments = new Set(own.map((to) => decoded(to.hash.slice(1))));
    if ([...fragments].some((fragment) => /^!?\//.test(fragment))) return false;
    const [named, { size }] = [new Set(known), fragments];
    return 2 * [...fragments].filter((fragment) => !named.has(fragment)).length > Math.max(size, 2);
  };

  // js/src/sweep/shell.ts
  var TALLEST = 16e3;
  var hiddenHeight = (element) => {
    const frame = element.localName === "iframe" ? element.contentDocument : null;
    const { scrollHeight, clientHeight } = frame?.scrollingElement ?? element;
    return frame || /auto|scroll/.test(getComputedStyle(element).overflowY) ? scrollHeight - clientHeight : 0;
  };
  var shellScrollers = () => all("body, body *, :host *").filter((element) => element.clientHeight >= innerHeight / 2 && element.clientHeight < TALLEST).filter((element) => element !== element.ownerDocument.scrollingElement).filter((element) => element.localName !== "textarea" && hiddenHeight(element) > 1).filter((element) => shows(element) && isInView(element)).reverse();
  var isInView = (element) => {
    const { left, right } = element.getBoundingClientRect();
    return right > 0 && left < innerWidth;
  };
  var unrollShell = () => {
    const scrollers = shellScrollers();
    for (const scroller of scrollers) {
      const more = Math.min(hiddenHeight(scroller), TALLEST);
      if (more <= 1) continue;
      const heights = /* @__PURE__ */ new Map();
      for (let at = scroller; at; at = parentOf(at))
        heights.set(at, Number.parseFloat(getComputedStyle(at).height));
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

  // js/src/sweep/settle.ts
  var LONGEST_CHANGING_MS = 1e3;
  var MOST_SCREENS = 30;
  var MOST_UNROLLS = 3;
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
  var settle = async (milliseconds, unroll) => {
    const until = performance.now() + milliseconds;
    await waitForIdle(until);
    if (await loadLazyContent(until)) await waitForIdle(until);
    while (unroll && (globalThis.unrolls ?? 0) < MOST_UNROLLS && unrollShell()) {
      globalThis.unrolls = (globalThis.unrolls ?? 0) + 1;
      await loadLazyContent(until);
      await waitForIdle(until);
    }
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

  // js/src/sweep/textFlaws.ts
  var MOST_ELEMENTS = 1e4;
  var MOST_FOUND = 30;
  var AROUND = 30;
  var FAINT = 1.5;
  var NO_VALUE = /(?<!\p{L})(?:NaN|undefined)+(?:px)?(?!\p{L})/u;
  var UNREAD = "script, style, noscript, template, head, select, svg, math";
  var CODE = "code, pre, kbd, samp, var, tt, textarea, [contenteditable]";
  var DISABLED = ":disabled, [aria-disabled=true]";
  var tidy = (text) => text.replace(/\s+/g, " ").trim().toWellFormed();
  var pen;
  var colorOf = (written) => {
    if (written.startsWith("rgb")) return [...(written.match(/[\d.]+/g) ?? []).map(Number), 1];
    pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = written;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
    return [red, green, blue, alpha / 255];
  };
  var over = (top, below, opacity) => [0, 1, 2].map((at) => below[at] + (top[at] - below[at]) * top[3] * opacity);
  var brightness = ([red, green, blue]) => 0.05 + 0.2126 * (red / 255) ** 2.2 + 0.7152 * (green / 255) ** 2.2 + 0.0722 * (blue / 255) ** 2.2;
  var isFaint = (text, paper) => Math.abs(Math.log(brightness(text) / brightness(paper))) < Math.log(FAINT);
  var boxOf = (text) => {
    const range = new Range();
    range.selectNodeContents(text);
    const box = [...range.getClientRects()].find(({ width, height }) => width > 4 && height > 4);
    if (!box) return null;
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    for (let at = parentOf(text); at && at !== document.documentElement; at = parentOf(at)) {
      const style = getComputedStyle(at);
      if (style.clip !== "auto" || style.clipPath.startsWith("inset(50%")) return null;
      if (style.overflow === "visible" || at === document.body) continue;
      const { left, top, right, bottom } = at.getBoundingClientRect();
      if (x < left || x > right || y < top || y > bottom) return null;
    }
    return { x: box.x + scrollX, y: box.y + scrollY, width: box.width, height: box.height };
  };
  var textFlaws = () => {
    const noValues = [];
    const [faint, onPictures] = [[], []];
    let room = MOST_ELEMENTS;
    const noteValue = (text, element) => {
      const at = text.search(NO_VALUE);
      if (at >= 0 && noValues.length < MOST_FOUND && shows(element))
        noValues.push(tidy(text.slice(Math.max(0, at - AROUND), at + AROUND)));
    };
    const visit = (element, outer) => {
      if (room-- <= 0 || element.matches(UNREAD)) return;
      const style = getComputedStyle(element);
      if (style.display === "none" || style.opacity === "0") return;
      const [opacity, own] = [outer.opacity * +style.opacity, colorOf(style.backgroundColor)];
      const below = own[3] === 1 ? outer.paper ?? own : outer.paper;
      const around = {
        paper: below && style.backgroundImage === "none" ? over(own, below, opacity) : null,
        opacity,
        isCode: outer.isCode || element.matches(CODE),
        isDisabled: outer.isDisabled || element.matches(DISABLED)
      };
      if (element.matches("input:not([type=password], [type=checkbox], [type=radio])"))
        noteValue(element.value, element);
      for (const child of childrenOf(element)) {
        if (child.nodeType === Node.ELEMENT_NODE) visit(child, around);
        if (!(child instanceof Text && /[\p{L}\p{N}]/u.test(child.data))) continue;
        if (!around.isCode) noteValue(child.data, element);
        const ink = colorOf(style.webkitTextFillColor);
        if (around.isDisabled || !ink[3]) continue;
        if (!around.paper) onPictures.push(child);
        else if (isFaint(over(ink, around.paper, opacity), around.paper)) faint.push(child);
      }
    };
    const white = { paper: [255, 255, 255], opacity: 1, isCode: false, isDisabled: false };
    if (document.documentElement) visit(document.documentElement, white);
    const maybeFaint = [...faint, ...onPictures].slice(0, 10 * MOST_FOUND).filter((text) => shows(parentOf(text))).map((text) => ({ text: tidy(text.data).slice(0, 2 * AROUND), box: boxOf(text) })).filter(({ box }) => box);
    return { noValues, maybeFaint: maybeFaint.slice(0, MOST_FOUND) };
  };
  var titles = (within) => {
    const headings = (tag) => all(tag, within).filter(shows).slice(0, 2);
    const texts = [...headings("h1"), ...headings("h2").slice(0, 1)].map((it) => it.textContent);
    return [document.title, ...texts].map((text) => tidy(text.slice(0, 200)));
  };

  // js/src/sweep/inspect.ts
  var MOST_LINKS = 5e3;
  var SAMPLE = 200;
  var UNREAD2 = /* @__PURE__ */ new Set(["script", "style", "noscript", "template", "textarea", "title", "head"]);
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
      if (UNREAD2.has(element.localName)) return;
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
      url: urlOf(link)?.href ?? "",
      label: [link.textContent.replace(/\s+/g, " ").slice(0, SAMPLE), ...names].filter(Boolean).join(" "),
      acts: link.matches(ACTS)
    };
  };
  var inspect = async ({
    wait,
    selectors,
    wholeText,
    withLinks,
    unroll
  }) => {
    await settle(wait, !!unroll);
    const within = roots();
    freeze(within);
    const isHtml = /html|plain/.test(document.contentType) && !!document.documentElement;
    const isParsed = document.readyState !== "loading";
    const text = shownText(wholeText ? Infinity : SAMPLE);
    const [anchors, known] = [anchorLinks(within).slice(0, MOST_LINKS), places()];
    const isRouter = routesByBareHash(anchors, known);
    const isRoute = (link) => isRouter && anchors.includes(link) && !known?.includes(urlOf(link)?.hash.slice(1));
    const links = withLinks ? all("a[href], area[href]", within).slice(0, MOST_LINKS) : [];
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
      links: links.map((link) => ({ ...linkFacts(link), routes: isRoute(link) })),
      anchors: anchors.map(linkFacts),
      places: isHtml && !isRouter ? known : null,
      titles: titles(within),
      ...textFlaws(),
      scrollsInside: unroll === false && shellScrollers().length > 0,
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
  exposeCalls({ badSelectors, inspect, prepareScreenshot, resetPage, violations });
})();
