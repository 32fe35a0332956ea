// Generated from js/src by `npm run build`. Do not edit.
(() => {
  // js/src/viewer/address.ts
  var settings = new URLSearchParams(location.search);
  var setting = (name) => settings.get(name) ?? "";
  function setSetting(name, value) {
    if (value === setting(name)) return;
    if (value) settings.set(name, value);
    else settings.delete(name);
    replaceAddress(location.hash);
    for (const link of document.querySelectorAll("a[data-page]"))
      link.setAttribute("href", withSettings(link.dataset.page));
  }
  var withSettings = (page) => settings.size ? `${page}?${settings}` : page;
  function replaceAddress(hash) {
    try {
      history.replaceState(null, "", withSettings(location.pathname) + hash);
    } catch {
    }
  }
  var linkTo = (page) => ({ href: withSettings(page), "data-page": page });

  // js/src/viewer/content.ts
  var parsed = JSON.parse(document.getElementById("content").textContent);
  var runContent = parsed;

  // js/src/viewer/dom.ts
  function fill(node, classes, attributes, children) {
    if (classes.length) node.setAttribute("class", classes.join(" "));
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") node.addEventListener(name, value);
      else if (name === "style") Object.assign(node.style, value);
      else if (value !== null && value !== void 0) node.setAttribute(name, value);
    }
    for (const child of children.flat(Infinity)) if (child) node.append(child);
    return node;
  }
  function html(selector, attributes, ...children) {
    const [tag, ...classes] = selector.split(".");
    return fill(document.createElement(tag), classes, attributes, children);
  }
  function svg(selector, attributes, ...children) {
    const [tag, ...classes] = selector.split(".");
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return fill(node, classes, attributes, children);
  }
  var TONES = {
    passed: "good",
    done: "good",
    already_done: "good",
    failed: "bad",
    error: "warn",
    unconfirmed: "warn",
    skipped: "idle",
    not_run: "idle"
  };
  var MARKS = {
    good: "M4.5 8.4l2.4 2.4 4.6-5.2",
    bad: "M5.3 5.3l5.4 5.4m0-5.4l-5.4 5.4",
    warn: "M8 4.4v4.4m0 2.7v.1",
    idle: "M5.2 8h5.6",
    catch: "M8 3.6v2.2m0 4.4v2.2M3.6 8h2.2m4.4 0h2.2"
  };
  var toneOf = (status) => TONES[status];
  function toneOfCheck(check) {
    if (typeof check.holds !== "boolean") return "warn";
    return check.holds && !(check.mustChange && check.heldBefore !== false) ? "good" : "bad";
  }
  var toneOfChecks = (checks) => ["bad", "warn", "good"].find(
    (tone) => checks.some((check) => toneOfCheck(check) === tone)
  );
  function icon(tone, label) {
    const naming = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
    return svg(
      `svg.icon.${tone}`,
      { viewBox: "0 0 16 16", ...naming },
      svg("circle", { cx: 8, cy: 8, r: 8 }),
      svg("path", { d: MARKS[tone] })
    );
  }
  var chip = (tone, text) => html(`span.chip.${tone}`, {}, text);
  var words = (status) => status.replaceAll("_", " ");
  var counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  var duration = (ms) => Math.abs(ms) < 1e3 ? `${Math.round(ms)} ms` : `${(ms / 1e3).toFixed(ms < 1e4 ? 2 : 1)} s`;
  var dateOf = (when) => new Date(when).toLocaleString(void 0, { dateStyle: "medium", timeStyle: "medium" });
  function facts(pairs) {
    const given = pairs.filter(([, text]) => text);
    const entry2 = ([label, text]) => [html("dt", {}, label), html("dd", {}, text)];
    return given.length > 0 && html("dl.facts", {}, given.map(entry2));
  }
  function filters(choices, onChoice) {
    const group = html("div.filters", { role: "group", "aria-label": "Filter" });
    group.choose = (key) => {
      group.chosen = key;
      for (const button of group.children) {
        button.setAttribute("aria-pressed", `${button.value === key}`);
      }
      onChoice(key);
    };
    for (const [key, label, count] of choices) {
      const attributes = { type: "button", value: key, click: () => group.choose(key) };
      const number = count !== void 0 && [" ", html("b", {}, count.toLocaleString("en"))];
      group.append(html("button", attributes, label, number));
    }
    return group;
  }
  function switchTheme() {
    const root = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.style.colorScheme = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
    setSetting("theme", root.style.colorScheme);
  }
  if (/^(light|dark)$/.test(setting("theme")))
    document.documentElement.style.colorScheme = setting("theme");
  var whenNeared = /* @__PURE__ */ new WeakMap();
  var neared = new IntersectionObserver(
    (all) => {
      for (const { target } of all.filter((each) => each.isIntersecting)) {
        neared.unobserve(target);
        whenNeared.get(target)?.();
        whenNeared.delete(target);
      }
    },
    { rootMargin: "1200px" }
  );
  function whenNear(element, work) {
    whenNeared.set(element, work);
    neared.observe(element);
  }
  function onRequest(classes, title, make, isOpen = false) {
    const details = html(`details.${classes}`, {}, html("summary", {}, title));
    const fill2 = () => details.children.length === 1 && details.append(html("div", {}, make()));
    details.addEventListener("toggle", fill2);
    details.open = isOpen;
    if (isOpen) fill2();
    return details;
  }
  function masthead(keys, wayBack) {
    const hint = ([key, meaning]) => html("span", {}, html("kbd", {}, key), meaning);
    return html(
      "div.masthead",
      {},
      html("span.brand", {}, icon("good"), "Surefoot"),
      wayBack,
      html("span.keys", {}, keys.map(hint)),
      html("button", { type: "button", click: switchTheme }, "Light / dark")
    );
  }
  function onKeys(actions) {
    document.addEventListener("keydown", (event) => {
      const typing = event.target instanceof HTMLInputElement;
      if (typing || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
      event.preventDefault();
      actions[event.key]();
    });
  }

  // js/src/viewer/snapshotCss.ts
  var NOTHING = "data:,";
  var MOST_IMPORTS = 8;
  var ADDRESS = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
  var URL_CALL = String.raw`url\(\s*(${ADDRESS}|(?:[^)\\]|\\.)*?)\s*\)`;
  var PARTS = new RegExp(
    [
      String.raw`/\*.*?\*/`,
      String.raw`@import\s*(?:${URL_CALL}|(${ADDRESS}))([^;]*);?`,
      URL_CALL,
      String.raw`\\.|${ADDRESS}|\((?:any-)?hover\s*:\s*hover\)`,
      String.raw`:(hover|focus-within|focus-visible|focus|target|defined)(?![\w-])`
    ].join("|"),
    "gis"
  );
  var attributeFor = (pseudoClass) => `data-surefoot-${pseudoClass}`;
  var dataUrls = /* @__PURE__ */ new WeakMap();
  function dataUrlOf(resource) {
    if (!dataUrls.has(resource)) {
      const { type, text, base64 = "" } = resource;
      const body2 = text === void 0 ? `;base64,${base64}` : `,${encodeURIComponent(text)}`;
      dataUrls.set(resource, `data:${type}${body2}`.replace(/["\\\s]/g, ""));
    }
    return dataUrls.get(resource);
  }
  var absolute = (address, base) => URL.parse(address, base)?.href ?? "";
  function storedUrl(stored, address, base) {
    if (/^(data:|#)/i.test(address)) return address;
    const resource = stored.resource(address) ?? stored.resource(absolute(address, base));
    return resource ? dataUrlOf(resource) + (address.match(/#[\w-]+$/)?.[0] ?? "") : null;
  }
  var unquoted = (text) => text.replace(/^(["'])(.*)\1$/s, "$2").replace(/\\(\W)/g, "$1");
  function underConditions(css, conditions) {
    const [, layer, name = "", supports, media] = conditions.match(/^\s*(layer(?:\((.*?)\))?)?\s*(?:supports(\(.*\)))?(.*)$/s) ?? [];
    const rules = [
      layer && `@layer ${name}`,
      supports && `@supports ${supports}`,
      media?.trim() && `@media ${media}`
    ];
    return rules.reduce((inner, rule) => rule ? `${rule}{${inner}}` : inner, css);
  }
  function inStoredScheme(stored, css) {
    const scheme = stored.root?.[3]?.dark ? "dark" : "light";
    return css.replace(
      /\(\s*prefers-color-scheme\s*:\s*(\w+)\s*\)/g,
      (_, wanted) => wanted === scheme ? "(min-width: 0)" : "(max-width: 0)"
    ).replace(/(color-scheme\s*:)\s*(?:light\s+dark|dark\s+light)/g, `$1 ${scheme}`);
  }
  function offlineCss(stored, css, base, depth = 0) {
    return inStoredScheme(stored, css).replace(
      PARTS,
      (whole, importUrl, importText, conditions, address, pseudoClass) => {
        if (pseudoClass)
          return pseudoClass === "defined" ? ":not([data-surefoot])" : `[${attributeFor(pseudoClass)}]`;
        if (address !== void 0) {
          if (/^["']?(data:|#)/i.test(address)) return whole;
          return `url("${storedUrl(stored, unquoted(address), base) ?? NOTHING}")`;
        }
        if (conditions === void 0) return whole.startsWith("/*") ? "" : whole;
        const url = absolute(unquoted(importUrl ?? importText), base);
        const text = depth < MOST_IMPORTS && stored.resource(url)?.text || "";
        return underConditions(offlineCss(stored, text, url, depth + 1), conditions);
      }
    );
  }

  // js/src/viewer/drawSnapshot.ts
  var HTML = "http://www.w3.org/1999/xhtml";
  var MOST_FRAME_DEPTH = 6;
  var ACTIVE_TAGS = /^(script|noscript|meta|base|source|track|portal|fencedframe|set|animate\w*)$/;
  var ACTIVE_ATTRIBUTES = /^(on.*|src.*|poster|background|data|(form)?action|ping|auto(focus|play)|sandbox|allow.*|is|loading)$/i;
  var REPLACEMENTS = {
    link: "style",
    frame: "iframe",
    object: "canvas",
    embed: "canvas"
  };
  var BLANK = "repeating-linear-gradient(45deg, #8882 0 8px, #8881 8px 16px)";
  var STILL = "*, ::before, ::after { transition: none !important; }";
  var NO_SCROLLBARS = ":not(textarea) { scrollbar-width: none !important; }";
  var rewritten = /* @__PURE__ */ new WeakMap();
  function snapshotFrame() {
    const frame2 = document.createElement("iframe");
    frame2.setAttribute("sandbox", "allow-same-origin");
    frame2.inert = true;
    return frame2;
  }
  function* withAncestors(node) {
    for (let at = node; at; at = at.parentNode ?? at.host)
      if (at.nodeType === Node.ELEMENT_NODE) yield at;
  }
  function ifAllowed(work) {
    try {
      work();
    } catch {
    }
  }
  var Drawing = class _Drawing {
    stored;
    page;
    view;
    state;
    base;
    depth;
    made = /* @__PURE__ */ new Map();
    sheets = /* @__PURE__ */ new Map();
    roots = [];
    onceConnected = [];
    scrolls = [];
    constructor(stored, frame2, depth) {
      this.stored = stored;
      this.page = frame2.contentDocument;
      this.view = frame2.contentWindow;
      this.state = stored.root?.[3] ?? {};
      this.base = this.state.url ?? "";
      this.depth = depth;
    }
    async draw() {
      const { page, state } = this;
      page.open();
      page.write(state.quirks ? "" : "<!doctype html>");
      page.close();
      page.documentElement.remove();
      this.fill(page, this.stored.root?.[2] ?? []);
      this.markStates();
      const waits = this.onceConnected.map(async (work) => work());
      this.settle();
      await Promise.allSettled([...waits, page.fonts.ready]);
      this.settle();
    }
    settle() {
      for (const animation of this.roots.flatMap((root) => root.getAnimations())) {
        const { endTime } = animation.effect?.getComputedTiming() ?? {};
        ifAllowed(() => endTime === Infinity ? animation.pause() : animation.finish());
      }
      const all = [...this.scrolls, [this.view, this.state.scroll ?? [0, 0]]];
      for (const [scroller, [left, top]] of all)
        scroller.scrollTo({ left, top, behavior: "instant" });
    }
    markStates() {
      const { hovered, focused, focusVisible, targeted } = this.state;
      const mark = (name, id, most) => {
        for (const element of [...withAncestors(this.made.get(id ?? -1))].slice(0, most))
          element.setAttribute(attributeFor(name), "");
      };
      mark("hover", hovered);
      mark("focus-within", focused);
      mark("focus", focused, 1);
      mark("focus-visible", focusVisible ? focused : void 0, 1);
      mark("target", targeted, 1);
    }
    fill(parent, children) {
      const adopted = [];
      for (const id of children) {
        const node = this.stored.node(id);
        if (node === void 0 || this.made.has(id)) continue;
        if (typeof node === "string") parent.appendChild(this.page.createTextNode(node));
        else if (node[0] === "#shadow") ifAllowed(() => this.addShadow(parent, id, node));
        else if (node[0] !== "#sheet") ifAllowed(() => parent.appendChild(this.element(id, node)));
        else if (parent.nodeType === Node.ELEMENT_NODE) parent.textContent = this.cssOf(node);
        else adopted.push(this.sheet(id, node));
      }
      if (parent.nodeType === Node.ELEMENT_NODE) return;
      const root = parent;
      root.adoptedStyleSheets = [...adopted, this.sheet(-1, this.ownSheet())];
      this.roots.push(root);
    }
    addShadow(host, id, [, , children]) {
      const root = host.attachShadow({ mode: "open" });
      this.made.set(id, root);
      this.fill(root, children);
    }
    ownSheet() {
      const { scrollbar, colorScheme } = this.state;
      const scheme = colorScheme ? `:where(:root) { color-scheme: ${colorScheme}; }` : "";
      return ["#sheet", {}, [], { css: STILL + scheme + (scrollbar ? "" : NO_SCROLLBARS) }];
    }
    sheet(id, node) {
      if (!this.sheets.has(id)) {
        this.sheets.set(id, new this.view.CSSStyleSheet());
        this.sheets.get(id)?.replaceSync(this.cssOf(node));
      }
      return this.sheets.get(id);
    }
    cssOf([, , , state = {}]) {
      if (state.disabled) return "";
      if (!rewritten.has(state)) {
        const css = state.css ?? this.stored.resource(state.url ?? "")?.text ?? "";
        rewritten.set(state, offlineCss(this.stored, css, state.url ?? this.base));
      }
      return rewritten.get(state);
    }
    element(id, [given, attributes, children, state = {}]) {
      const plain = given.toLowerCase().replace(/.*:/, "");
      const tag = ACTIVE_TAGS.test(plain) ? "template" : REPLACEMENTS[plain] ?? given;
      const namespace = state.namespace ?? HTML;
      const element = namespace === HTML ? this.page.createElement(tag) : this.page.createElementNS(namespace, tag);
      this.made.set(id, element);
      for (const [name, value] of Object.entries(attributes))
        if (!ACTIVE_ATTRIBUTES.test(name)) ifAllowed(() => this.setAttribute(element, name, value));
      this.fill(element, children);
      ifAllowed(() => this.restore(element, state));
      return element;
    }
    setAttribute(element, name, value) {
      if (name === "style") element.setAttribute(name, offlineCss(this.stored, value, this.base));
      else if (name === "media") element.setAttribute(name, inStoredScheme(this.stored, value));
      else if (!/(^|:)href$/i.test(name)) element.setAttribute(name, value);
      else if (value.startsWith("#")) element.setAttribute("href", value);
      else if (element.localName === "use") this.addIcon(element, value);
      else if (/^(a|area)$/.test(element.localName)) element.setAttribute("href", `#${value}`);
      else element.setAttribute("href", storedUrl(this.stored, value, this.base) ?? "data:,");
    }
    /** `<use>` takes no data URL, so the icon is copied from its sheet. */
    addIcon(use, address) {
      const text = this.stored.resource(absolute(address, this.base))?.text ?? "";
      const sheet = new DOMParser().parseFromString(text, "image/svg+xml");
      const icon2 = sheet.getElementById(address.replace(/.*#/, ""));
      if (!icon2) return;
      for (const part of icon2.querySelectorAll("script, foreignObject, image, a")) part.remove();
      icon2.id = `surefoot-icon-${this.made.size}`;
      use.setAttribute("href", `#${icon2.id}`);
      use.append(this.page.importNode(icon2, true));
    }
    restore(element, state) {
      const tag = element.localName;
      if (state.scroll) this.scrolls.push([element, state.scroll]);
      if (state.masked)
        element.style.cssText += ";color:#0000!important;background:#3f3f46!important";
      if (state.layer) this.onceConnected.push(() => this.raise(element, state));
      if (tag === "img") this.restoreImage(element, state);
      else if (tag === "iframe") this.restoreFrame(element, state);
      else if (state.size) this.onceConnected.push(() => this.restorePainted(element, state));
      else if (state.selected) {
        const list = element;
        list.selectedIndex = -1;
        for (const index of state.selected) list.options[index].selected = true;
      } else if (tag === "input" || tag === "textarea") {
        const field = element;
        if (tag === "input")
          Object.assign(field, { checked: !!state.checked, indeterminate: !!state.indeterminate });
        if (state.value && field.type === "file") {
          const chosen = new DataTransfer();
          chosen.items.add(new File([], state.value));
          field.files = chosen.files;
        } else if (state.value) field.value = state.value;
      }
    }
    raise(element, { layer }) {
      const focused = document.activeElement;
      if (layer === "popover") element.showPopover();
      else {
        element.removeAttribute("open");
        element.showModal();
      }
      focused?.focus({ preventScroll: true });
    }
    restoreImage(image, { url, size }) {
      if (!url) return;
      const [width, height] = size ?? [0, 0];
      const blank = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="gray" opacity=".2"/></svg>`;
      const missing = size ? `data:image/svg+xml,${encodeURIComponent(blank)}` : "data:,";
      image.src = storedUrl(this.stored, url, this.base) ?? missing;
      this.onceConnected.push(async () => {
        await image.decode();
        if (!width || image.naturalWidth === width || /\s/.test(image.src)) return;
        image.srcset = `${image.src} ${image.naturalWidth / width}x`;
        await image.decode();
      });
    }
    /** Where no script may run, a canvas is an empty inline box. */
    restorePainted(element, { size = [0, 0], url }) {
      const { style } = element;
      if (this.view.getComputedStyle(element).display === "inline") style.display = "inline-block";
      [style.width, style.height] = size.map((length) => `${length}px`);
      const isStored = url?.startsWith("data:image/");
      style.backgroundImage = isStored ? `url(${JSON.stringify(url)})` : BLANK;
      if (isStored) style.backgroundSize = "100% 100%";
    }
    restoreFrame(frame2, state) {
      const inner = this.stored.inFrame(state.frame ?? "");
      if (inner && this.depth < MOST_FRAME_DEPTH)
        this.onceConnected.push(() => new _Drawing(inner, frame2, this.depth + 1).draw());
    }
  };
  async function drawSnapshot(stored, frame2) {
    const { size: [width, height] = [0, 0], dark } = stored.root?.[3] ?? {};
    const colorScheme = dark ? "dark" : "light";
    Object.assign(frame2.style, { width: `${width}px`, height: `${height}px`, colorScheme });
    await new Drawing(stored, frame2, 0).draw();
    frame2.dataset.drawn = "";
  }

  // js/src/snapshots/format.ts
  var DOCUMENT_ID = 0;

  // js/src/viewer/snapshotStore.ts
  var snapshots = [];
  var versions = /* @__PURE__ */ new Map();
  var resources = /* @__PURE__ */ new Map();
  function append(lists, key, value) {
    const list = lists.get(key);
    if (list) list.push(value);
    else lists.set(key, [value]);
  }
  var snapshotsLoaded = Promise.resolve();
  function startLoading(packed) {
    snapshotsLoaded = load(packed);
  }
  async function load(packed) {
    if (!packed) return;
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const stored = JSON.parse(
      await new Response(stream).text()
    );
    for (const resource of stored.resources) append(resources, resource.url, resource);
    for (const snapshot of stored.snapshots) {
      for (const [document2, nodes] of Object.entries(snapshot.changes ?? {}))
        for (const id in nodes) append(versions, `${document2} ${id}`, [snapshots.length, nodes[id]]);
      snapshots.push(snapshot);
    }
  }
  var StoredDocument = class _StoredDocument {
    index;
    name;
    constructor(index, name = snapshots[index].top ?? "") {
      this.index = index;
      this.name = name;
    }
    node(id) {
      return versions.get(`${this.name} ${id}`)?.findLast(([since]) => since <= this.index)?.[1];
    }
    get root() {
      return this.node(DOCUMENT_ID);
    }
    inFrame(handle) {
      const name = snapshots[this.index].frames?.[handle];
      return name ? new _StoredDocument(this.index, name) : null;
    }
    /** A response is read a moment after the page has used it, so the first counts from the start. */
    resource(url) {
      const all = resources.get(url.replace(/#.*/s, ""));
      return all?.findLast(({ at }) => at <= snapshots[this.index].at) ?? all?.[0];
    }
  };

  // js/src/viewer/screen.ts
  var mediumOf = (shot) => shot.snapshot === null || shot.partial && shot.file && !shot.warning ? "picture" : "snapshot";
  function closeUp({ width, height }, { box, point }) {
    if (!box && !point) return { x: 0, y: 0, width, height };
    const area = box ?? { ...point, width: 0, height: 0 };
    const share = Math.min(
      1,
      Math.max(0.45, (area.width + 160) / width, (area.height + 160) / height)
    );
    const start = (middle, whole) => Math.max(0, Math.min(whole * (1 - share), middle - whole * share / 2));
    const [x, y] = [start(area.x + area.width / 2, width), start(area.y + area.height / 2, height)];
    return { x, y, width: width * share, height: height * share };
  }
  function outline({ x, y, width, height }) {
    const shape = { x: x - 6, y: y - 6, width: width + 12, height: height + 12, rx: 10 };
    return [svg("rect.halo", shape), svg("rect.target", shape)];
  }
  function pointer({ x, y }, size, missed) {
    const transform = `translate(${x} ${y}) scale(${size / 20})`;
    const d = "M0 0V17L4.2 13.2L7.2 20L10.4 18.6L7.4 12H13Z";
    return svg(missed ? "path.click.missed" : "path.click", { d, transform });
  }
  var waiting = /* @__PURE__ */ new Set();
  async function drawNext() {
    await snapshotsLoaded;
    const [next] = waiting;
    if (!next) return;
    waiting.delete(next);
    if (waiting.size) setTimeout(drawNext);
    next();
  }
  var resized = new ResizeObserver((all) => {
    for (const { target } of all) target.fit();
  });
  var neared2 = new IntersectionObserver(
    (all) => {
      for (const { target, isIntersecting } of all) target.setNear(isIntersecting);
    },
    { rootMargin: "600px" }
  );
  function screen(label, shot, marks = {}, medium = mediumOf(shot)) {
    const size = shot.viewport;
    const { width, height } = size;
    const href = runContent.pictures[shot.file ?? ""];
    const drawing = svg(
      "svg",
      { role: "img", "aria-label": `The screen: ${label}`, viewBox: `0 0 ${width} ${height}` },
      medium === "picture" && svg("image", { href, width, height, preserveAspectRatio: "none" }),
      marks.box && outline(marks.box),
      marks.point && pointer(marks.point, width / 36, marks.missed)
    );
    const made = html("div.screen", {}, drawing);
    made.style.setProperty("--ratio", `${width / height}`);
    let frame2 = null;
    made.fit = () => {
      const isZoomed = document.body.classList.contains("zoomed") && !made.closest("dialog");
      const view = closeUp(size, isZoomed ? marks.focus ?? marks : {});
      drawing.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
      const scale2 = made.getBoundingClientRect().width / view.width;
      if (frame2) frame2.style.transform = `scale(${scale2}) translate(${-view.x}px, ${-view.y}px)`;
    };
    const draw2 = () => {
      if (frame2 || !made.isConnected) return;
      frame2 = snapshotFrame();
      frame2.title = `Snapshot: ${label}`;
      made.prepend(frame2);
      made.fit();
      void drawSnapshot(new StoredDocument(shot.snapshot), frame2);
    };
    made.setNear = (isNear) => {
      if (isNear) {
        if (!waiting.size) setTimeout(drawNext);
        waiting.add(draw2);
        return;
      }
      waiting.delete(draw2);
      frame2?.remove();
      frame2 = null;
    };
    resized.observe(made);
    if (medium === "snapshot") neared2.observe(made);
    return made;
  }
  function switchZoom() {
    const zoomed = document.body.classList.toggle("zoomed");
    for (const each of document.querySelectorAll(".screen")) each.fit();
    return zoomed;
  }

  // js/src/viewer/filmstrip.ts
  var lastShotOf = (step) => step.shot ?? step.history.at(-1)?.after ?? null;
  function still(step) {
    const [shot, tone] = [lastShotOf(step), toneOf(step.status)];
    const title = `${step.number}. ${step.action}`;
    const isDoubtful = shot?.warning && mediumOf(shot) === "picture";
    const holder = html(isDoubtful ? "div.doubtful" : "div", {});
    if (shot) whenNear(holder, () => holder.append(screen(`after step ${step.number}`, shot)));
    return html(
      `a.still.${tone}`,
      { href: `#${step.anchor}`, title, tabindex: -1 },
      holder,
      html(
        "p",
        {},
        icon(step.catches.length && tone === "good" ? "catch" : tone),
        html("span", {}, title)
      )
    );
  }
  function filmstrip() {
    const steps = runContent.steps.filter((step) => step.status !== "not_run");
    const attributes = { role: "group", "aria-label": "Filmstrip" };
    return steps.some(lastShotOf) && html("div.filmstrip", attributes, steps.map(still));
  }
  function showInFilmstrip(anchor) {
    document.querySelector(".still[aria-current]")?.removeAttribute("aria-current");
    const still2 = document.querySelector(`.still[href="#${anchor}"]`);
    still2?.setAttribute("aria-current", "true");
    const strip = still2?.parentElement;
    strip?.scrollTo(still2.offsetLeft - strip.clientWidth / 2 + 80, 0);
  }

  // js/src/viewer/picking.ts
  var pickers = /* @__PURE__ */ new WeakMap();
  function pick(frame2, x, y) {
    const [page, view] = [frame2.contentDocument, frame2.contentWindow];
    if (!page?.documentElement || !view) return null;
    frame2.inert = false;
    if (!pickers.has(page)) pickers.set(page, pickerIn(view));
    const picker2 = pickers.get(page);
    const element = picker2.workedAt(x, y);
    const box = element.getBoundingClientRect();
    if (element.localName !== "iframe") return { box, target: () => picker2.targetOf(element) };
    const [left, top] = [box.x + element.clientLeft, box.y + element.clientTop];
    const inner = pick(element, x - left, y - top);
    if (!inner) return null;
    const { width, height } = inner.box;
    return { ...inner, box: { x: left + inner.box.x, y: top + inner.box.y, width, height } };
  }
  var PLAIN = /^\p{L}[\p{L}\p{N} ._/-]*(?<! )$/u;
  var KEYWORD = /^(true|false|null|yes|no|on|off)$/i;
  var scalar = (text) => PLAIN.test(text) && !KEYWORD.test(text) ? text : JSON.stringify(text.replaceAll("${", "$$${"));
  function targetText({ names, role, testId, css, at, inside, nth }) {
    const fields = Object.entries({
      name: names?.length && scalar(names[0]),
      role,
      test_id: testId && scalar(testId),
      css: css && scalar(css),
      at: at && `[${at.x}, ${at.y}]`,
      inside: inside && targetText(inside),
      nth
    }).filter(([, value]) => value);
    if (fields.length === 1 && fields[0][0] === "name") return `${fields[0][1]}`;
    return `{${fields.map((field) => field.join(": ")).join(", ")}}`;
  }

  // js/src/viewer/enlarged.ts
  var PARTIAL = "A canvas here may lag behind, and video and WebGL are left blank.";
  var dialog = html("dialog.enlarged", { "aria-label": "Enlarged screen" });
  var opener = null;
  var warningOf = (shot, medium) => medium === "picture" ? shot.warning : shot.partial ? PARTIAL : null;
  function picker(shown) {
    const answer = html("p.picked", { role: "status" }, "Click an element to get its target.");
    const outline2 = html("div.outline", { hidden: "" });
    shown.append(outline2);
    shown.classList.add("picking");
    const mark = (event) => {
      const frame2 = shown.querySelector("iframe");
      const area = shown.getBoundingClientRect();
      const scale2 = area.width / (frame2?.offsetWidth ?? 1);
      const found = frame2 && pick(frame2, (event.x - area.x) / scale2, (event.y - area.y) / scale2);
      outline2.hidden = !found;
      if (!found) return null;
      const { x: left, y: top, width, height } = found.box;
      for (const [side, length] of Object.entries({ left, top, width, height }))
        outline2.style.setProperty(side, `${length * scale2}px`);
      return found;
    };
    shown.addEventListener("mousemove", mark);
    shown.addEventListener("click", (event) => {
      const target = mark(event)?.target();
      if (!target) return;
      const code = html("code", {}, targetText(target));
      const copy = () => {
        getSelection()?.selectAllChildren(code);
        navigator.clipboard?.writeText(code.textContent).catch(() => {
        });
      };
      answer.replaceChildren("Target", code, html("button", { type: "button", click: copy }, "Copy"));
    });
    return answer;
  }
  function move(by) {
    const all = [...document.querySelectorAll("button.enlarge")].filter(
      (each) => each.checkVisibility()
    );
    const next = all[all.indexOf(opener) + by];
    next?.scrollIntoView({ block: "center" });
    next?.click();
  }
  function enlarge(from, label, shot, marks) {
    opener = from;
    const [stage, footer] = [html("div.stage", {}), html("footer", {})];
    const show = (medium) => {
      const shown = screen(label, shot, marks, medium);
      const warning = warningOf(shot, medium);
      stage.replaceChildren(shown);
      footer.replaceChildren(
        medium === "snapshot" ? picker(shown) : "",
        warning ? html("p.warning", {}, warning) : ""
      );
    };
    const media = filters(
      [
        ["snapshot", "Snapshot"],
        ["picture", "Screenshot"]
      ],
      show
    );
    const button = (text, name, click) => html("button", { type: "button", "aria-label": name, click }, text);
    const close = button("Close", "Close", () => dialog.close());
    const place2 = from.closest(".entry")?.querySelector("h2")?.textContent;
    const header = html(
      "header",
      {},
      html("h2", {}, label, " ", html("span.place", {}, place2)),
      shot.snapshot !== null && shot.file && media,
      button("←", "Previous screen", () => move(-1)),
      button("→", "Next screen", () => move(1)),
      close
    );
    dialog.replaceChildren(header, stage, footer);
    media.choose(mediumOf(shot));
    if (!dialog.open) document.body.appendChild(dialog).showModal();
    close.focus();
  }
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "ArrowLeft" || event.key === "ArrowRight")
      move(event.key === "ArrowLeft" ? -1 : 1);
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.matches(".stage")) dialog.close();
  });
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    dialog.replaceChildren();
    opener?.focus({ preventScroll: true });
  });

  // js/src/viewer/frame.ts
  function frame(label, shot, marks = {}) {
    if (!shot) {
      const absent = html("div.absent", {}, "No frame was stored.");
      return html("figure.frame", {}, html("figcaption", {}, html("b", {}, label)), absent);
    }
    const { box, point, missed, boxLabel = "target" } = marks;
    const medium = mediumOf(shot);
    const warning = warningOf(shot, medium);
    const click = () => enlarge(opener2, label, shot, marks);
    const opener2 = html("button.enlarge", {
      type: "button",
      "aria-label": `Enlarge: ${label}`,
      click
    });
    opener2.style.setProperty("--ratio", `${shot.viewport.width / shot.viewport.height}`);
    opener2.append(screen(label, shot, marks));
    return html(
      medium === "picture" && warning ? "figure.frame.doubtful" : "figure.frame",
      {},
      html(
        "figcaption",
        {},
        html("b", {}, label),
        html("span", {}, `at ${duration(Math.max(0, shot.at - runContent.startedAt) * 1e3)}`),
        box && html("span.legend.target", {}, boxLabel),
        point && html(missed ? "span.legend.click.missed" : "span.legend.click", {}, "pointer")
      ),
      opener2,
      warning && html("p.warning", {}, warning)
    );
  }

  // js/src/viewer/overview.ts
  var stoppingStep = () => runContent.steps.findLast((step) => step.number === runContent.failedStep && step.status !== "not_run");
  function failureFrame() {
    const shown = (label, shot, marks = {}) => shot && frame(label, shot, marks);
    const step = stoppingStep();
    const rule = runContent.rules.find((each) => !each.holds && each.shot);
    if (rule && (!step || runContent.reasonCode === "rule_broken"))
      return shown("When the rule broke", rule.shot);
    if (!step) return shown("The screen at the end", runContent.last);
    if (step.beforeSearch) return shown("Before the search scrolled", step.beforeSearch);
    return shown(`After step ${step.number}`, lastShotOf(step) ?? runContent.last);
  }
  var cause = ([label, text]) => html("div.cause", {}, html("h4", {}, label), html("p", {}, text));
  function difference() {
    if (!runContent.difference) return null;
    const { position, place: place2, subject, passed, failed, passedAt } = runContent.difference;
    const href = position ? `#step-${position}` : place2 === "the checks" ? "#state" : "#load";
    const when = passedAt > 0 ? `of ${dateOf(passedAt * 1e3)}` : "";
    return html(
      "div.difference",
      {},
      html(
        "p",
        {},
        subject ? [
          "First differs from the last passing run at ",
          html("a", { href }, place2),
          `: ${subject}`
        ] : "Nothing that was recorded differs from the last passing run",
        " ",
        html("span", {}, when && `(run ${when})`)
      ),
      facts([
        ["Then", passed],
        ["Now", failed]
      ])
    );
  }
  function failure(firstFailure) {
    const { reason, causes, failure: lines } = runContent;
    if (!reason && !lines.length) return null;
    return html(
      `div.notice.failure.${toneOf(runContent.verdict)}`,
      {},
      html(
        "div.story",
        {},
        html(
          "p.reason",
          {},
          reason,
          " ",
          firstFailure && html("a", { href: `#${firstFailure}` }, "Show me")
        ),
        causes.map(cause),
        facts(lines),
        difference()
      ),
      runContent.verdict !== "passed" && failureFrame()
    );
  }
  function overview(firstFailure) {
    const tone = toneOf(runContent.verdict);
    const wrong = runContent.steps.flatMap(
      (step) => step.catches.filter(({ kind }) => kind === "wrong_click").map(() => step)
    );
    const figures = [
      duration(runContent.durationMs),
      counted(runContent.steps.length, "step"),
      counted(runContent.checks.length, "state check"),
      runContent.startedAt > 0 && dateOf(runContent.startedAt * 1e3),
      runContent.url
    ];
    return html(
      `header.verdict.${tone}`,
      {},
      html("h1", {}, html(`span.badge.${tone}`, {}, icon(tone), runContent.verdict), " ", runContent.name),
      html(
        "p.figures",
        {},
        wrong.length > 0 && html(
          "a.chip.catch",
          { href: `#${wrong[0].anchor}` },
          `${counted(wrong.length, "wrong click")} caught`
        ),
        runContent.tags.map((tag) => chip("idle", tag)),
        figures.filter(Boolean).map((figure) => html("span", {}, figure))
      ),
      failure(firstFailure),
      runContent.caveats.length > 0 && html("div.notice.warn", {}, facts(runContent.caveats)),
      runContent.triage && html("div.notice.idle", {}, html("h4", {}, runContent.modelNote), html("p", {}, runContent.triage))
    );
  }

  // js/src/viewer/activity.ts
  var LEVELS = { error: "bad", assert: "bad", warning: "warn" };
  function shortUrl(url) {
    const origin = URL.parse(runContent.url ?? "")?.origin;
    return origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
  }
  var body = (label, text) => text && html("div", {}, html("h4", {}, label), html("pre", {}, text));
  function requestRow(request) {
    const { method, url, status, failure: failure2, durationMs, wentWrong } = request;
    const tone = wentWrong ? "bad" : status ? "good" : failure2 ? "idle" : "warn";
    const line = [
      chip(tone, `${status ?? (failure2 ? "failed" : "open")}`),
      html("code", { title: url }, html("b", {}, method), " ", shortUrl(url)),
      html("span", {}, request.kind),
      html("span", {}, durationMs !== null && duration(durationMs))
    ];
    const bodies = [
      body("Sent", request.requestBody),
      body("Answer", request.responseBody),
      body("Failure", failure2)
    ];
    if (!bodies.some(Boolean)) return html("div.request", {}, html("div.line", {}, line));
    return html(
      "details.request",
      { open: wentWrong ? "" : null },
      html("summary.line", {}, line),
      html("div.bodies", {}, bodies)
    );
  }
  function consoleRows({ console, exceptions }) {
    const row = (at, tone, label, text, place2) => ({
      at,
      row: html(
        `div.message.${tone}`,
        {},
        chip(tone, label),
        html("pre", {}, text, place2 && html("span", {}, `
${place2}`))
      )
    });
    return [
      ...console.map((it) => row(it.at, LEVELS[it.level] ?? "idle", it.level, it.text, it.source)),
      ...exceptions.map((it) => row(it.at, "bad", "uncaught", it.text, it.stack))
    ].sort((a, b) => a.at - b.at).map(({ row: row2 }) => row2);
  }
  function drawer(name, count, errors, isOpen, rows) {
    const title = [
      name,
      html("b", {}, `${count}`),
      errors > 0 && chip("bad", counted(errors, "error"))
    ];
    return count > 0 && onRequest(`drawer.${name.toLowerCase()}`, title, rows, isOpen || errors > 0);
  }
  function activityOf(activity, isOpen) {
    if (!activity) return null;
    const { requests, console, exceptions, omitted } = activity;
    const failures = requests.filter((request) => request.wentWrong).length;
    const errors = exceptions.length + console.filter(({ level }) => LEVELS[level] === "bad").length;
    return [
      drawer("Network", requests.length, failures, isOpen, () => requests.map(requestRow)),
      drawer(
        "Console",
        console.length + exceptions.length,
        errors,
        isOpen,
        () => consoleRows(activity)
      ),
      omitted > 0 && html("p.drawer", {}, `${omitted} more entries were past the trace's limits.`)
    ];
  }

  // js/src/viewer/sections.ts
  var placeOf = (location2) => location2 && html(
    "code.place",
    { title: location2.file },
    `${location2.file.split(/[\\/]/).at(-1)}:${location2.line}`
  );
  function card(id, tone, title, remarks, ...children) {
    const header = html("header", {}, icon(tone), html("h2", {}, title), html("p", {}, remarks));
    const made = html(`section.card.entry.${tone}`, { id, tabindex: -1 }, header, children);
    made.fill = () => {
    };
    return made;
  }
  function compare(...sides) {
    const side = ([label, text, tone = "plain"]) => html(`div.${tone}`, {}, html("h4", {}, label), html("p", {}, text));
    return html("div.compare", {}, sides.filter(([, text]) => text).map(side));
  }
  function loadCard(load2) {
    const remark = load2.url && html("code.place", {}, load2.url);
    return card("load", "idle", "The first page", remark, activityOf(load2, false));
  }
  function checkPanel(check) {
    const tone = toneOfCheck(check);
    const outcome = { true: "holds", false: "does not hold", null: "could not be read" }[`${check.holds}`];
    const earlier = { true: "It held.", false: "It did not hold.", null: "Unknown." }[`${check.heldBefore}`];
    return html(
      "div.panel",
      {},
      html(
        "h3",
        {},
        check.kind,
        html("code", {}, check.subject),
        chip(tone, outcome),
        check.mustChange && chip("idle", "must change"),
        check.heldBefore && chip("warn", "already held before the run"),
        check.weak && chip("warn", "weakest evidence: the screen only"),
        placeOf(check.location)
      ),
      compare(
        ["Expected", check.expected],
        ["Before the run", check.seenBefore ?? earlier],
        ["After the run", check.seen, tone]
      )
    );
  }
  function stateCard(tone) {
    const screen2 = runContent.last && html("div.pair", {}, frame("The screen at the end", runContent.last));
    const remark = html("span", {}, "Only these can pass a run");
    const panel = screen2 && html("div.panel", {}, screen2);
    return card("state", tone, "State checks", remark, runContent.checks.map(checkPanel), panel);
  }
  function rulePanel(rule) {
    const since = (at) => duration((at - runContent.startedAt) * 1e3);
    const offset = rule.shot && rule.shot.at - rule.brokenAt;
    const label = rule.shot?.snapshot !== null ? "When it broke" : `Nearest frame, ${duration(Math.abs(offset) * 1e3)} ${offset < 0 ? "earlier" : "later"}`;
    const broken = rule.brokenAt === null ? "broken" : `broken at ${since(rule.brokenAt)}`;
    return html(
      "div.panel",
      {},
      html(
        "h3",
        {},
        rule.rule,
        rule.holds ? chip("good", "kept") : chip("bad", broken),
        placeOf(rule.location)
      ),
      facts([["Seen", rule.seen]]),
      rule.shot && html("div.pair", {}, frame(label, rule.shot))
    );
  }
  var rulesCard = (tone) => card("rules", tone, "Rules over time", null, runContent.rules.map(rulePanel));
  function turnPanel(turn) {
    const tokens = `${counted(turn.inputTokens, "token")} in, ${turn.outputTokens} out`;
    const sources = turn.images.map((file) => runContent.pictures[file]).filter(Boolean);
    return html(
      "div.panel.turn",
      {},
      html("h3", {}, `Step ${turn.step}, turn ${turn.number}`, chip("idle", tokens)),
      compare(
        ["Saw", turn.saw.join("\n\n")],
        ["Thought", turn.reasoning],
        ["Said", turn.said],
        ["Called", turn.calls.join("\n")],
        ["Stopped", turn.stopped, "warn"]
      ),
      sources.map((src) => html("img", { src, alt: "What the model was shown" }))
    );
  }
  function turnsCard() {
    const remark = `${runContent.turns[0].model}; its words decide nothing`;
    return card("model", "idle", "Model turns", remark, runContent.turns.map(turnPanel));
  }
  function picturesCard(shots) {
    const pictures = shots.map((shot) => frame(shot.name ?? "The last frame", shot));
    return card(
      "pictures",
      "idle",
      "Pictures",
      null,
      html("div.panel", {}, html("div.pair", {}, pictures))
    );
  }

  // js/src/viewer/timeline.ts
  var PHASES = new Map(
    Object.entries({ look: "look", act: "act", check: "check", verdict: "judge" })
  );
  var phaseOf = (span) => PHASES.get(span.name) ?? "other";
  var endOf = (step) => step.startedAt + step.durationMs / 1e3;
  function scale(from, to) {
    const share = (at) => Math.max(0, Math.min(100, (at - from) / (to - from || 1) * 100));
    return (start, end) => ({
      left: `${share(start)}%`,
      ...end === void 0 ? {} : { width: `${share(end) - share(start)}%` }
    });
  }
  function ticks(seconds) {
    const power = 10 ** Math.floor(Math.log10(seconds / 5));
    const gap = [1, 2, 5, 10].map((n) => n * power).find((n) => seconds / n <= 6);
    return Array.from({ length: Math.ceil(seconds * 0.86 / gap) }, (_, index) => index * gap);
  }
  function timeline(filmstrip2) {
    const steps = runContent.steps.filter((step) => step.startedAt !== null);
    const broken = runContent.rules.filter((rule) => rule.brokenAt !== null);
    if (!steps.length) return null;
    const parents = new Set(runContent.spans.map((span) => span.parent));
    const from = Math.min(runContent.startedAt, steps[0].startedAt);
    const ends = [...steps.map(endOf), ...broken.map((rule) => rule.brokenAt)];
    const to = Math.max(runContent.startedAt + runContent.durationMs / 1e3, from + 1e-3, ...ends);
    const leaves = runContent.spans.filter(
      (s) => (!parents.has(s.id) || s.name === "verdict") && s.to > from && s.from < to
    );
    const place2 = scale(from, to);
    const link = (selector, id, title, style, ...children) => html(selector, { href: `#${id}`, title, "aria-label": title, style }, children);
    const stepBar = (step) => {
      const title = `Step ${step.number}: ${step.action} (${duration(step.durationMs)})`;
      const style = place2(step.startedAt, endOf(step));
      return link(
        `a.bar.${toneOf(step.status)}`,
        step.anchor,
        title,
        style,
        html("span", {}, `${step.number}`)
      );
    };
    const stateBar = () => link(
      `a.bar.${toneOfChecks(runContent.checks)}`,
      "state",
      "State checks",
      place2(endOf(steps.at(-1)), to),
      html("span.word", {}, "state")
    );
    const catchPins = (step) => step.catches.map((caught) => {
      const title = `${caught.title} in step ${step.number}`;
      return link("a.pin", step.anchor, title, place2(caught.caughtAt), icon("catch"));
    });
    const rulePin = (rule) => link("a.pin", "rules", `Broken: ${rule.rule}`, place2(rule.brokenAt), icon("bad"));
    const phaseBar = (span) => {
      const title = `${span.name} (${duration((span.to - span.from) * 1e3)})`;
      return html(`i.${phaseOf(span)}`, { title, style: place2(span.from, span.to) });
    };
    const tick = (at) => html("span", { style: place2(from + at) }, at ? duration(at * 1e3) : "0");
    const pins = [...steps.flatMap(catchPins), ...broken.map(rulePin)];
    return html(
      "section.timeline.card",
      { "aria-label": "Timeline" },
      html(
        "header",
        {},
        html("h2", {}, "Timeline"),
        [...PHASES].map(([name, phase]) => html(`span.legend.${phase}`, {}, name))
      ),
      filmstrip2,
      pins.length > 0 && html("div.lane.pins", {}, pins),
      html("div.lane.bars", {}, steps.map(stepBar), runContent.checks.length > 0 && stateBar()),
      html("div.lane.phases", {}, leaves.map(phaseBar)),
      html("div.lane.ticks", {}, ticks(to - from).map(tick))
    );
  }
  function waterfall(root) {
    const place2 = scale(root.from, root.to);
    const rows = (span, depth) => {
      const pairs = Object.entries(span.attributes).map(([key, value]) => `${key} = ${value}`);
      const row = html(
        "div.span",
        { title: [...pairs, span.failure ?? ""].join("\n").trim() },
        html("code", { style: { paddingLeft: `${depth}em` } }, span.name),
        html("div.lane.phases", {}, html(`i.${phaseOf(span)}`, { style: place2(span.from, span.to) })),
        html("span", {}, `${((span.to - span.from) * 1e3).toFixed(1)} ms`)
      );
      const children = runContent.spans.filter((child) => child.parent === span.id);
      return [row, children.map((child) => rows(child, depth + 1))];
    };
    return html("div", {}, rows(root, 0));
  }
  function spansOf(step) {
    const distance = (span) => Math.abs(span.from - step.startedAt);
    const candidates = runContent.spans.filter((span) => span.name === "step" && distance(span) < 0.05);
    const [root] = candidates.sort((a, b) => distance(a) - distance(b));
    if (!root) return null;
    return onRequest("drawer.spans", "Spans", () => waterfall(root));
  }

  // js/src/viewer/stepCard.ts
  var MOST_FILLED = 60;
  var DELIVERIES = {
    reached: "reached its target",
    pressed: "was pressed, but the target was gone before the click",
    stopped: "was stopped before anything got it",
    strayed: "went to another element",
    unknown: "was sent"
  };
  var linkTo2 = (id, text) => html("a.own-link", { href: `#${id}`, title: "Link to this" }, text);
  function catchPanel(id, caught, attempt) {
    const wrong = caught.kind === "wrong_click";
    const [box, point] = [caught.box ?? attempt?.box, caught.point ?? attempt?.point];
    const marks = { box, point, missed: wrong, boxLabel: wrong ? "where the target was" : "area" };
    return html(
      "div.panel.stop.caught",
      { id, tabindex: -1, "data-kind": caught.kind },
      html("h3", {}, icon("catch"), linkTo2(id, `${caught.title} caught`)),
      html(
        "div.pair",
        {},
        attempt && frame("Before the click", attempt.before, { box }),
        frame("At the catch", caught.shot, marks)
      ),
      compare(
        ["Intended", caught.intended],
        [wrong ? "Under the pointer" : "Found", caught.found, "catch"],
        ["Outcome", caught.outcome]
      ),
      attempt && facts([["Writes", attempt.writes.join(", ")]])
    );
  }
  function attemptPanel(id, attempt, step) {
    const { box, point } = attempt;
    const missed = ["stopped", "strayed"].includes(attempt.delivery);
    const what = attempt.action === step.action ? "The input" : attempt.action;
    return html(
      "div.panel.stop.attempt",
      { id, tabindex: -1 },
      step.history.length > 1 && html(
        "h3",
        {},
        linkTo2(id, `Attempt ${attempt.number}`),
        html("span", {}, `${what} ${DELIVERIES[attempt.delivery] ?? attempt.delivery}`)
      ),
      html(
        "div.pair",
        {},
        frame("Before", attempt.before, { box, point, missed }),
        frame("After", attempt.after, { focus: { box, point } })
      ),
      compare(
        ["Expected", attempt.expected],
        ["Seen", attempt.seen, attempt.confirmed ? "good" : "bad"]
      ),
      facts([
        ["Retried because", attempt.retriedBecause],
        ["Element", attempt.element],
        ["Writes", attempt.writes.join(", ")]
      ])
    );
  }
  function panels(step) {
    const sourceOf = (caught) => caught.kind === "wrong_click" ? step.history.findLast((attempt) => attempt.actedAt <= caught.caughtAt) : void 0;
    const replaced = new Set(step.catches.map(sourceOf));
    const attempts = step.history.filter((attempt) => attempt.confirmed || !replaced.has(attempt));
    const idOf = (attempt) => `${step.anchor}-attempt-${step.history.indexOf(attempt) + 1}`;
    return [
      ...step.catches.map((caught, index) => {
        const source = sourceOf(caught);
        const id = source && !source.confirmed ? idOf(source) : `${step.anchor}-catch-${index + 1}`;
        return [caught.caughtAt, catchPanel(id, caught, source)];
      }),
      ...attempts.map((each) => [each.actedAt, attemptPanel(idOf(each), each, step)])
    ].sort(([a], [b]) => a - b).map(([, panel]) => panel);
  }
  function stepContent(step) {
    const tone = toneOf(step.status);
    const ran = step.status !== "not_run";
    const withoutInput = ran && !step.history.length;
    const trouble = ran && tone !== "good";
    const url = step.activity?.url;
    const context = (step.sourceText || url) && html(
      "div.context",
      {},
      step.sourceText && html("pre", { "aria-label": "Source" }, step.sourceText),
      url && html("code", { title: url }, url)
    );
    const searched = step.beforeSearch && frame("Before the search scrolled", step.beforeSearch);
    const summary = (withoutInput || trouble) && html(
      "div.panel",
      {},
      step.reason && html("p.reason", {}, step.reason),
      withoutInput && compare(["Expected", step.expected], ["Seen", step.seen, tone]),
      facts([["Try", step.advice]]),
      step.shot && html("div.pair", {}, searched, frame("No input was sent", step.shot))
    );
    const notes = step.notes.map((note) => ["Note", note]);
    const noted = notes.length > 0 && html("div.panel", {}, facts(notes));
    return [
      context,
      summary,
      noted,
      panels(step),
      activityOf(step.activity, trouble),
      ran && spansOf(step)
    ];
  }
  function stepCard(step) {
    const tone = toneOf(step.status);
    const ran = step.status !== "not_run";
    const status = words(step.reasonCode === "not_recorded" ? step.reasonCode : step.status);
    const remarks = [
      placeOf(step.location),
      ran && html("span", {}, duration(step.durationMs)),
      step.attempts > 1 && chip("catch", `${step.attempts} attempts`),
      chip(tone, status)
    ];
    const title = [html("a.number", { href: `#${step.anchor}` }, `${step.number}`), " ", step.action];
    const pending = html(ran ? "div.pending" : "div", {});
    const made = card(step.anchor, tone, title, remarks, pending);
    made.fill = () => {
      if (pending.parentNode) pending.replaceWith(html("div", {}, stepContent(step)));
    };
    if (runContent.steps.length <= MOST_FILLED) made.fill();
    else whenNear(made, made.fill);
    return made;
  }

  // js/src/viewer/run.ts
  runContent.steps.forEach((step, index) => {
    step.anchor = `step-${index + 1}`;
  });
  var caughtIn = (step) => step.catches.map((caught) => caught.kind);
  var kinds = runContent.steps.flatMap(caughtIn);
  var wrongClicks = kinds.filter((kind) => kind === "wrong_click").length;
  function entry(card2, tone, label, caught = []) {
    const marks = caught.length > 0 && icon("catch", "has a catch");
    const link = html("a", { href: `#${card2.id}` }, icon(tone), html("span", {}, label), marks);
    return { card: card2, link, tone, caught };
  }
  function buildEntries() {
    const all = runContent.steps.map(
      (step) => entry(stepCard(step), toneOf(step.status), `${step.number}. ${step.action}`, caughtIn(step))
    );
    if (runContent.load) all.unshift(entry(loadCard(runContent.load), "idle", "The first page"));
    if (runContent.checks.length) {
      const tone = toneOfChecks(runContent.checks);
      all.push(entry(stateCard(tone), tone, "State checks"));
    }
    if (runContent.rules.length) {
      const tone = runContent.rules.every((rule) => rule.holds) ? "good" : "bad";
      all.push(entry(rulesCard(tone), tone, "Rules over time"));
    }
    if (runContent.turns.length) all.push(entry(turnsCard(), "idle", "Model turns"));
    const shots = [...runContent.named, !runContent.checks.length && runContent.last].filter(
      Boolean
    );
    if (shots.length) all.push(entry(picturesCard(shots), "idle", "Pictures"));
    return all;
  }
  var entries = [];
  var current;
  var place;
  var nothing = html("p.nothing", {}, "This run has none.");
  var filter = filters(
    [
      ["all", "All", runContent.steps.length],
      ["catches", "Catches", kinds.length],
      ["wrong_click", "Wrong clicks", wrongClicks]
    ],
    (key) => {
      for (const { card: card2, link, caught } of entries) {
        const fits = key === "all" || (key === "catches" ? caught.length > 0 : caught.includes(key));
        card2.hidden = !fits;
        link.hidden = !fits;
      }
      nothing.hidden = key === "all" || entries.some(({ card: card2 }) => !card2.hidden);
    }
  );
  function markCurrent(chosen) {
    if (chosen === current) return;
    current?.link.removeAttribute("aria-current");
    [current, place] = [chosen, chosen.card];
    chosen.link.setAttribute("aria-current", "true");
    const outline2 = chosen.link.parentElement;
    outline2.scrollTo(0, chosen.link.offsetTop - outline2.clientHeight / 2);
    showInFilmstrip(chosen.card.id);
  }
  function stopsIn({ card: card2 }) {
    card2.fill();
    const stops = [...card2.querySelectorAll(".stop")];
    return stops.length > 1 ? stops : [card2];
  }
  function go(chosen, part) {
    if (!chosen) return;
    if (chosen.card.hidden) filter.choose("all");
    chosen.card.fill();
    markCurrent(chosen);
    place = part ?? chosen.card;
    place.focus({ preventScroll: true });
    place.scrollIntoView();
    replaceAddress(`#${place.id}`);
  }
  function neighbour(by) {
    const shown = entries.filter(({ card: card2 }) => !card2.hidden);
    return current ? shown[shown.indexOf(current) + by] : shown[0];
  }
  function moveByAttempt(by) {
    const stops = current ? stopsIn(current) : [];
    const here = stops[stops.indexOf(place) + by];
    const next = here ? current : neighbour(by);
    if (next) go(next, here ?? stopsIn(next).at(by > 0 ? 0 : -1));
  }
  function followAddress() {
    const id = location.hash.slice(1);
    const chosen = entries.find(({ card: card2 }) => id === card2.id || id.startsWith(`${card2.id}-`));
    chosen?.card.fill();
    go(chosen, document.getElementById(id));
  }
  var zoom = () => zoomButton.setAttribute("aria-pressed", `${switchZoom()}`);
  var zoomButton = html(
    "button",
    { type: "button", "aria-pressed": false, click: zoom },
    "Zoom to targets"
  );
  function draw() {
    entries = buildEntries();
    const troubled = entries.find(({ tone }) => tone === "bad" || tone === "warn");
    const failure2 = runContent.verdict === "passed" ? void 0 : stoppingStep()?.anchor ?? troubled?.card.id;
    const links = entries.map(({ link }) => link);
    const cards = entries.map(({ card: card2 }) => card2);
    const isInSuite = runContent.inSuite || setting("filter");
    document.body.append(
      masthead(
        [
          ["j k", "steps"],
          ["← →", "attempts"],
          ["w", "wrong clicks"],
          ["z", "zoom"]
        ],
        isInSuite && html("a.back", linkTo("../index.html"), "← Back to the suite")
      ),
      html(
        "main",
        {},
        overview(failure2),
        timeline(filmstrip()),
        html(
          "div.columns",
          {},
          html("aside", {}, filter, html("nav", { "aria-label": "Steps" }, links), zoomButton),
          html("div.cards", {}, nothing, cards)
        )
      )
    );
    filter.choose("all");
    if (failure2) showInFilmstrip(failure2);
    followAddress();
    addEventListener("hashchange", followAddress);
    for (const each of entries) each.card.addEventListener("focusin", () => markCurrent(each));
    onKeys({
      j: () => go(neighbour(1)),
      k: () => go(neighbour(-1)),
      ArrowRight: () => moveByAttempt(1),
      ArrowLeft: () => moveByAttempt(-1),
      w: () => filter.choose(filter.chosen === "wrong_click" ? "all" : "wrong_click"),
      z: zoom,
      t: switchTheme
    });
  }
  startLoading(runContent.snapshots);
  draw();
})();
