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

  // js/src/dom/hookMessages.ts
  var answers = /* @__PURE__ */ new Map();
  var subscribers = /* @__PURE__ */ new Map();
  performance.addEventListener("surefoot:said", ({ detail }) => {
    const [word, ...rest] = String(detail).split(" ");
    answers.set(word, rest.join(" "));
    subscribers.get(word)?.(rest);
  });
  function onSaid(word, subscriber) {
    subscribers.set(word, subscriber);
  }
  function ask(word) {
    answers.delete(word);
    performance.dispatchEvent(new CustomEvent("surefoot:ask", { detail: word }));
    return answers.get(word);
  }

  // js/src/dom/tree.ts
  var NO_TEXT = /* @__PURE__ */ new Set(["script", "style", "noscript", "template", "textarea", "head"]);
  var WATCHED = {
    subtree: true,
    childList: true,
    attributes: true,
    attributeOldValue: true,
    characterData: true,
    characterDataOldValue: true
  };
  var closedRoots = /* @__PURE__ */ new WeakMap();
  var watchedRoots = /* @__PURE__ */ new WeakSet();
  var rootRefs = /* @__PURE__ */ new Set();
  var collected = new FinalizationRegistry((ref) => rootRefs.delete(ref));
  var mutationListeners = [];
  var observer = new MutationObserver(takeMutations);
  var rootListeners = [];
  function takeMutations(records) {
    if (records.length === 0) return;
    for (const listener of mutationListeners) listener(records);
  }
  var onMutation = (listener) => mutationListeners.push(listener);
  var onMutationFirst = (listener) => mutationListeners.unshift(listener);
  var onNewRoot = (listener) => rootListeners.push(listener);
  var flushMutations = () => takeMutations(observer.takeRecords());
  function adoptRoot(root) {
    if (watchedRoots.has(root)) return;
    watchedRoots.add(root);
    const ref = new WeakRef(root);
    rootRefs.add(ref);
    collected.register(root, ref);
    if (root.mode === "closed") closedRoots.set(root.host, root);
    observer.observe(root, WATCHED);
    for (const listener of rootListeners) listener();
  }
  adoptRoot(document);
  var marker = null;
  performance.addEventListener("surefoot:marker", (event) => {
    marker = event.relatedTarget;
  });
  onSaid("root", () => {
    const root = marker?.getRootNode();
    if (root instanceof ShadowRoot) adoptRoot(root);
  });
  var reopenListeners = [() => ask("listen")];
  var onReopen = (listener) => reopenListeners.push(listener);
  onMutation((records) => {
    if (records.some((record) => record.target === document))
      for (const redo of reopenListeners) redo();
  });
  var shadowOf = (element) => element.shadowRoot ?? closedRoots.get(element);
  function parentOf(node) {
    const parent = node.assignedSlot ?? node.parentNode;
    if (parent instanceof ShadowRoot) return parent.host;
    const closed = parent && closedRoots.get(parent);
    const slots = closed ? [...closed.querySelectorAll("slot")] : [];
    const slot = slots.find((candidate) => candidate.assignedNodes().includes(node));
    return slot ?? (parent instanceof Element ? parent : null);
  }
  function childrenOf(element) {
    if (NO_TEXT.has(element.localName)) return [];
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return assigned.length ? assigned : (shadowOf(element) ?? element).childNodes;
  }
  function* lineage(node) {
    for (let at = node instanceof Element ? node : parentOf(node); at; at = parentOf(at))
      yield at;
  }
  function closest(node, test) {
    for (const element of lineage(node)) if (test(element)) return element;
    return null;
  }
  var contains = (outer, node) => outer === node || !!closest(node, (at) => at === outer);
  function* descendants(element, enter = () => true) {
    const stack = [childrenOf(element)[Symbol.iterator]()];
    while (stack.length) {
      const { value: node, done } = stack.at(-1).next();
      if (done) stack.pop();
      else {
        yield node;
        if (node instanceof Element && enter(node)) stack.push(childrenOf(node)[Symbol.iterator]());
      }
    }
  }
  function someBelow(element, test) {
    for (const node of descendants(element)) if (node instanceof Element && test(node)) return node;
    return null;
  }
  function inReadingOrder(a, b) {
    if (a.getRootNode() === b.getRootNode()) {
      return a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
    }
    const [up, other] = [[...lineage(a)].reverse(), [...lineage(b)].reverse()];
    const fork = up.findIndex((element, depth) => element !== other[depth]);
    if (fork < 1 || !other[fork]) return up.length - other.length;
    const siblings = [...childrenOf(up[fork - 1])];
    return siblings.indexOf(up[fork]) - siblings.indexOf(other[fork]);
  }
  function elementAt(x, y) {
    let element = document.elementFromPoint(x, y);
    for (let root = element && shadowOf(element); root; root = shadowOf(element)) {
      const inner = root.elementFromPoint(x, y);
      if (!inner || inner === element || !contains(element, inner)) break;
      if (inner.getRootNode() !== root) break;
      element = inner;
    }
    const slots = [...(element && shadowOf(element)?.querySelectorAll("slot")) ?? []];
    const isHit = (node) => node instanceof Text && touches(textBox(node), x, y);
    return slots.find((slot) => slot.assignedNodes().some(isHit)) ?? element;
  }
  var touches = (box, x, y) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  function textBox(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  }
  function focusedElement() {
    let element = document.activeElement;
    while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
    return element;
  }

  // js/src/dom/readCache.ts
  var answers2 = null;
  function withReadCache(read2) {
    if (answers2) return read2();
    answers2 = /* @__PURE__ */ new Map();
    try {
      return read2();
    } finally {
      answers2 = null;
    }
  }
  function cachedRead(ask2) {
    return (node) => {
      if (!answers2) return ask2(node);
      let known2 = answers2.get(ask2);
      if (!known2) {
        known2 = /* @__PURE__ */ new Map();
        answers2.set(ask2, known2);
      }
      if (!known2.has(node)) known2.set(node, ask2(node));
      return known2.get(node);
    };
  }

  // js/src/dom/editors.ts
  var isMonospace = (element) => /mono/i.test(styleOf(element).fontFamily);
  function areaOf(element) {
    const { width, height } = element.getBoundingClientRect();
    return width * height;
  }
  var editorAround = cachedRead((field) => {
    if (field.localName !== "textarea" && !field.editContext) return null;
    if (field.ariaHidden === "true" || !isRendered(field)) return null;
    const { color, zIndex } = styleOf(field);
    const isUnseen = !isShown(field) || Number(zIndex) < 0;
    if (!isUnseen && !/^rgba\(.*, 0\)$/.test(color)) return null;
    const [, parent, outer] = lineage(field);
    const box = [parent, outer].find((at) => at && at.offsetHeight > 10 && isShown(at));
    if (!box || box === document.body || !(floats(field) || floats(parent))) return null;
    if (!isUnseen && areaOf(field) > areaOf(box) / 2) return null;
    const drawsCode = () => someBelow(box, (at) => at !== field && isMonospace(at));
    return field.spellcheck === false || drawsCode() ? box : null;
  });

  // js/src/dom/visibility.ts
  var MAY_HIDE = "input:is([role=combobox], [aria-haspopup=listbox], [role=switch], [type=range])";
  var STYLED = "select, input:is([type=checkbox], [type=radio], [type=file]), button[aria-checked]";
  var styles = /* @__PURE__ */ new WeakMap();
  function styleOf(element) {
    if (!styles.has(element)) styles.set(element, getComputedStyle(element));
    return styles.get(element);
  }
  var scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  var floats = (element) => /fixed|absolute/.test(positionOf(element));
  var boxedAncestor = cachedRead((element) => {
    const parent = styleOf(element).display === "contents" ? parentOf(element) : element;
    return parent === element ? element : parent && boxedAncestor(parent);
  });
  var isRendered = cachedRead(
    (element) => !!boxedAncestor(element)?.checkVisibility() && styleOf(element).display !== "none" && styleOf(element).visibility === "visible"
  );
  var isScreenReaderOnly = cachedRead((element) => {
    if (!floats(element)) return false;
    const style = styleOf(element);
    const box = element.getBoundingClientRect();
    const tiny = box.width <= 2 && box.height <= 2 && style.overflow !== "visible";
    const clipped = /^rect\((?:[01]px,? ?){4}\)$/.test(style.clip);
    return tiny || clipped || /^inset\((?:50|100)%\)$/.test(style.clipPath) || box.right < -1e3;
  });
  function boxOf(element) {
    const box = element.getBoundingClientRect();
    if (box.width > 0 && box.height > 0 || styleOf(element).overflow !== "visible") return box;
    for (const child of childrenOf(element)) {
      const inner = child instanceof Element ? boxOf(child) : textBox(child);
      if (inner.width > 0 && inner.height > 0) return inner;
    }
    return box;
  }
  var holdsFixed = (style) => style.transform !== "none" || style.filter !== "none" || /paint|layout|strict|content/.test(style.contain);
  var isInTopLayer = cachedRead((element) => element.matches(":modal, :popover-open"));
  var clips = cachedRead((element) => {
    const style = styleOf(element);
    if (style.overflow === "visible" || /^(?:inline|contents)$/.test(style.display)) return false;
    return element !== document.body || styleOf(document.documentElement).overflow !== "visible";
  });
  var positionOf = cachedRead((element) => styleOf(element).position);
  function isCutOff(start, startBox, fromInside) {
    let box = startBox;
    let position = fromInside ? "static" : positionOf(start);
    let escaped = !fromInside && isInTopLayer(start);
    for (const ancestor of lineage(start)) {
      if (isScreenReaderOnly(ancestor)) return true;
      if (escaped || ancestor === document.documentElement) break;
      if (ancestor === start && !fromInside) continue;
      const style = styleOf(ancestor);
      const skipped = position === "fixed" && !holdsFixed(style) || position === "absolute" && positionOf(ancestor) === "static" && !holdsFixed(style);
      if (skipped) continue;
      position = positionOf(ancestor);
      escaped = isInTopLayer(ancestor);
      if (!clips(ancestor)) continue;
      const frame = ancestor.getBoundingClientRect();
      const out = (overflow, low, high, size) => overflow !== "visible" && (size < 1 || !scrolls(overflow) && (box[high] <= frame[low] || box[low] >= frame[high]));
      if (out(style.overflowX, "left", "right", frame.width)) return true;
      if (out(style.overflowY, "top", "bottom", frame.height)) return true;
      if (scrolls(style.overflowX) || scrolls(style.overflowY)) box = frame;
    }
    return isOffPage(box, position === "fixed");
  }
  function isOffPage(box, fixed) {
    const isInView = box.right > 0 && box.bottom > 0 && box.left < innerWidth && box.top < innerHeight;
    if (isInView || fixed) return !isInView;
    const root = document.documentElement;
    const locked = [root, document.body].some((e) => e && /hidden|clip/.test(styleOf(e).overflowX));
    const [before, after] = [box.right + scrollX <= 0, box.left + scrollX >= innerWidth];
    const [behind, ahead] = styleOf(root).direction === "rtl" ? [after, before] : [before, after];
    return behind || box.bottom + scrollY <= 0 || ahead && locked;
  }
  var isOpaque = (element) => !!boxedAncestor(element)?.checkVisibility({ opacityProperty: true });
  var isShown = cachedRead((element) => {
    if (!element.isConnected || !isRendered(element) || !isOpaque(element)) return false;
    const box = boxOf(element);
    return box.width > 0 && box.height > 0 && !isCutOff(element, box, false);
  });
  var isTextShown = cachedRead((node) => {
    const parent = parentOf(node);
    if (!parent || !isRendered(parent) || !isOpaque(parent)) return false;
    if (parent.localName === "details" && !parent.open) return false;
    const box = parent.localName === "option" ? parent.getBoundingClientRect() : textBox(node);
    return box.width > 0 && box.height > 0 && !isCutOff(parent, box, true);
  });
  function isSeeThrough(element) {
    const parent = parentOf(element);
    const box = element.getBoundingClientRect();
    return isRendered(element) && box.width > 2 && box.height > 2 && !!parent && isShown(parent);
  }
  var isFramed = (element) => Number.parseFloat(styleOf(element).borderBottomWidth) > 0;
  function boxAround(element) {
    if (!element.matches(MAY_HIDE)) return editorAround(element);
    if (!isRendered(element) || isShown(element)) return null;
    if (element.type === "checkbox") {
      const drawn = !element.labels.length && !isSeeThrough(element) && element.nextElementSibling;
      return drawn && styleOf(drawn).cursor === "pointer" && isShown(drawn) ? drawn : null;
    }
    const outer = [...lineage(element)].slice(1, 3).findLast(isShown);
    return outer?.offsetHeight !== void 0 && outer.offsetHeight < 80 ? outer : null;
  }
  var clickablesOf = cachedRead((element) => {
    const box = boxAround(element);
    if (box) return [box];
    const isStyled = element.matches(STYLED);
    const byLabel = isStyled && element.localName !== "select";
    const isWorked = byLabel || isStyled && styleOf(element).pointerEvents !== "none";
    const own = isShown(element) || isWorked && isSeeThrough(element) ? [element] : [];
    return byLabel ? [...own, ...[...element.labels].filter(isShown)] : own;
  });

  // js/src/dom/drawnSwitches.ts
  var isRounded = ({ borderTopLeftRadius: radius }, height) => Number.parseFloat(radius) >= (radius.endsWith("%") ? 30 : height * 0.3);
  function generatedKnob(track, side) {
    const style = getComputedStyle(track, side);
    if (style.content === "none" || style.position !== "absolute") return [];
    const [width, height] = [style.width, style.height].map(Number.parseFloat);
    const moved = Number.parseFloat(style.translate) * (/^\S+%/.test(style.translate) ? width / 100 : 1);
    const left = [style.left, style.marginLeft].reduce((sum, px) => sum + Number.parseFloat(px), 0);
    const shift = track.clientLeft + new DOMMatrix(style.transform).e + (moved || 0);
    return isRounded(style, height) ? [{ left: left + shift, width, height }] : [];
  }
  function knobState(track) {
    const { left, width, height } = track.getBoundingClientRect();
    const isPill = height >= 10 && height <= 48 && width >= height * 1.4 && width <= height * 3;
    if (!isPill || !isRounded(styleOf(track), height)) return null;
    if (!/^(?:on|off|\s)*$/i.test(track.textContent)) return null;
    const drawn = [...descendants(track, (at) => at.localName !== "svg")].flatMap((node) => {
      if (!(node instanceof Element && isShown(node))) return [];
      const box = node.getBoundingClientRect();
      const knob = { left: box.left - left, width: box.width, height: box.height };
      return isRounded(styleOf(node), box.height) ? [knob] : [];
    });
    const knobs = [...drawn, ...generatedKnob(track, "::before"), ...generatedKnob(track, "::after")].filter((knob) => Math.abs(knob.width - knob.height) < 3 && knob.height >= height * 0.55).map((knob) => (knob.left + knob.width / 2 - width / 2) / ((width - height) / 2));
    if (!knobs.length || knobs.some((at) => Math.abs(at) < 0.7 || at * knobs[0] < 0)) return null;
    return knobs[0] > 0 !== (styleOf(track).direction === "rtl");
  }

  // js/src/dom/names.ts
  var NORMALISED = 1;
  var EXACT = 2;
  var PLAIN_ASCII = /^[\t\n\r -~]*$/;
  var MODIFIER = /^[\u{1f3fb}-\u{1f3ff}\u{e0020}-\u{e007f}]/u;
  var SYMBOLS = /[\p{So}\p{Co}\u2190-\u21ff\u25a0-\u25ff\u27f0-\u27ff\u2900-\u297f‹›«»×•·⋮⋯]|[\u{1f3fb}-\u{1f3ff}\u{e0020}-\u{e007f}]/gu;
  var TYPED_SYMBOLS = /^[+<](?= [a-z]{2})|(?<=[a-z]{2} )>$/g;
  var ENDING = /(?:\s*(?:[:*]|\.\.\.))+$/;
  var CHORD = String.raw`(?:(?:ctrl|control|cmd|command|alt|option|shift|meta)\s*[+-]\s*)+(?:\w+|\S)`;
  var SHORTCUT = new RegExp(
    String.raw`(?:\s+-)?\s*(?:[(\[]${CHORD}[)\]]|\b${CHORD}|[⌘⌃⌥⇧]+\s*\w{1,6})$`
  );
  var NEED = /\s*[([](?:optional|required)[)\]]$/;
  var COUNT = /\s*[([]\d+(?:[,.' ]\d{3})*\+?(?: ([^()[\]]*))?[)\]]$/;
  var STATE = /[\s:,(-]+(on|off)\)?$/;
  var NEGATION = /(?:\b(?:not|cannot|never)|n't)(?: (?:be|been|yet))* $|[未不没沒无無非]$/i;
  var UNSPACED = /[\u0e00-\u0e7f\u3005-\u30ff\u3400-\u9fff\u{20000}-\u{3ffff}]/u;
  var CURRENCY = "(?:[A-Z]{0,2}[$¢-¥฿₠-⃏]|[A-Z]{3})";
  var DIGITS = String.raw`(?:(?<![:/])[1-9]\d{0,2}(?:[ ']\d{3}(?!\d))+|\d+)(?:[.,٫٬]\d+)*`;
  var CENTS = String.raw`${DIGITS}(?<=[.,]\d\d)`;
  var MONEY = `(?:${CURRENCY} ?${DIGITS}|${DIGITS} ?${CURRENCY})`;
  var APART = String.raw`(?<![\w\u00c0-\u052f%)\].-])(?<!\d[$€£])`;
  var NUMBERS = new RegExp(
    [
      String.raw`\(${CENTS}\)|(?<![\w\u00c0-\u052f] )\((?:${MONEY}|${DIGITS}(?<=[.,' ]\d\d\d))\)`,
      String.raw`(?:^|(?<=: ))- (?:${MONEY}|${CENTS})|${CENTS}-(?!\S)`,
      String.raw`${APART}(?:-(?:${CURRENCY} ?)?\.?|\.)${DIGITS}|${DIGITS}`
    ].join("|"),
    "g"
  );
  var hasLetters = (text) => /[a-z\d]/i.test(text) || !PLAIN_ASCII.test(text) && /[\p{L}\p{N}]/u.test(text);
  var wordsIn = (text) => text.match(PLAIN_ASCII.test(text) ? /[a-z\d]+/gi : /[\p{L}\p{N}]+/gu) ?? [];
  var squeeze = (text) => text.replace(/\s+/g, " ").trim();
  function plainForm(text) {
    if (PLAIN_ASCII.test(text)) return text;
    return text.normalize("NFKC").replace(/[‘’‚‛ʼ]/g, "'").replace(/[“”„‟]/g, '"').replace(/[‐‑‒–—−]/g, "-").replace(/\p{Cf}|\ufe0e|\ufe0f/gu, (char) => MODIFIER.test(char) ? char : "");
  }
  var tidy = (text) => squeeze(plainForm(text));
  var fold = (text) => plainForm(text).toLowerCase();
  function normalise(name) {
    const folded = tidy(name).toLowerCase();
    const plain = PLAIN_ASCII.test(folded) ? folded : squeeze(folded.replace(SYMBOLS, " "));
    return plain.replace(ENDING, "") || folded;
  }
  var isSymbol = (char) => char > "~" && char.search(SYMBOLS) === 0;
  var plainDigits = (text) => PLAIN_ASCII.test(text) ? text : text.replace(/(?![0-9])\p{Nd}/gu, (digit) => "1".repeat(digit.length));
  function symbolsIn(name) {
    const form = tidy(name).toLowerCase().replace(ENDING, "");
    const typed2 = [...form.matchAll(TYPED_SYMBOLS)].map((found2) => found2.index);
    const runs = /* @__PURE__ */ new Map();
    if (!typed2.length && PLAIN_ASCII.test(form)) return runs;
    let [at, place] = [0, 0];
    for (const char of form) {
      if (!(typed2.includes(at) || isSymbol(char))) place += char === " " ? 0 : 1;
      else if (!/\p{Co}/u.test(char)) runs.set(place, (runs.get(place) ?? "") + char);
      at += char.length;
    }
    return runs;
  }
  var hasSymbols = (name) => symbolsIn(name).size > 0;
  function symbolsAgree(one, other) {
    const [fewer, more] = [symbolsIn(one), symbolsIn(other)].sort((a, b) => a.size - b.size);
    const runs = [...more.values()];
    let next = 0;
    return [...fewer].every(([place, run]) => {
      next = runs.indexOf(run, next) + 1;
      return next > 0 && (more.get(place) ?? run) === run;
    });
  }
  var wording = (form) => normalise(form.replace(ENDING, "").replace(TYPED_SYMBOLS, "") || form);
  function cut(form, suffix) {
    const bare = form.replace(ENDING, "");
    return bare.slice(0, suffix.exec(suffix === COUNT ? plainDigits(bare) : bare)?.index);
  }
  var withoutShortcut = (name) => cut(tidy(name).toLowerCase(), SHORTCUT);
  function likeness(wanted, shown2, toggle = false, counted = true) {
    if (shown2.length > wanted.length + 300) return 0;
    if (squeeze(wanted) === squeeze(shown2)) return EXACT;
    const goal = wording(tidy(wanted).toLowerCase());
    let form = tidy(shown2).toLowerCase();
    const fits = () => form && wording(form) === goal && symbolsAgree(wanted, form);
    if (fits()) return NORMALISED;
    for (const suffix of [SHORTCUT, NEED, counted && COUNT, toggle && STATE].filter(Boolean)) {
      const longer = form;
      form = cut(form, suffix);
      if (form !== longer && fits()) return NORMALISED;
    }
    return 0;
  }
  function unitCounted(name) {
    const found2 = COUNT.exec(plainDigits(tidy(name).toLowerCase().replace(ENDING, "")));
    return found2 && (found2[1] ?? "").slice(0, 3);
  }
  function countsAlike(option, others) {
    const unit = unitCounted(option);
    const alike = others.filter((other) => unitCounted(other) === unit).length;
    if (unit === null || !alike) return false;
    return 2 * alike >= others.length - (unitCounted(others[0]) === unit ? 0 : 1);
  }
  function spelledState(text) {
    const form = normalise(text);
    if (/^(?:turn|switch|log|sign|power|go|move|carry|add)\b/.test(form)) return null;
    const word = /^(on|off)$/.exec(form)?.[1] ?? STATE.exec(form)?.[1];
    return word ? word === "on" : null;
  }
  var isWordy = (char) => /\w/.test(char) || char > "~" && /[\p{L}\p{M}\p{N}]/u.test(char);
  function runsOn(end, beyond) {
    if (!beyond) return false;
    if (isSymbol(end)) return end === beyond;
    return isWordy(end) && !UNSPACED.test(end) && isWordy(beyond);
  }
  var hasDigits = (text) => /\d/.test(plainDigits(text));
  var numberSpans = (text) => [...plainDigits(text).matchAll(NUMBERS)].map(({ index: index2, 0: all }) => [index2, index2 + all.length]);
  function numbersIn(text) {
    const plain = tidy(text);
    return numberSpans(plain).map((span) => plain.slice(...span));
  }
  function hasWords(text, wanted) {
    const [shown2, words2] = [tidy(text), tidy(wanted)];
    if (!words2) return true;
    const letters = [...words2];
    let numbers = hasDigits(words2) ? null : [];
    for (let at = shown2.indexOf(words2); at >= 0; at = shown2.indexOf(words2, at + 1)) {
      const end = at + words2.length;
      const before = shown2.slice(0, at);
      const [[after = ""], last = ""] = [shown2.slice(end, end + 2), [...before.slice(-2)].at(-1)];
      numbers ??= numberSpans(shown2);
      const cuts = numbers.some(([low, high]) => [at, end].some((edge) => low < edge && edge < high));
      const isRange = letters[0] === "-" && hasDigits(last);
      const isPart = runsOn(letters[0], last) || runsOn(letters.at(-1), after);
      if (!(cuts || isRange || isPart || MODIFIER.test(after) || NEGATION.test(before))) return true;
    }
    return false;
  }
  function hasPart(name, wanted) {
    const [shown2, part] = [tidy(name), tidy(wanted)];
    const [text, goal] = [shown2.toLowerCase(), part.toLowerCase()];
    if (!goal || !text.includes(goal)) return false;
    const numbers = hasDigits(part) ? numberSpans(shown2.length === text.length ? shown2 : text) : [];
    const cuts = (edge) => numbers.some(([low, high]) => low < edge && edge < high);
    for (let at = text.indexOf(goal); at >= 0; at = text.indexOf(goal, at + 1))
      if (!cuts(at) && !cuts(at + goal.length)) return true;
    return false;
  }

  // js/src/dom/roles.ts
  var words = (list) => new Set(list.split(" "));
  var BY_TAG = {
    article: "article",
    aside: "complementary",
    button: "button",
    dd: "definition",
    details: "group",
    dialog: "dialog",
    dt: "term",
    fieldset: "group",
    figure: "figure",
    footer: "contentinfo",
    form: "form",
    header: "banner",
    hr: "separator",
    iframe: "iframe",
    img: "img",
    li: "listitem",
    main: "main",
    menu: "list",
    meter: "meter",
    nav: "navigation",
    ol: "list",
    option: "option",
    output: "status",
    p: "paragraph",
    progress: "progressbar",
    search: "search",
    section: "region",
    summary: "button",
    svg: "img",
    table: "table",
    td: "cell",
    textarea: "textbox",
    tr: "row",
    ul: "list"
  };
  var BY_INPUT_TYPE = {
    button: "button",
    checkbox: "checkbox",
    file: "button",
    hidden: "",
    image: "button",
    number: "spinbutton",
    radio: "radio",
    range: "slider",
    reset: "button",
    search: "searchbox",
    submit: "button"
  };
  var ALSO = {
    cell: words("gridcell rowheader columnheader"),
    checkbox: words("switch menuitemcheckbox"),
    dialog: words("alertdialog"),
    image: words("img"),
    menuitem: words("menuitemcheckbox menuitemradio"),
    table: words("grid treegrid"),
    textbox: words("searchbox")
  };
  var CHECKABLE = words("checkbox switch radio menuitemcheckbox menuitemradio");
  var PRESSABLE = words("button link menuitem tab option treeitem");
  var FIELD = words("textbox searchbox spinbutton slider combobox listbox radiogroup");
  var ROWS = words("row listitem article treeitem option");
  var SECTIONS = words(
    "dialog alertdialog region form group tabpanel navigation complementary table grid menu search main"
  );
  function roleOf(element) {
    const given = element.getAttribute("role")?.trim().toLowerCase().split(/\s+/)[0];
    if (given && given !== "presentation" && given !== "none") return given;
    const tag = element.localName;
    if (tag === "input") {
      return element.list ? "combobox" : BY_INPUT_TYPE[element.type] ?? "textbox";
    }
    if (tag === "a" || tag === "area") return element.hasAttribute("href") ? "link" : "";
    if (tag === "select") return element.multiple || element.size > 1 ? "listbox" : "combobox";
    if (tag === "th") return element.closest("thead") ? "columnheader" : "rowheader";
    if (/^h[1-6]$/.test(tag)) return "heading";
    if (isEditingHost(element)) return "textbox";
    return Object.hasOwn(BY_TAG, tag) ? BY_TAG[tag] : "";
  }
  function hasRole(element, wanted) {
    const role = roleOf(element);
    return role === wanted || Object.hasOwn(ALSO, wanted) && ALSO[wanted].has(role);
  }
  var isEditingHost = (element) => element.isContentEditable && (element === document.body || !parentOf(element)?.isContentEditable) && element !== document.documentElement;
  function isEditable(element) {
    if (element.localName !== "input")
      return element.localName === "textarea" || isEditingHost(element) || !!element.editContext;
    return !/^(?:button|checkbox|file|hidden|image|radio|reset|submit)$/.test(element.type);
  }
  var isFileInput = (element) => element.matches("input[type=file]");
  var isCheckable = (element) => CHECKABLE.has(roleOf(element)) || element.matches("[aria-pressed], [aria-checked]");
  var isPressable = (element) => PRESSABLE.has(roleOf(element)) || isCheckable(element);
  var isBareSwitch = (element) => roleOf(element) === "button" && /^\s*(?:on|off)\s*$/i.test(element.textContent) && spelledState(element.textContent) !== null;
  var isField = (element) => FIELD.has(roleOf(element)) || isEditable(element) || isCheckable(element) || isFileInput(element) || isBareSwitch(element);
  var isControl = (element) => isPressable(element) || isField(element);
  var isList = (element) => /^(?:combobox|listbox|radiogroup)$/.test(roleOf(element)) || element.matches("[aria-haspopup]:not([aria-haspopup=false]), [aria-autocomplete]");
  var isChoice = (element) => roleOf(element) === "radio" || element.matches("[aria-pressed]");
  function isChoiceSet(element) {
    const names = [];
    for (const node of descendants(element)) {
      if (!(node instanceof Element && isField(node))) continue;
      if (!isChoice(node)) return false;
      names.push(node.name);
    }
    return names.length > 1 && [1, names.length].includes(new Set(names).size);
  }
  function isCodeBox(field) {
    if (field.matches("[maxlength='1'], [size='1']")) return true;
    if (!field.matches("input[autocomplete=one-time-code]")) return false;
    const { width, height } = field.getBoundingClientRect();
    return width < 1.5 * height;
  }
  function isSplitField(element) {
    if (!element.firstElementChild) return false;
    const fields = [...element.querySelectorAll("input:not([type=hidden]), select, textarea")];
    return fields.length >= 4 && fields.every(isCodeBox) && !/[a-z\d]/i.test(element.textContent);
  }
  function looksClickable(element) {
    if (element.matches("[onclick], a, [tabindex]:not([tabindex='-1'], pre, main, section)")) {
      return !SECTIONS.has(roleOf(element));
    }
    const parent = parentOf(element);
    return styleOf(element).cursor === "pointer" && (!parent || styleOf(parent).cursor !== "pointer");
  }
  var isDisabled = (element) => element.matches(":disabled") || !!closest(element, (at) => at.matches("[aria-disabled=true], button:disabled"));
  var isDialog = (element) => hasRole(element, "dialog") || element.matches("[aria-modal=true]");
  function headingLevel(element) {
    if (roleOf(element) !== "heading") return 0;
    return Number(element.getAttribute("aria-level") ?? element.localName[1]) || 2;
  }

  // js/src/dom/segments.ts
  var MOST_LEVELS = 5;
  var MOST_NODES = 150;
  var PARTS = "[role=spinbutton], input:is([type=number], [inputmode], [maxlength], [size])";
  var PERIOD = /^[ap]\.?\s?m\.?$/i;
  var UNITS_BY_WORD = [
    ["period", /am.?pm|meridie|day.?period/i],
    ["year", /year|^y{2,4}$/im],
    ["month", /month/i],
    ["day", /day(?!s)|^dd$/im],
    ["hour", /hour|^hh$/im],
    ["minute", /minute/i],
    ["second", /second|^ss$/im]
  ];
  var NAMING = ["data-type", "aria-label", "autocomplete", "placeholder", "name"];
  var segmentText = (element) => (element.value || element.textContent).replace(/\p{Cf}/gu, "").trim();
  var holdsPeriod = (element) => PERIOD.test(segmentText(element)) && element.matches(`input, select, button, [tabindex], ${PARTS}`);
  function unitOf(element, before) {
    if (holdsPeriod(element)) return "period";
    if (!element.matches(`${PARTS}, select`)) return;
    const names = [element.labels?.[0]?.textContent, ...NAMING.map((a) => element.getAttribute(a))];
    for (const name of names.filter(Boolean)) {
      const named = UNITS_BY_WORD.find(([, words2]) => words2.test(name.split(",")[0].trim()));
      if (named) return named[0];
    }
    const most = Number(element.ariaValueMax ?? element.getAttribute("max"));
    if (most === 59 || before === "hour" && !most) return before === "minute" ? "second" : "minute";
    if (most === 23 || most === 24) return "hour";
    if (most >= 28 && most <= 31) return "day";
    if (most === 11 || most === 12 || /^mm$/i.test(element.placeholder ?? "")) return "month";
    return most >= 2e3 ? "year" : void 0;
  }
  var segmentsIn = cachedRead((group) => {
    const parts = [];
    if (!group.firstElementChild || !group.querySelector(PARTS)) return parts;
    let left = MOST_NODES;
    for (const element of descendants(group, (at) => isRendered(at) && !isField(at))) {
      if (!left--) return [];
      if (!(element instanceof Element && (isField(element) || holdsPeriod(element)))) continue;
      if (!isShown(element) || element.ariaHidden === "true") continue;
      const unit = unitOf(element, parts.at(-1)?.unit);
      if (!unit) return [];
      if (unit === "minute" && parts.at(-1)?.unit === "month") parts.at(-1).unit = "hour";
      parts.push({ element, unit });
    }
    const has = (unit) => parts.some((part) => part.unit === unit);
    const isWhole = has("month") && (has("day") || has("year")) || has("hour") && has("minute");
    return isWhole ? parts : [];
  });
  var isSegmented = (element) => segmentsIn(element).length > 0;
  function segmentedAround(element) {
    if (!element.matches(PARTS)) return isSegmented(element) ? element : null;
    let group = null;
    for (const at of [...lineage(element)].slice(1, 1 + MOST_LEVELS)) {
      const units = segmentsIn(at).map(({ unit }) => unit);
      const isOne = new Set(units).size === units.length;
      if (isOne && units.length > (group ? segmentsIn(group).length : 0)) group = at;
    }
    return group;
  }
  function nativeSegments({ type, value }) {
    const [year = "", month = "", day = ""] = value.split(/[-T]/);
    const [hour = "", minute = ""] = value.split("T").at(-1).split(":");
    const texts = { year, month, day, hour, minute };
    const order = new Intl.DateTimeFormat(navigator.language).formatToParts(0).map((p) => p.type);
    const units = [...type === "time" ? [] : order, ...type === "date" ? [] : ["hour", "minute"]];
    return units.filter((unit) => unit in texts).map((unit) => ({ unit, text: texts[unit] }));
  }
  function describeSegments(element) {
    if (element.matches("input:is([type=date], [type=time], [type=datetime-local])"))
      return nativeSegments(element);
    const group = segmentedAround(element);
    if (group)
      return segmentsIn(group).map((at) => ({ unit: at.unit, text: segmentText(at.element) }));
  }
  function segmentedValue(group) {
    const parts = segmentsIn(group);
    let value = "";
    for (const [at, { element, unit }] of parts.entries()) {
      const isDate = (some) => /year|month|day/.test(some ?? "");
      const mark = /minute|second/.test(unit) ? ":" : isDate(unit) && isDate(parts[at - 1]?.unit) ? "/" : " ";
      value += (at ? mark : "") + segmentText(element);
    }
    return /\d/.test(value) ? value : "";
  }

  // js/src/dom/styleRules.ts
  function* styleRules(holder) {
    let rules = [];
    try {
      rules = holder.cssRules ?? [];
    } catch {
    }
    for (const rule of rules) {
      if (rule instanceof CSSStyleRule) yield rule;
      else yield* styleRules(rule.styleSheet ?? rule);
    }
  }

  // js/src/dom/textIndex.ts
  var NAMING2 = [
    "aria-label",
    "title",
    "placeholder",
    "aria-placeholder",
    "alt",
    "data-placeholder"
  ];
  var NAMED = `${NAMING2.map((name) => `[${name}]`).join()},input[type=submit],input[type=button],input[type=reset],optgroup,option[label]`;
  var MOST_UPDATED = 100;
  var index = null;
  var isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
  function outdate({ type, target, attributeName, addedNodes, removedNodes }) {
    const { selected: selected2, changed, canUpdate } = index;
    if (type === "attributes") {
      for (const css of selected2.keys()) if (css.includes(attributeName)) selected2.delete(css);
      return;
    }
    index.isStale = true;
    for (const node of type === "childList" ? addedNodes : [target]) changed.add(node);
    if ([...addedNodes, ...removedNodes].some(isElement)) selected2.clear();
    if (!canUpdate || changed.size > MOST_UPDATED) index = null;
  }
  onMutationFirst((records) => {
    for (const record of records) if (index) outdate(record);
  });
  onNewRoot(() => {
    index = null;
  });
  var isCode = (node) => node?.localName === "script" || node?.localName === "style";
  function textsFrom(start, roots) {
    const texts = [];
    const walker = document.createTreeWalker(start, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node = start; node; node = walker.nextNode()) {
      if (node.nodeType === Node.TEXT_NODE) texts.push(node);
      if (!isElement(node)) continue;
      const shadow = shadowOf(node);
      if (shadow) roots.push(shadow);
      else if (isCode(node)) walker.lastChild();
    }
    return texts;
  }
  function indexFrom(roots, nodes, pieces, selected2 = /* @__PURE__ */ new Map()) {
    const starts = [];
    let length = 0;
    for (const piece of pieces) {
      starts.push(length);
      length += piece.length;
    }
    const canUpdate = roots.length === 1 && document.readyState !== "loading";
    const text = pieces.join("");
    return { roots, nodes, pieces, starts, text, selected: selected2, canUpdate, changed: /* @__PURE__ */ new Set() };
  }
  function buildIndex() {
    const [roots, parts] = [[document], []];
    for (const root of roots) parts.push(textsFrom(root, roots));
    roots.forEach(adoptRoot);
    const nodes = parts.flat();
    return indexFrom(
      roots,
      nodes,
      nodes.map((node) => fold(node.data))
    );
  }
  function placeAmong(nodes, node) {
    let [low, high] = [0, nodes.length];
    while (low < high) {
      const middle = low + high >> 1;
      if (nodes[middle].compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING)
        low = middle + 1;
      else high = middle;
    }
    return low;
  }
  function updated({ roots, nodes: old, pieces: oldPieces, changed, selected: selected2 }) {
    const isHere = (node) => document.contains(node);
    const sources = [...changed].filter((node) => isHere(node) && !isCode(node.parentNode));
    const fresh = new Set(sources.flatMap((node) => textsFrom(node, roots)));
    if (roots.length > 1 || fresh.size > MOST_UPDATED) return null;
    const stays = old.map((node) => isHere(node) && !fresh.has(node));
    const [nodes, pieces] = [old, oldPieces].map(
      (all) => all.filter((_, at) => stays[at])
    );
    for (const node of fresh) {
      const at = placeAmong(nodes, node);
      nodes.splice(at, 0, node);
      pieces.splice(at, 0, fold(node.data));
    }
    return indexFrom(roots, nodes, pieces, selected2);
  }
  function currentIndex() {
    if (index?.isStale) index = updated(index);
    index ??= buildIndex();
    return index;
  }
  var allRoots = () => currentIndex().roots;
  var allTextNodes = () => currentIndex().nodes;
  var selectAll = (css) => allRoots().flatMap((root) => [...root.querySelectorAll(css)]);
  function selectByMarkup(css) {
    const { selected: selected2 } = currentIndex();
    if (!selected2.has(css)) selected2.set(css, selectAll(css));
    return selected2.get(css);
  }
  function wordsOf(name) {
    const plain = normalise(name);
    const words2 = wordsIn(plain);
    return words2.length ? words2 : plain.split(" ");
  }
  function positionsOf(word, text, most) {
    const found2 = [];
    for (let at = text.indexOf(word); at >= 0 && found2.length <= most; ) {
      found2.push(at);
      at = text.indexOf(word, at + word.length);
    }
    return found2;
  }
  var lettersOf = (text) => wordsIn(text).join("");
  var linesUp = ([before, after], [nameBefore, nameAfter]) => (before.endsWith(nameBefore) || nameBefore.endsWith(before)) && (after.startsWith(nameAfter) || nameAfter.startsWith(after));
  function textNodesFor(name) {
    const { nodes, starts, text } = currentIndex();
    const words2 = wordsOf(name).filter(Boolean);
    let [anchor, rarest] = ["", null];
    for (const word of words2.toSorted((a, b) => b.length - a.length)) {
      const found2 = positionsOf(word, text, rarest?.length ?? Number.POSITIVE_INFINITY);
      if (found2.length && (!rarest || found2.length < rarest.length)) [anchor, rarest] = [word, found2];
    }
    const sidesOf = (place) => [words2.slice(0, place), words2.slice(place + 1)].map((side) => lettersOf(side.join("")));
    const settings = words2.flatMap((word, place) => word === anchor ? [sidesOf(place)] : []);
    const span = name.length * 4 + 200;
    const hits = /* @__PURE__ */ new Set();
    let at = 0;
    for (const position of rarest ?? []) {
      while (starts[at + 1] <= position) at++;
      const [from, to] = [position + anchor.length, starts[at + 1] ?? text.length];
      const sides = [
        text.slice(Math.max(starts[at], position - span), position),
        text.slice(from, Math.min(to, from + span))
      ].map(lettersOf);
      if (settings.some((setting) => linesUp(sides, setting))) hits.add(nodes[at]);
    }
    return [...hits].filter((node) => !NO_TEXT.has(node.parentNode?.localName));
  }
  var attributed = () => selectByMarkup(NAMED);
  function attributedFor(name) {
    const words2 = wordsOf(name);
    const goal = normalise(name);
    const fits = (value) => {
      const text = value && fold(value).trim();
      return text && (words2.every((word) => text.includes(word)) || goal.includes(text));
    };
    return attributed().filter(
      (element) => NAMING2.some((attribute) => fits(element.getAttribute(attribute))) || fits(element.label) || element.localName === "input" && fits(element.value || element.type)
    );
  }

  // js/src/dom/generated.ts
  var STRING = /"((?:[^"\\]|\\.)*)"/g;
  var PSEUDO = /::(?:before|after)/g;
  var NOTHING = { text: "", runsOn: false };
  var isIconFont = (style) => /icon|symbols|awesome/i.test(style.fontFamily);
  var hasWord = (text) => wordsIn(text).some((word) => /\D/.test(word));
  function stringsIn(content) {
    const drawn = content.replace(/url\("(?:[^"\\]|\\.)*"\)/g, "").split(/(?<=^|" )\/ "/)[0];
    const unescaped = (_, code, char) => char ?? String.fromCodePoint(Number.parseInt(code, 16));
    return [...drawn.matchAll(STRING)].map((found2) => found2[1].replace(/\\(?:([\da-f]{1,5}) ?|(.))/g, unescaped)).join("");
  }
  function generatedAt(element, side) {
    const style = getComputedStyle(element, side);
    const text = style.content.includes('"') && stringsIn(style.content);
    if (!text || style.display === "none" || style.visibility !== "visible") return NOTHING;
    if (style.opacity === "0" || isIconFont(style) && hasWord(text)) return NOTHING;
    if (/absolute|fixed/.test(style.position) && hasWord(text) && element.textContent.trim())
      return NOTHING;
    const runsOn2 = style.display === "inline" && style.backgroundColor === "rgba(0, 0, 0, 0)";
    return { text, runsOn: runsOn2 };
  }
  var generatedBy = cachedRead(
    (element) => ["::before", "::after"].map((side) => generatedAt(element, side))
  );
  var scanned = /* @__PURE__ */ new WeakMap();
  function wordRulesOf(sheet) {
    let length;
    try {
      length = sheet.cssRules.length;
    } catch {
      return null;
    }
    if (scanned.get(sheet)?.length !== length) {
      const rules = [...styleRules(sheet)].flatMap((rule) => {
        const content = rule.style.getPropertyValue("content");
        if (!content) return [];
        const isOpen = /attr\(|var\(/.test(content);
        const text = fold(stringsIn(content));
        const host = rule.selectorText.replace(/(^|[\s>+~,])(?=::)/g, "$1*").replace(PSEUDO, "");
        const isReset = /(?:^|,)\s*\*\s*(?:,|$)/.test(host);
        return isOpen && !isReset || hasWord(text) ? [{ host, text, isOpen }] : [];
      });
      scanned.set(sheet, { length, rules });
    }
    return scanned.get(sheet).rules;
  }
  function selected(root, css) {
    try {
      return [...root.querySelectorAll(css)];
    } catch {
      return [];
    }
  }
  function generatorsFor(name) {
    const words2 = wordsIn(normalise(name));
    const shares = (text) => words2.some((word) => text.includes(word));
    const hosts = allRoots().flatMap(
      (root) => [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) => {
        const rules = wordRulesOf(sheet);
        if (!rules) return selectByMarkup("a, button, label").filter((at) => !at.textContent.trim());
        const likely = rules.filter(({ text, isOpen }) => isOpen || shares(text));
        return likely.flatMap(({ host }) => selected(root, host));
      })
    );
    return [...new Set(hosts)].filter((at) => generatedBy(at).some(({ text }) => shares(fold(text))));
  }

  // js/src/dom/text.ts
  var MOST_TEXT = 2e3;
  var isInline = cachedRead(
    (element) => /^(?:inline|contents|ruby)$/.test(styleOf(element).display)
  );
  function standsApart(element) {
    if (!isInline(element) || element.localName === "br") return true;
    const { marginLeft, marginRight, paddingLeft } = styleOf(element);
    return [marginLeft, marginRight, paddingLeft].some((gap) => Number.parseFloat(gap) > 2);
  }
  function isDecoration(element) {
    const text = element.textContent.trim();
    if (text.length > 24) return false;
    const hint = element.getAttribute("class") ?? "";
    return element.localName === "kbd" || /badge|(?:^|[\s_-])(?:count|counter|pill|shortcut)(?:$|[\s_-])/i.test(hint) || isIconFont(styleOf(element)) || /^\d+[k+]?$/i.test(text) && (standsApart(element) || /^su[bp]$/.test(element.localName));
  }
  var isSpoken = (element) => element.getAttribute("aria-hidden") !== "true";
  var isSeen = (element) => !isScreenReaderOnly(element);
  var isCore = (element) => isSpoken(element) && isSeen(element) && !isDecoration(element);
  var asGenerated = ({ text, runsOn: runsOn2 }) => !text || runsOn2 && !hasWord(text) ? text : ` ${text} `;
  var wordsOnly = (side) => hasWord(side.text) ? asGenerated(side) : "";
  var coreWords = (side, element) => side.runsOn && hasWord(side.text.trim().slice(0, 1)) || !element.textContent.trim() ? wordsOnly(side) : "";
  function gather(element, { keep, alternatives = false, most = MOST_TEXT, hidden = false, added: added2 }) {
    let text = "";
    const walk = (parent) => {
      if (added2) text += added2(generatedBy(parent)[0], parent);
      for (const node of childrenOf(parent)) {
        if (text.length > most) return;
        if (node instanceof Text) text += node.data.replace(/\s+/g, " ");
        if (!(node instanceof Element) || !(hidden || isRendered(node)) || !keep(node)) continue;
        const alternative = alternatives && ownLabel(node);
        const gap = alternative || standsApart(node) ? " " : "";
        text += gap + (alternative || "");
        if (!alternative && !node.matches("select, svg title, svg desc")) walk(node);
        text += gap;
      }
      if (added2) text += added2(generatedBy(parent)[1], parent);
    };
    walk(element);
    return squeeze(text);
  }
  function ownLabel(element) {
    if (isField(element)) return "";
    const title = element.localName === "svg" && element.querySelector(":scope > title")?.textContent;
    return element.getAttribute("aria-label") || element.getAttribute("alt") || title || "";
  }
  var shownText = (element, most = MOST_TEXT) => gather(element, { keep: isSeen, most });
  var drawnText = (element, most = MOST_TEXT) => gather(element, { keep: isSeen, most, added: asGenerated });
  var saysMoreThan = (element, most) => gather(element, { keep: isCore, most: 2 * most }).length > most;
  function contentForms(element, {
    keep = () => true,
    hidden = false,
    styled = false
  } = {}) {
    const form = (test, alternatives, added2) => gather(element, {
      keep: (node) => test(node) && keep(node),
      alternatives,
      hidden,
      most: 600,
      added: styled && added2
    });
    const heard = form(isSpoken, true, wordsOnly);
    const isBare = !element.firstElementChild && childrenOf(element) === element.childNodes;
    if (isBare && !(styled && generatedBy(element).some(wordsOnly))) return [heard];
    return [heard, form(isSeen, false, wordsOnly), form(isCore, false, coreWords)];
  }
  function labelForms(label, control) {
    const keep = (node) => node !== control && !isField(node) && roleOf(node) !== "button";
    const forms = contentForms(label, {
      keep,
      hidden: !isRendered(label),
      styled: !label.textContent.trim()
    });
    if (label.querySelector("a"))
      forms.push(...contentForms(label, { keep: (node) => keep(node) && node.localName !== "a" }));
    for (const node of descendants(label, (inner) => keep(inner) && isRendered(inner))) {
      if (node instanceof Text && node.data.trim()) return [...forms, lineAround(node, label).text];
    }
    return forms;
  }
  function labelledBy(element) {
    const ids = element.getAttribute("aria-labelledby")?.trim().split(/\s+/) ?? [];
    return ids.map((id) => element.getRootNode().getElementById(id)).filter(Boolean);
  }
  function controlOf(label) {
    if (label.localName !== "label") return null;
    if (label.control || !label.htmlFor) return label.control;
    const meant = label.getRootNode().getElementById(label.htmlFor);
    return meant && isField(meant) ? meant : null;
  }
  function labelsOf(element) {
    if (!element.labels && element.id && isField(element))
      return [
        ...element.getRootNode().querySelectorAll(`label[for="${CSS.escape(element.id)}"]`)
      ];
    const labels = [...element.labels ?? []];
    const id = labels.length > 1 && element.getAttribute("id");
    const isShared = id && element.getRootNode().querySelectorAll(`#${CSS.escape(id)}`).length > 1;
    return isShared ? labels.slice(0, 1) : labels;
  }
  var givenNames = cachedRead((element) => {
    const sources = labelledBy(element);
    const parts = sources.map(
      (label) => label === element ? contentForms(label) : labelForms(label, element)
    );
    const labels = labelsOf(element).flatMap((label) => labelForms(label, element));
    const caption = element.querySelector(":scope > :is(legend, caption, figcaption)");
    return [
      parts.map((forms) => forms[0]).join(" "),
      element.getAttribute("aria-label"),
      ...labels,
      ...parts[0] ?? [],
      // A list is often labelled by its choice first, and then by its caption.
      ...parts[1] && isList(element) && contains(element, sources[0]) ? parts[1] : [],
      ...caption ? contentForms(caption) : []
    ].filter((name) => !!name?.trim());
  });
  var namesOf = cachedRead((element) => {
    const isPlainButton = element.matches("input:is([type=submit], [type=button], [type=reset])");
    const byDefault = { submit: "Submit", reset: "Reset" }[element.type];
    const byContent = isPressable(element) || /^(?:heading|cell|gridcell|rowheader|columnheader)$/.test(roleOf(element)) || roleOf(element) === "combobox" && !isEditable(element) && element.localName !== "select";
    const names = [
      ...givenNames(element),
      isPlainButton && (element.value || byDefault),
      element.localName === "option" && element.label,
      ownLabel(element),
      ...byContent ? contentForms(element, { styled: isPressable(element) }) : [],
      ...["title", "placeholder", "aria-placeholder", "data-placeholder"].map(
        (name) => element.getAttribute(name)
      ),
      byContent && !element.textContent.trim() && element.querySelector("[title]")?.title
    ];
    return names.filter((name) => typeof name === "string" && !!name.trim()).map(squeeze);
  });
  function lineAround(node, limit = null, styled = false) {
    const breaks = (element) => !isInline(element) || element.localName === "br" || isField(element);
    const block = closest(node, (element) => element === limit || breaks(element));
    let [line, found2] = [[], false];
    const walk = (parent) => {
      if (styled) line.push(asGenerated(generatedBy(parent)[0]));
      for (const child of childrenOf(parent)) {
        if (child instanceof Text) {
          line.push(child.data);
          found2 ||= child === node;
        } else if (child instanceof Element && isRendered(child) && isSeen(child)) {
          if (breaks(child)) {
            if (found2) return true;
            line = [];
            continue;
          }
          const gap = standsApart(child) ? " " : "";
          line.push(gap);
          if (walk(child)) return true;
          line.push(gap);
        }
      }
      if (styled) line.push(asGenerated(generatedBy(parent)[1]));
      return false;
    };
    if (block) walk(block);
    return { text: squeeze(found2 ? line.join("") : node.data), block: block ?? parentOf(node) };
  }
  function asDrawn(text, element) {
    const change = styleOf(element).textTransform;
    if (change === "uppercase") return text.toUpperCase();
    if (change === "lowercase") return text.toLowerCase();
    return change === "capitalize" ? text.replace(/(?<!\S)\p{L}/gu, (c) => c.toUpperCase()) : text;
  }

  // js/src/observer/captions.ts
  var MOST_LEVELS2 = 6;
  var MOST_ITEMS = 3e3;
  var STATE_WORDS = /\b(?:on|off|yes|no|enabled|disabled)\b|^(?:onoff|offon|yesno|noyes)$/g;
  var isToolButton = (element) => element.matches("[aria-pressed]:is([aria-label], [title])");
  var takesCaption = (element) => isField(element) && !isToolButton(element) && !element.matches("[readonly][aria-hidden=true]") || element.matches("iframe, [aria-haspopup=listbox], output");
  var signatureOf = (element) => `${element.localName}.${element.classList[0] ?? ""}`;
  var isLoose = (label) => !label.control || !clickablesOf(label.control).length;
  var looseLabelOf = (text) => closest(text, (at) => at.localName === "label" && isLoose(at));
  var sizeOf = (text) => Number.parseFloat(styleOf(parentOf(text)).fontSize);
  var sharesColumn = (a, b) => a.left < b.right && b.left < a.right;
  function itemsOf(container, caption) {
    const items = [];
    const enter = (element) => isRendered(element) && (contains(element, caption) || !(isControl(element) || takesCaption(element)));
    for (const node of descendants(container, enter)) {
      const isItem = node instanceof Text ? node.data.trim() : node instanceof Element && takesCaption(node) && (clickablesOf(node).length || isFileInput(node));
      if (isItem && items.push(node) > MOST_ITEMS) break;
    }
    return items;
  }
  function isRival(text, caption, field) {
    if (!isTextShown(text) || !/\p{L}{2}/u.test(text.data)) return false;
    if (contains(editorAround(field) ?? field, text)) return false;
    const [line, own] = [lineAround(text), lineAround(caption)];
    if (line.block === own.block && line.text === own.text) return false;
    const frame = /combobox|textbox/.test(roleOf(field)) && closest(parentOf(field), isFramed);
    if (frame && contains(frame, text) && !contains(frame, caption)) return false;
    const element = parentOf(text);
    if (closest(text, (at) => at.localName === "label" || roleOf(at) === "heading")) return true;
    const wrapper = closest(text, (at) => contains(at, caption));
    if (sizeOf(text) < sizeOf(caption) && !contains(wrapper, field)) return false;
    if (signatureOf(element) === signatureOf(parentOf(caption))) return true;
    const sharedBox = closest(text, (at) => contains(at, field));
    if (looseLabelOf(caption) && sharesLine(field, text)) return false;
    return !contains(sharedBox, caption) && line.text.length < 40 && !/[.!?]$/.test(line.text);
  }
  function sharesLine(field, text) {
    const [box, other] = [field.getBoundingClientRect(), textBox(text)];
    return other.top < box.bottom && box.top < other.bottom && other.left - box.right < 30;
  }
  function fieldUnder(caption, following) {
    const box = textBox(caption);
    const first = following.findIndex((item) => item instanceof Element);
    const isBeside = (text) => textBox(text).top < box.bottom;
    const { top: top2 } = following[first].getBoundingClientRect();
    if (top2 < box.bottom - 2 || !following.slice(0, first).every(isBeside)) return null;
    const line = following.slice(first, first + 12).filter(
      (item) => item instanceof Element && Math.abs(item.getBoundingClientRect().top - top2) < 8
    );
    const under = line.find((field) => sharesColumn(field.getBoundingClientRect(), box));
    return line.length > 1 && under && !isCheckable(under) ? under : null;
  }
  function fieldAmong(items, caption) {
    const at = items.indexOf(caption);
    const isText = (item) => item instanceof Text;
    const sameLine = (text) => lineAround(text).text === lineAround(caption).text;
    const previous = items.slice(0, at).findLast((item) => !isText(item) || !sameLine(item));
    const nextAt = items.findIndex((item, position) => position > at && !isText(item));
    if (at > 0 && previous && !isText(previous)) {
      const lastField = items.findLast((item) => !isText(item));
      const captionsFollow = !isText(items[0]) || items.at(-1) !== lastField && sharesLine(previous, caption);
      const alone = items[0] === previous && previous === lastField;
      if (alone || isCheckable(previous) && captionsFollow) return previous;
    }
    if (at < 0 || nextAt < 0) return null;
    const under = fieldUnder(caption, items.slice(at + 1));
    if (under) return under;
    const field = items[nextAt];
    const after = items[nextAt + 1];
    const ownCaption = isCheckable(field) && after instanceof Text && !/^\s*(?:on|off)\s*$/i.test(after.data) && !contains(closest(after, (element) => contains(element, field)), caption);
    const rivals = items.slice(at + 1, nextAt).some((text) => isRival(text, caption, field));
    return rivals || ownCaption ? null : field;
  }
  function fieldBeside(caption) {
    let levels = 0;
    for (const container of lineage(caption)) {
      if (levels++ >= MOST_LEVELS2) return null;
      const items = itemsOf(container, caption);
      if (items.some((item) => item instanceof Element)) {
        const field = fieldAmong(items, caption);
        if (!field || !givenNames(field).length || editorAround(field)) return field;
        if (segmentedAround(field) && !contains(segmentedAround(field), caption)) return field;
        const isUnseen = !field.labels?.length && labelledBy(field).every((label) => contains(field, label));
        return isUnseen && looseLabelOf(caption) ? field : null;
      }
      if (/^(?:row|listitem|dialog|form|region)$/.test(roleOf(container))) return null;
    }
    return null;
  }
  function hasOtherName(field, wanted) {
    if (!isCheckable(field)) return false;
    const own = normalise(contentForms(field, { styled: true }).at(-1));
    const isName = own.length > 1 && hasWord(own.replace(STATE_WORDS, ""));
    return isName && !wanted.some((name) => hasWords(own, normalise(name)));
  }
  function openerBeside(caption) {
    const next = looseLabelOf(caption)?.nextElementSibling;
    const acts3 = (node) => node instanceof Element && [isList, isPressable, looksClickable].some((is) => is(node)) && isShown(node);
    if (!next || acts3(next)) return next;
    const inner = [...descendants(next, (element) => !acts3(element))].filter(acts3);
    return inner.length === 1 ? inner[0] : null;
  }
  function choicesAfter(caption) {
    const own = shownText(caption, 200);
    const holdsItAlone = (at) => shownText(at, 200) === own && !someBelow(at, isControl);
    const wrapper = [...lineage(caption)].slice(0, MOST_LEVELS2).findLast(holdsItAlone);
    const next = wrapper?.nextElementSibling;
    return next && isShown(next) && isChoiceSet(next) ? next : null;
  }
  function uploaderOf(title) {
    const zone = [...lineage(title)].slice(1, MOST_LEVELS2).find((at) => someBelow(at, isField));
    const field = zone && someBelow(zone, isFileInput);
    if (!field || someBelow(zone, (at) => isField(at) && at !== field)) return null;
    const isWord = (node) => node instanceof Text && /\p{L}{2}/u.test(node.data) && isTextShown(node);
    const firstWords = (at) => [...descendants(at, (inner) => !isControl(inner))].find(isWord);
    const nearest = closest(parentOf(field), (at) => !closest(at, isControl) && firstWords(at));
    return nearest && contains(title, firstWords(nearest)) ? field : null;
  }
  function captionOf(field) {
    let levels = 0;
    for (const container of lineage(parentOf(field) ?? field)) {
      if (levels++ >= MOST_LEVELS2) break;
      const items = itemsOf(container, field);
      const at = items.indexOf(field);
      const texts = items.slice(Math.max(0, at - 4), at + 2).filter((item) => item instanceof Text);
      const own = texts.filter(
        (text) => !contains(field, text) && isTextShown(text) && /\p{L}/u.test(text.data)
      );
      const caption = own.find((text) => fieldBeside(text) === field);
      if (caption) return lineAround(caption).text;
    }
    return "";
  }

  // js/src/observer/customSelects.ts
  var HELD = ":scope > select, :scope > * > select";
  var isLabel = (element) => element.localName === "label" && isShown(element);
  var isShownList = (element) => isList(element) && clickablesOf(element).length;
  var acts = (element) => (isEditable(element) || looksClickable(element)) && isShown(element);
  var within = (box, test) => test(box) ? box : someBelow(box, test);
  function customSelectFor(select) {
    const [parent, next] = [parentOf(select), select.nextElementSibling];
    const isOwn = next && !within(next, (at) => isLabel(at) || at.labels?.length);
    const list = closest(parent, isShownList) ?? (isOwn && within(next, isShownList));
    if (list || ![...select.labels].some(isShown)) return list || null;
    if (acts(parent) && !someBelow(parent, isLabel)) return parent;
    return isOwn && next.matches("div, span") && within(next, acts) ? next : null;
  }
  function nativeBehind(list) {
    const near = [...lineage(list)].slice(0, 4).flatMap((at) => [at.previousElementSibling, ...at.querySelectorAll(HELD)]);
    return near.find((at) => {
      const isHiddenList = at?.localName === "select" && at.labels.length && !clickablesOf(at).length;
      const drawn = isHiddenList && customSelectFor(at);
      return drawn && contains(drawn, list);
    });
  }
  function isBareCustomSelect(element) {
    const native = !isList(element) && nativeBehind(element);
    return !!native && customSelectFor(native) === element;
  }

  // js/src/observer/buttonSets.ts
  var MOST_BUTTONS = 12;
  function buttonsIn(element) {
    const buttons = [];
    if (isControl(element) || isList(element)) return [];
    for (const node of descendants(element, (at) => !isControl(at))) {
      if (node instanceof Text && buttons.length && hasLetters(node.data) && isTextShown(node))
        return [];
      if (!(node instanceof Element && isControl(node) && isShown(node))) continue;
      const isPlain = roleOf(node) === "button" && !isField(node) && !isList(node);
      if (!isPlain || !shownText(node, 20) || buttons.push(node) > MOST_BUTTONS) return [];
    }
    return buttons;
  }
  var found = /* @__PURE__ */ new WeakSet();
  var isButtonSet = (element) => found.has(element);
  function buttonSetFor(named) {
    const set = [named, named.nextElementSibling].find((at) => at && buttonsIn(at).length > 1);
    if (set) found.add(set);
    return set;
  }

  // js/src/observer/changes.ts
  var MOST_RECORDS = 300;
  var areAlike = (some, others) => some.length === others.length && some.every((node, at) => node.isEqualNode(others[at]));
  function changesNothing(record) {
    if (record.type === "attributes")
      return record.oldValue === record.target.getAttribute(record.attributeName);
    if (record.type === "characterData")
      return record.oldValue === record.target.data;
    return areAlike([...record.addedNodes], [...record.removedNodes]);
  }
  var hasRoom = (records) => records.length <= MOST_RECORDS;

  // js/src/observer/origins.ts
  var UNKNOWN_CAUSE = 0;
  var HOVER_CAUSE = -1;
  var OWN_CAUSE = -2;
  var SOON_MS = 1500;
  var SHOWS_NOTHING = /aria-|^inert$|^tabindex$/;
  var unasked = /* @__PURE__ */ new Set();
  var added = /* @__PURE__ */ new WeakMap();
  var edited = /* @__PURE__ */ new WeakMap();
  var shown = /* @__PURE__ */ new WeakMap();
  var input = { action: 0 };
  var stepInput = input;
  var isSteps = ({ cause, at }, heard) => cause === UNKNOWN_CAUSE ? heard && input === stepInput && at - input.at < SOON_MS : cause > 0 && !unasked.has(cause);
  function noteMutation(record, element, change, heard) {
    const note = isSteps(change, heard) ? (at) => shown.set(at, stepInput) : () => {
    };
    if (record.type === "attributes") {
      if (/^aria-(?:checked|pressed)$/.test(record.attributeName)) edited.set(element, change);
      if (!SHOWS_NOTHING.test(record.attributeName)) note(element);
      return;
    }
    edited.set(element, change);
    for (const node of record.addedNodes) {
      added.set(node, change);
      note(node);
    }
  }
  function onNativeChange(event) {
    if (!event.isTrusted) return;
    const [target] = event.composedPath();
    const change = { action: input.action, cause: Number(ask("cause")), at: performance.now() };
    if (event.type === "input") edited.set(target, change);
    else if (event.type === "reset")
      for (const field of target.elements) edited.set(field, change);
    else if (isSteps(change, true)) shown.set(target, stepInput);
  }
  function listenForChanges() {
    for (const type of ["input", "reset", "beforetoggle"])
      addEventListener(type, onNativeChange, true);
  }
  listenForChanges();
  onReopen(listenForChanges);

  // js/src/observer/report.ts
  function report(message) {
    globalThis.surefootReport?.(JSON.stringify(message));
  }

  // js/src/observer/effects.ts
  var since = (action, more) => ({
    action,
    heard: false,
    reactions: /* @__PURE__ */ new Set(),
    unexplained: /* @__PURE__ */ new Set(),
    records: [],
    ...more
  });
  var current = since(0, { storage: "", lookedAt: Infinity });
  var lastChanges = /* @__PURE__ */ new WeakMap();
  var rhythms = /* @__PURE__ */ new WeakMap();
  var lastChangeAt = 0;
  var wakeOwed = false;
  onSaid("heard", () => {
    current.heard = !current.stopped;
  });
  onSaid("reacted", (words2) => react(words2.join(" ")));
  onSaid("spread", () => {
    current.spread = true;
  });
  onSaid("held", (words2) => report({ held: words2.join(" ") }));
  onSaid("unprompted", () => report({ unprompted: current.action }));
  onSaid("sent", ([action, method, url]) => {
    if (Number(action) === current.action) current.sent = true;
    report({ sent: { action: Number(action), method, url } });
  });
  if (document.readyState !== "loading") ask("listen");
  function react(how) {
    current.reactions.add(how);
    wake();
  }
  function wake() {
    if (wakeOwed) report({ changed: true });
    wakeOwed = false;
  }
  function noteRhythm(element, now) {
    const rhythm = rhythms.get(element) ?? { count: 0, first: now, last: 0 };
    if (rhythm.last !== now) rhythm.count++;
    rhythms.set(element, { ...rhythm, last: now });
  }
  function keepsChanging(element) {
    const { count = 0, first, last } = rhythms.get(element) ?? {};
    return count >= 3 && performance.now() - last < Math.max(250, 2 * (last - first) / (count - 1));
  }
  onMutation((records) => {
    wake();
    const now = performance.now();
    if (document.readyState === "loading" && !current.action) return;
    const cause = Number(ask("cause") ?? UNKNOWN_CAUSE);
    const isOurs = cause === current.action && cause > 0;
    if (isOurs) current.reactions.add("the page changed");
    for (const record of records) {
      const { target } = record;
      const element = target instanceof Element ? target : target.host ?? parentOf(target);
      if (!element) continue;
      const change = { action: current.action, cause, at: now, within: element };
      if (record.type !== "childList") lastChanges.set(element, change);
      else
        for (const node of record.addedNodes)
          lastChanges.set(node instanceof Element ? node : element, change);
      if (current.action) noteMutation(record, element, change, current.heard);
      const mayBeOurs = isOurs || cause === UNKNOWN_CAUSE && current.heard && !keepsChanging(element);
      if (mayBeOurs && !current.contentChanged && hasRoom(current.records))
        current.records.push(record);
      if (changesNothing(record)) continue;
      if (!keepsChanging(element)) lastChangeAt = now;
      if (isOurs || cause === HOVER_CAUSE) continue;
      noteRhythm(element, now);
      if (current.action && current.unexplained.size < 1e3) current.unexplained.add(element);
    }
  });
  function onNativeEffect(event) {
    const field = event.composedPath()[0];
    const isTrivial = event.type === "focus" && !(field instanceof Element && (isEditable(field) || field.localName === "select"));
    if (!current.heard || !event.isTrusted || isTrivial) return;
    current.spread ||= event.type !== "input" && event.type !== "focus";
    react("the page changed");
  }
  function onClick(event) {
    const isLink = (at) => at instanceof Element && at.matches(":any-link:not([href^=javascript i])");
    if (event.composedPath().some(isLink)) current.linkClick = event;
  }
  function listenForEffects() {
    for (const type of ["click", "auxclick"]) addEventListener(type, onClick, true);
    for (const type of ["input", "submit", "reset", "invalid", "beforetoggle", "focus", "drop"]) {
      addEventListener(type, onNativeEffect, true);
    }
    for (const type of ["DOMContentLoaded", "load"]) addEventListener(type, wake, true);
  }
  listenForEffects();
  onReopen(listenForEffects);
  function latestChange(element) {
    let latest = null;
    for (const at of lineage(element)) {
      const change = at !== document.body && at !== document.documentElement && lastChanges.get(at);
      if (change && (!latest || change.at > latest.at)) latest = change;
    }
    return latest;
  }
  var isOfUnsureCause = (change) => change?.action === current.action && ![current.action, HOVER_CAUSE].includes(change.cause);
  var isUnprompted = (change) => isOfUnsureCause(change) && (!current.heard || keepsChanging(change.within));
  function changesByItself(element) {
    const change = latestChange(element);
    if (!isOfUnsureCause(change)) return false;
    const isPolls = change.cause === OWN_CAUSE && (current.sent || current.reactions.size > 0);
    return change.cause > 0 || isPolls || isUnprompted(change);
  }
  function redrawnBeforeInput(element) {
    const change = latestChange(element);
    if (change?.cause !== OWN_CAUSE) return false;
    return change.action !== current.action && change.at >= current.lookedAt;
  }
  function changedByAction(element) {
    const change = latestChange(element);
    return change?.action === current.action && current.action > 0 && !isUnprompted(change);
  }
  var isActionsOwn = (change) => !!change && change.action > 0 && (change.cause === change.action || change.cause === UNKNOWN_CAUSE);
  var openedByAction = (element) => isActionsOwn(latestChange(element));
  function openedByLastAction(element) {
    const change = latestChange(element);
    return isActionsOwn(change) && change.action === current.action && current.heard;
  }

  // js/src/observer/gridRows.ts
  var MOST_LEVELS3 = 6;
  var TALLEST_ROW = 200;
  var gridOf = (element) => closest(element, (at) => hasRole(at, "table"));
  var sidewaysScrollerOf = cachedRead(
    (element) => closest(element, (at) => scrolls(styleOf(at).overflowX) && at.scrollWidth > at.clientWidth + 2)
  );
  function isPinnedBeside(pinned, moving) {
    const scroller = sidewaysScrollerOf(moving);
    if (!scroller || contains(scroller, pinned)) return false;
    const [box, frame] = [pinned, scroller].map((at) => at.getBoundingClientRect());
    const touches2 = box.left < frame.right + 3 && frame.left < box.right + 3;
    return touches2 && pinned.childElementCount === moving.childElementCount;
  }
  var partnersOf = cachedRead((body) => {
    const [grid, top2] = [gridOf(body), [...lineage(body)].slice(0, MOST_LEVELS3).at(-1)];
    const first = body.firstElementChild;
    const like = first?.classList[0] ? `.${CSS.escape(first.classList[0])}` : "tr";
    const rows = (grid && grid.localName !== "table" ? grid : top2).querySelectorAll(
      grid ? "tr, [role=row]" : like
    );
    const others = [...new Set([...rows].map((row) => row.parentElement))].filter(
      (other) => !contains(other, body) && !contains(body, other)
    );
    const isOfGrid = (other) => grid && gridOf(other) === grid;
    const beside = (one) => others.filter((other) => isPinnedBeside(one, other) || isPinnedBeside(other, one));
    return [
      .../* @__PURE__ */ new Set([...others.filter(isOfGrid), ...beside(body), ...beside(body).flatMap(beside)])
    ];
  });
  function otherPartsOf(row) {
    const [body, box] = [parentOf(row), row.getBoundingClientRect()];
    if (!body || box.height > TALLEST_ROW || !(roleOf(row) === "row" || row.className)) return [];
    const isLevel = (other) => {
      const { top: top2, bottom, left } = other.getBoundingClientRect();
      const isSameIndex = !row.ariaRowIndex || row.ariaRowIndex === other.ariaRowIndex;
      const isOnLine = Math.abs(top2 - box.top) < 3 && Math.abs(bottom - box.bottom) < 3;
      return isOnLine && (isSameIndex || !other.ariaRowIndex && left !== box.left);
    };
    return partnersOf(body).flatMap((other) => [...other.children].filter(isLevel).filter(isShown));
  }
  function splitRowAround(title) {
    if (closest(title, (at) => roleOf(at) === "row")) return null;
    const isStacked = (row2) => {
      const other = row2.nextElementSibling ?? row2.previousElementSibling;
      if (!other || other.classList[0] !== row2.classList[0]) return false;
      return other.getBoundingClientRect().top !== row2.getBoundingClientRect().top;
    };
    const row = [...lineage(title)].slice(0, 4).find(isStacked);
    const others = row ? otherPartsOf(row) : [];
    return others.length ? [row, ...others] : null;
  }
  var seenRows = /* @__PURE__ */ new Map();
  var placeIn = (scroller, node) => Math.round(textBox(node).left - scroller.getBoundingClientRect().left + scroller.scrollLeft);
  function textsOf(row, scroller) {
    const texts = [...descendants(row)].filter((at) => at instanceof Text && at.data.trim());
    return new Map(texts.map((text) => [placeIn(scroller, text), text.textContent]));
  }
  function rememberRows(key, titles) {
    const rows = /* @__PURE__ */ new Map();
    for (const [row, title] of titles) {
      const scroller = title && title !== row && sidewaysScrollerOf(row);
      if (!scroller || scroller === row || row.getBoundingClientRect().height > TALLEST_ROW) continue;
      const [texts, { scrollLeft }] = [textsOf(row, scroller), scroller];
      rows.set(row, { scroller, scrollLeft, title: placeIn(scroller, title), texts });
    }
    if (rows.size) seenRows.set(key, rows);
    else seenRows.delete(key);
  }
  function rememberedRows(key) {
    const rows = seenRows.get(key) ?? /* @__PURE__ */ new Map();
    for (const [row, seen] of rows) {
      const { scroller, title } = seen;
      const texts = textsOf(row, scroller);
      const shared = [...texts].filter(([place]) => seen.texts.has(place));
      const isSame = shared.length && shared.every(([place, text]) => seen.texts.get(place) === text);
      const isOut = title < scroller.scrollLeft || title > scroller.scrollLeft + scroller.clientWidth;
      const hasLeft = isOut && !texts.has(title) && scroller.scrollLeft !== seen.scrollLeft;
      if (isShown(row) && isSame && hasLeft) seen.texts = texts;
      else rows.delete(row);
    }
    return [...rows.keys()];
  }

  // js/src/observer/regions.ts
  var isBoundary = (element) => ROWS.has(roleOf(element)) || SECTIONS.has(roleOf(element));
  var isIconButton = (element) => !element.textContent.trim() && looksClickable(element);
  var elementChildren = (element) => [...childrenOf(element)].filter((n) => n instanceof Element);
  function regionOf(anchor) {
    const heading = closest(anchor, headingLevel);
    if (heading) return underHeading(heading);
    const title = closest(anchor, (at) => at.matches("legend, caption, figcaption, summary"));
    if (title) return [parentOf(title)];
    const split = splitRowAround(anchor);
    if (split) return split;
    const item = itemAround(anchor);
    return [...ownLineOf(item, anchor), ...rowsSpanned(anchor, item), ...otherPartsOf(item)];
  }
  function rowsSpanned(anchor, row) {
    const cell = roleOf(row) === "row" && closest(anchor, (at) => parentOf(at) === row);
    const span = cell ? Number(cell.ariaRowSpan ?? cell.rowSpan ?? 1) : 1;
    if (span === 1) return [];
    const rows = elementChildren(parentOf(row)).filter((at) => roleOf(at) === "row");
    return rows.slice(rows.indexOf(row) + 1, span ? rows.indexOf(row) + span : void 0);
  }
  function isSameKind(inner, outer, anchor) {
    if (ROWS.has(roleOf(outer))) return roleOf(inner) === roleOf(outer);
    if (signatureOf(inner) !== signatureOf(outer) || isBoundary(outer)) return false;
    if (!outer.className || inner.className !== outer.className) return false;
    const path = [...lineage(anchor)].filter((at) => !contains(at, outer));
    const isBelow = inner.getBoundingClientRect().top >= anchor.getBoundingClientRect().bottom - 1;
    return isBelow && follows(inner, path, (at) => opens(inner, at));
  }
  function nestedTitleOf(element, anchor) {
    const outers = [...lineage(anchor)].filter((at) => contains(at, element)).slice(0, 2);
    for (const inner of lineage(parentOf(element) ?? element)) {
      if (contains(inner, anchor)) break;
      if (outers.some((outer) => isSameKind(inner, outer, anchor))) {
        const title = firstText(inner);
        const isOwn = title && [element, ...element.labels ?? []].some((at) => contains(at, title));
        if (title && !isOwn) return title;
      }
    }
    return null;
  }
  function underHeading(heading) {
    const level = headingLevel(heading);
    const isRival2 = (at) => at !== heading && headingLevel(at) && headingLevel(at) <= level && isShown(at) && !isNestedItem(at, heading);
    const hasRival = (element) => isRival2(element) || someBelow(element, isRival2);
    const isEdge = (element) => isBoundary(element) || styleOf(element).position === "fixed" && holdsBody(element, heading);
    let top2 = heading;
    while (!isEdge(top2) && parentOf(top2) && !hasRival(parentOf(top2))) top2 = parentOf(top2);
    const opensWithRival = (element) => {
      const first = element && firstText(element);
      return !!first && !!closest(first, isRival2);
    };
    const isCard = () => [top2.previousElementSibling, top2.nextElementSibling].some(
      (other) => other?.localName === top2.localName && opensWithRival(other)
    ) && someBelow(top2, isControl);
    if (isEdge(top2) || !parentOf(top2)) return [top2];
    if (top2 !== heading && (holdsBody(top2, heading) || isCard())) return [top2];
    const siblings = elementChildren(parentOf(top2));
    const following = siblings.slice(siblings.indexOf(top2) + 1);
    const end = following.findIndex(top2 === heading ? hasRival : opensWithRival);
    return [top2, ...end < 0 ? following : following.slice(0, end)];
  }
  function isNestedItem(other, heading) {
    const [own, inner] = [heading, other].map((at) => closest(at, isBoundary));
    const isItem = own && ROWS.has(roleOf(own)) && opens(own, heading);
    return isItem && inner && inner !== own && roleOf(inner) === roleOf(own) && contains(own, inner);
  }
  function holdsBody(wrapper, heading) {
    const line = heading.getBoundingClientRect();
    const isBelow = (element) => element.getBoundingClientRect().top >= line.bottom;
    return !!someBelow(wrapper, (at) => isControl(at) && isBelow(at));
  }
  function follows(element, path, fits = () => true) {
    if (!path.length) return fits(element);
    return elementChildren(element).some(
      (child) => signatureOf(child) === signatureOf(path.at(-1)) && follows(child, path.slice(0, -1), fits)
    );
  }
  function isInOtherItem(element, anchor) {
    const path = [...lineage(anchor)].filter((at) => !contains(at, element));
    const item = path.pop();
    const other = path.length && closest(element, (at) => parentOf(at) === parentOf(item));
    const isTitle = (at) => !contains(at, element) && !!firstText(at);
    return !!other && other.localName === item.localName && follows(other, path, isTitle);
  }
  function hasTwin(element, path, adjacentOnly = false) {
    const around = [element.previousElementSibling, element.nextElementSibling];
    const siblings = adjacentOnly ? around : [...around, ...elementChildren(parentOf(element)).slice(0, 20)];
    return siblings.some(
      (other) => other && other !== element && other.localName === element.localName && follows(other, path)
    );
  }
  function itemAround(anchor) {
    const row = closest(anchor, isBoundary);
    if (!(row && ROWS.has(roleOf(row))) && someBelow(anchor, isControl)) return anchor;
    const own = shownText(anchor);
    const path = [];
    let smallest = null;
    for (const element of lineage(anchor)) {
      if (element === row || element === document.body) break;
      const hasMore = shownText(element, own.length + 20) !== own || someBelow(element, (at) => at !== anchor && (isControl(at) || isIconButton(at)));
      if (hasMore && path.length) {
        smallest ??= element;
        const inCell = row && ROWS.has(roleOf(row)) && path.length < 3 && !someBelow(element, isControl);
        if (!inCell && !element.matches("td, th") && hasTwin(element, path)) return element;
      }
      path.push(element);
    }
    if (row && (ROWS.has(roleOf(row)) || row === anchor || opens(row, anchor))) return row;
    const acts3 = (element) => someBelow(element, (at) => at !== anchor && isControl(at));
    const card = smallest && path.slice(path.indexOf(smallest)).slice(0, 3).find((at) => acts3(at) && opens(at, anchor));
    return card ?? smallest ?? row ?? anchor;
  }
  function ownLineOf(item, anchor) {
    const cell = closest(anchor, (element) => parentOf(element) === item);
    if (!cell || ROWS.has(roleOf(item))) return [item];
    const cells = elementChildren(item).map(
      (element) => [element, element.getBoundingClientRect()]
    );
    const lineOf = (element) => {
      const { top: top2, bottom } = element.getBoundingClientRect();
      return cells.filter(([, box]) => box.top < bottom - 1 && top2 < box.bottom - 1).map(([at]) => at);
    };
    const own = lineOf(cell);
    const acts3 = (element) => isControl(element) || someBelow(element, isControl);
    const isOtherRow = ([other]) => !own.includes(other) && signatureOf(other) === signatureOf(cell) && !acts3(other) && lineOf(other).some((beside) => acts3(beside) && signatureOf(beside) !== signatureOf(cell));
    return cells.slice(0, 50).some(isOtherRow) && !SECTIONS.has(roleOf(item)) ? own : [item];
  }
  function firstText(container) {
    for (const node of descendants(container)) {
      if (node instanceof Text && hasLetters(node.data) && isTextShown(node)) return node;
    }
    return null;
  }
  var opens = (container, anchor) => anchor.contains(firstText(container));

  // js/src/observer/counts.ts
  var MOST_LEVELS4 = 4;
  var MOST_PEERS = 50;
  var CAPTIONS = "label, legend, caption, figcaption, summary";
  var nearby = (element) => [...lineage(element)].slice(0, MOST_LEVELS4);
  var isNavigation = (element) => /^(?:navigation|menu|menubar|tablist)$/.test(roleOf(element));
  var sharesLine2 = (a, b) => a.top < b.bottom - 1 && b.top < a.bottom - 1;
  function siblingsLike(element) {
    const isLike = (other) => other !== element && other.localName === element.localName;
    return [...element.parentNode?.children ?? []].filter(isLike).slice(0, MOST_PEERS);
  }
  function peersOf(element, isPeer = () => true) {
    const peers = nearby(element).map((at) => siblingsLike(at).filter((other) => isPeer(other, at)));
    return peers.find((some) => some.some(firstText))?.filter(firstText) ?? [];
  }
  var titlesOf = (peers) => peers.map((peer) => lineAround(firstText(peer)).text);
  function otherChoices(choice) {
    const isChoice2 = (at) => roleOf(at.control ?? at) === roleOf(choice);
    const holdsChoice = (at) => isChoice2(at) || !!someBelow(at, isChoice2);
    return titlesOf(peersOf(choice.labels?.[0] ?? choice, holdsChoice));
  }
  function itemOf(element) {
    if (closest(element, isNavigation)) return null;
    const build = (at) => [at.classList[0], ...[...at.children].map((c) => c.localName)].join();
    const isItem = (at) => at !== element && new Set([...at.children].map((child) => child.localName)).size > 1 && siblingsLike(at).some((other) => build(other) === build(at));
    return closest(element, (at) => ROWS.has(roleOf(at))) ?? nearby(element).find(isItem);
  }
  function isInTitleColumn(control, row) {
    const cell = closest(control, (at) => parentOf(at) === row);
    const column = [...row.children].indexOf(cell);
    const wording2 = (at) => normalise(shownText(at, 200).replace(/[([].*/, ""));
    const others = siblingsLike(row).map((other) => other.children[column]).filter((other) => other && someBelow(other, isControl));
    return others.length > 0 && others.every((other) => wording2(other) !== wording2(cell));
  }
  function speaksForItem(control, item, shown2) {
    const enter = (at) => at !== control && !at.matches("ul, ol");
    const rest = [...descendants(item, enter)].filter((node) => node !== control);
    const texts = rest.filter((node) => node instanceof Text && hasLetters(node.data));
    const isQuoted = ({ data }) => /[([]/.test(data) && hasWord(data) && shown2.includes(data.trim());
    if (texts.some(isQuoted)) return true;
    if (hasRole(item, "row")) return opens(item, control) || isInTitleColumn(control, item);
    const holdsMore = texts.length || rest.some((node) => node instanceof Element && isControl(node));
    return opens(item, control) && !!holdsMore;
  }
  function isTabOrHeading(element, shown2) {
    const box = textBox(element);
    const peers = peersOf(element, (other, own) => other.classList[0] === own.classList[0]).filter(
      (peer) => !someBelow(peer, isControl)
    );
    if (nearby(element).some(looksClickable)) {
      const isInColumn2 = peers.some((peer) => !sharesLine2(box, textBox(peer)));
      return !isInColumn2 || countsAlike(shown2, titlesOf(peers));
    }
    const isBeside = (at) => isControl(at) && sharesLine2(box, at.getBoundingClientRect());
    const isInColumn = peers.some((peer) => !sharesLine2(box, textBox(peer)));
    return !isInColumn && !someBelow(parentOf(element) ?? element, isBeside);
  }
  function isCountDecoration(element, shown2, as) {
    const isHolder = (at) => isControl(at) || headingLevel(at) || at.matches(CAPTIONS) || roleOf(at) === "columnheader";
    const found2 = nearby(element).find(isHolder);
    const holder = found2?.control ?? found2;
    const role = holder ? roleOf(holder) : "";
    if (/^(?:option|treeitem|radio|menuitemradio)$/.test(role))
      return countsAlike(shown2, otherChoices(holder));
    if (as === "option") return countsAlike(shown2, titlesOf(peersOf(element)));
    if (closest(element, isNavigation) || /^(?:tab|columnheader)$/.test(role)) return true;
    const item = itemOf(holder ?? element);
    if (role === "checkbox") {
      const others = otherChoices(holder);
      return others.length ? countsAlike(shown2, others) : !item;
    }
    if (!holder) {
      const [isOwnText, isRow] = [shownText(element, 400).includes(shown2), ROWS.has(roleOf(element))];
      if (!isRow && element.matches("fieldset, table, [aria-label], [aria-labelledby]")) return true;
      const isInBar = isRow && siblingsLike(item).some((at) => sharesLine2(textBox(at), textBox(item)));
      return item ? isInBar && as !== "anchor" : isOwnText && isTabOrHeading(element, shown2);
    }
    if (!item) return true;
    if (role === "heading") {
      const isTitle = ROWS.has(roleOf(item)) && opens(item, holder);
      return !isTitle || countsAlike(shown2, titlesOf(siblingsLike(item).filter(firstText)));
    }
    if (as === "anchor")
      return contains(found2, element) && found2.matches("legend, caption, summary");
    return !speaksForItem(found2, item, shown2);
  }

  // js/src/observer/drawn.ts
  var MOST_LEVELS5 = 3;
  var MOST_NEIGHBOURS = 12;
  function* neighboursOf(text, block, side) {
    let [isInLine, levels] = [true, 0];
    for (let at = text; at && levels < MOST_LEVELS5; at = parentOf(at)) {
      if (at === block || levels) [isInLine, levels] = [false, levels + 1];
      for (let node = at[side]; node; node = node[side]) {
        if (node instanceof Element && (!isInline(node) || node.localName === "br")) isInLine = false;
        if (!isInLine && (node instanceof Element || node instanceof Text)) yield node;
      }
    }
  }
  var acts2 = (element) => isControl(element) || looksClickable(element);
  var cellOf = (node) => closest(node, (at) => hasRole(at, "cell"));
  function piecesBeside(text, block, side) {
    const em = Number.parseFloat(styleOf(parentOf(text)).fontSize);
    const pieces = [];
    let [last, left] = [textBox(text), MOST_NEIGHBOURS];
    for (const node of neighboursOf(text, block, side)) {
      const isText = node instanceof Text;
      if (left-- === 0 || node.localName === "br") break;
      if (!(isText ? isTextShown(node) : isShown(node))) continue;
      const piece = isText ? node.data.trim() : drawnText(node, 40);
      if (!piece) continue;
      if (hasWord(piece) || !isText && (acts2(node) || someBelow(node, acts2))) break;
      const box = isText || node.textContent.trim() ? textBox(node) : node.getBoundingClientRect();
      if (box.top >= last.bottom || box.bottom <= last.top) break;
      const gap = Math.max(box.left - last.right, last.left - box.right);
      const isOtherColumn = gap > em / 2 || cellOf(node) !== cellOf(text);
      if (isOtherColumn && /[\d(−–-]/.test(piece)) break;
      pieces.push(gap > 2 || isOtherColumn ? " " : "", piece);
      last = box;
    }
    return pieces;
  }
  function drawnLine(text) {
    const { text: line, block } = lineAround(text, null, true);
    const before = piecesBeside(text, block, "previousSibling").reverse();
    return [...before, line, ...piecesBeside(text, block, "nextSibling")].join("");
  }
  var says = (drawn, name) => hasWords(drawn.toLowerCase(), name.toLowerCase());
  var showsOtherSymbol = (drawn, name) => !says(drawn, name) && !symbolsAgree(name, withoutShortcut(drawn));
  function showsOtherNumber(drawn, name) {
    const numbers = numbersIn(drawn);
    const isPiece = (own) => !numbers.includes(own) && numbers.some((all) => all.includes(own));
    return !says(drawn, name) && numbersIn(name).some(isPiece);
  }

  // js/src/observer/parts.ts
  var LOOKS = ["fontSize", "fontWeight", "color"];
  var looksTheSame = (a, b) => LOOKS.every((look) => styleOf(parentOf(a))[look] === styleOf(parentOf(b))[look]);
  var startsInLowerCase = (text) => /^\s*(?:\p{Ll}+|&)(?:\s|$)/u.test(text.data);
  function isAside(other, title, control) {
    if (/^\s*(?:and|or|as|&)\s/.test(other.data)) return false;
    const [box, own] = [textBox(other), textBox(title)];
    const [line, ownLine] = [lineAround(other), lineAround(title)];
    const em = Number.parseFloat(styleOf(parentOf(title)).fontSize);
    const isOnOtherLine = box.top >= own.bottom - 2 || box.bottom <= own.top + 2;
    if (!isOnOtherLine && Math.max(box.left - own.right, own.left - box.right) > 1.5 * em)
      return true;
    if (line.block === ownLine.block && line.text === ownLine.text) return false;
    const isPlain = looksTheSame(other, title);
    if (isOnOtherLine) return !(isPlain && startsInLowerCase(other));
    if (startsInLowerCase(other)) return false;
    const isSetApart = (at) => styleOf(at).float !== "none" || floats(at) || !isInline(at) && styleOf(at).backgroundColor !== "rgba(0, 0, 0, 0)";
    const hasOwnBox = (node, rival) => !contains(closest(node, (at) => at === control || isSetApart(at)), rival);
    const isSmaller = Number.parseFloat(styleOf(parentOf(other)).fontSize) < em;
    return isSmaller || hasOwnBox(other, title) || hasOwnBox(title, other);
  }
  function isTitleOf(part, text, control) {
    const nodes = [control, ...descendants(control)];
    const addsWords = (node) => node instanceof Element && generatedBy(node).some((side) => side.runsOn && hasWord(side.text));
    const rest = nodes.filter(
      (node) => node instanceof Text && hasLetters(node.data) && !contains(part, node) && isTextShown(node)
    );
    const isWrapped = (node) => parentOf(node) === parentOf(text);
    return !nodes.some(addsWords) && rest.every((node) => !isWrapped(node) && isAside(node, text, control));
  }

  // js/src/observer/matching.ts
  var MOST_LEVELS6 = 8;
  function elementsNamed(name, {
    within: within2 = () => true,
    parts = "control",
    captions = true,
    frames = false,
    as = "target",
    source: only
  } = {}) {
    const found2 = /* @__PURE__ */ new Map();
    const add = (element, fit, more = {}) => {
      if (fit > (found2.get(element)?.likeness ?? 0)) found2.set(element, { likeness: fit, ...more });
    };
    const dropsData = (element, names) => {
      if (parts === "none") return false;
      const shown2 = names.find((own) => needsCountDropped(name, own));
      return !!shown2 && element.ariaLabel !== name && !isCountDecoration(element, shown2, as);
    };
    const [tried, namedControls, refused] = [
      /* @__PURE__ */ new Set(),
      /* @__PURE__ */ new Set(),
      /* @__PURE__ */ new Set()
    ];
    const tryNamesOf = (element) => {
      if (tried.has(element)) return;
      tried.add(element);
      const names = [...namesOf(element), ...promptOf(element)];
      const fit = bestFit(name, names, element);
      if (!fit) return;
      if (isDrawnOtherwise(name, names, element) || dropsData(element, names)) {
        refused.add(element);
        return;
      }
      const isThere = clickablesOf(element).length || isFileInput(element);
      const shown2 = isThere ? element : element.localName === "select" && customSelectFor(element);
      if (!shown2) return;
      add(shown2, fit);
      namedControls.add(element);
    };
    const referrers = labelReferrers(document);
    const texts = only ? [only].filter((at) => at instanceof Text) : textNodesFor(name).filter(within2);
    const tryAround = (source) => {
      let levels = 0;
      for (const element of lineage(source)) {
        if (levels++ >= MOST_LEVELS6) break;
        const isGraphic = element.localName === "svg" && source instanceof Text;
        if (element === source || isPressable(element) || isGraphic) tryNamesOf(element);
        else if (roleOf(element) === "combobox") tryNamesOf(element);
        const control = controlOf(element);
        if (control) tryNamesOf(control);
        if (element.matches("legend, caption, figcaption")) tryNamesOf(parentOf(element));
        referrers.get(element)?.forEach(tryNamesOf);
      }
    };
    const sources = only ? [only] : [...texts, ...attributedFor(name).filter(within2)];
    for (const source of sources) tryAround(source);
    const isNamed = (at) => (found2.has(at) || namedControls.has(at)) && isControl(at);
    const namesControl = (text) => closest(text, (at) => isNamed(controlOf(at) ?? at));
    for (const text of texts.filter(isTextShown)) {
      if (refused.size && closest(text, (at) => refused.has(controlOf(at) ?? at))) continue;
      const named = namesControl(text);
      const mayCaption = named && (roleOf(named) === "link" || isOpenHeader(named));
      if (named && !(captions && mayCaption)) continue;
      const control = closest(text, isPressable);
      const match = plainMatch(name, text, parts, !!control && !named);
      if (!match) continue;
      const drawn = () => control ? drawnText(control, 300) : drawnLine(text);
      if (hasSymbols(name) && showsOtherSymbol(drawn(), name)) continue;
      if (hasDigits(name) && showsOtherNumber(drawnLine(text), name)) continue;
      if (dropsData(match.element, [lineAround(text).text])) continue;
      const part = match.element === control ? text : match.element;
      if (control && !named && !isTitleOf(part, text, control)) continue;
      add(control ?? match.element, control ? NORMALISED : match.fit, { text });
      const field = captions && (!control || named && parts === "field") && fieldBeside(text);
      if (field && (frames || field.localName !== "iframe"))
        add(field, match.fit, { caption: match.element });
    }
    if (only) return found2;
    if (parts === "none" || as === "anchor" ? found2.size : [...found2.keys()].some(isControl))
      return found2;
    for (const element of generatorsFor(name).filter(within2).filter(isShown)) {
      tryAround(element);
      if (closest(element, (at) => isPressable(at) || controlOf(at))) continue;
      const drawn = drawnText(element, name.length + 300);
      const isSaid = parts === "none" && hasWords(drawn, name);
      add(element, likeness(name, drawn, false, false) || (isSaid ? NORMALISED : 0));
    }
    return found2;
  }
  var isOpenHeader = (control) => control.ariaExpanded === "true" && !control.ariaHasPopup;
  var needsCountDropped = (name, shown2) => /[([]/.test(shown2) && likeness(name, shown2, true) && !likeness(name, shown2, true, false);
  function isDrawnOtherwise(name, names, element) {
    const fitting = (some) => some.filter((own) => likeness(name, own, true));
    if (hasSymbols(name) && !fitting(names).some(hasSymbols)) {
      const clickables = [...isPressable(element) ? [element] : [], ...element.labels ?? []];
      if (clickables.some((clickable) => showsOtherSymbol(drawnText(clickable, 300), name)))
        return true;
    }
    if (!hasDigits(name) || !isPressable(element) || fitting(givenNames(element)).length)
      return false;
    return showsOtherNumber(drawnText(element, 300), name);
  }
  function promptOf(element) {
    const isBlank = element.localName === "select" && element.selectedIndex === 0 && !element.value;
    return isBlank && !namesOf(element).length ? [element.options[0].label] : [];
  }
  var labelReferrers = cachedRead((_) => {
    const referrers = /* @__PURE__ */ new Map();
    for (const element of selectByMarkup("[aria-labelledby]")) {
      for (const label of labelledBy(element))
        referrers.set(label, [...referrers.get(label) ?? [], element]);
    }
    return referrers;
  });
  function bestFit(name, names, element) {
    const fits = names.map((shown2) => {
      const toggles = isCheckable(element) || spelledState(shown2) !== null;
      return likeness(name, shown2, toggles);
    });
    const full = names[0] ?? "";
    const exact = names.some(
      (shown2, at) => fits[at] === EXACT && (at === 0 || !isPressable(element) || !full.includes(shown2) || full === shown2)
    );
    return exact ? EXACT : Math.min(NORMALISED, Math.max(0, ...fits));
  }
  function plainMatch(name, text, parts, mayBeAnyPart) {
    if (text.data.trim().length > name.length + 300) return null;
    const wholeLines = parts === "none";
    if (!wholeLines && closest(text, isEditable)) return null;
    const line = lineAround(text);
    const lineFit = likeness(name, line.text, !wholeLines && spelledState(line.text) !== null);
    const counts = (element) => lineFit || mayBeAnyPart || !isInline(element) || !wholeLines && standsAlone(element) || parts === "region" && element.matches("b, strong");
    for (const element of lineage(text)) {
      if (element !== parentOf(text) && saysMoreThan(element, name.length + 40)) break;
      const forms = contentForms(element);
      const fits = forms.map(
        (form, at) => Math.min(likeness(name, form), at === 2 ? NORMALISED : EXACT)
      );
      const fit2 = Math.max(...fits);
      if (fit2 && counts(element)) return { element, fit: fit2 };
      if (forms.at(-1).length > name.length + 40 || element === document.body) break;
    }
    const fit = lineFit || !wholeLines && isFollowedOnlyByControls(text) && likeness(name, text.data);
    return fit ? { element: parentOf(text), fit } : null;
  }
  function isFollowedOnlyByControls(text) {
    const parent = parentOf(text);
    const isAside2 = (node) => node instanceof Element ? isControl(node) || looksClickable(node) : !hasLetters(node.data);
    return !isInline(parent) && [...childrenOf(parent)].every((node) => node === text || isAside2(node));
  }
  function standsAlone(element) {
    for (const at of lineage(element)) {
      if (!isInline(at) || looksClickable(at) || at.localName === "label") return true;
      const siblings = [...childrenOf(parentOf(at))];
      if (siblings.some((node) => node instanceof Text && hasLetters(node.data))) return false;
      if (looksClickable(parentOf(at)) && shownText(parentOf(at)) !== shownText(element))
        return false;
    }
    return true;
  }
  function elementsSaying(words2, within2 = () => true) {
    const found2 = /* @__PURE__ */ new Map();
    for (const text of textNodesFor(words2).filter(within2).filter(isTextShown)) {
      const says2 = (shown2) => hasWords(shown2, words2) || hasWords(asDrawn(shown2, parentOf(text)), words2);
      const line = lineAround(text);
      const hasSigns = hasDigits(words2) || hasSymbols(words2);
      let holder = says2(hasSigns ? drawnLine(text) : line.text) ? parentOf(text) : null;
      if (!holder && /\s/.test(words2.trim()) && !line.text.includes(words2)) {
        holder = [...lineage(line.block)].slice(0, 3).find((at) => says2(shownText(at, 400)) && isOneLine(at));
      }
      if (holder) found2.set(holder, { likeness: NORMALISED, text, byWords: true });
    }
    return found2;
  }
  function isOneLine(element) {
    if (element.querySelector(":scope > br")) return true;
    let [first, left] = [null, 50];
    for (const node of descendants(element)) {
      if (!(node instanceof Text && node.data.trim())) continue;
      if (left-- === 0) break;
      const box = textBox(node);
      if (first && box.top < first.bottom && first.top < box.bottom) continue;
      if (!isTextShown(node)) continue;
      if (first) return false;
      first = box;
    }
    return true;
  }

  // js/src/observer/picks.ts
  var offer = null;
  var picks = /* @__PURE__ */ new WeakMap();
  var popups = /* @__PURE__ */ new WeakSet();
  var floatingApart = (list, element) => [...lineage(element)].findLast((at) => !contains(at, list) && floats(at) && at !== element);
  function noteOffer(list, option, label) {
    const floating = floatingApart(list, option);
    const parent = parentOf(option);
    if (floating) popups.add(floating);
    offer = { list, option, label, popup: floating ?? (contains(parent, list) ? option : parent) };
  }
  function popupLeftOpen(list) {
    if (offer?.list !== list || offer.popup === offer.option || list.ariaExpanded) return null;
    const { popup } = offer;
    const isClosing = popup.getAnimations().length > 0;
    return isShown(popup) && shownText(popup, 20) && !isClosing ? popup : null;
  }
  function mentionsOf({ list, label, popup }) {
    const isApart = (at) => at === popup || (isDialog(at) || roleOf(at) === "alert") && !contains(at, list);
    const named = elementsNamed(label, { captions: false, as: "option" });
    return [...named.keys()].filter((element) => !closest(element, isApart));
  }
  var marksOf = (element) => [
    ...element.classList,
    ...[...element.attributes].filter(({ name }) => name !== "class").map(({ name, value }) => `${name}=${value}`)
  ];
  var mentioned = /* @__PURE__ */ new WeakSet();
  function onPress(event) {
    const hit = offer && event.isTrusted && elementAt(event.clientX, event.clientY);
    if (!offer || !hit) return;
    if (!contains(offer.popup, hit)) offer = null;
    else if (contains(offer.option, hit) && !isCheckable(offer.option)) {
      const mentions = mentionsOf(offer);
      for (const element of mentions) mentioned.add(element);
      picks.set(offer.list, { ...offer, mentions: mentions.length, marks: marksOf(offer.option) });
    }
  }
  var listen = () => addEventListener("pointerdown", onPress, true);
  listen();
  onReopen(listen);
  function standsOut({ list, label, marks }) {
    const buttons = buttonsIn(list);
    const own = buttons.find((button) => likeness(label, shownText(button, 200)));
    const usual = /* @__PURE__ */ new Set([...marks, ...buttons.filter((at) => at !== own).flatMap(marksOf)]);
    return !!own && marksOf(own).some((mark) => !usual.has(mark));
  }
  function showsElsewhere(pick) {
    const mentions = mentionsOf(pick);
    const fresh = mentions.length > pick.mentions && mentions.find((at) => !mentioned.has(at));
    if (fresh) pick.shownIn ??= [...lineage(fresh)];
    const place = pick.shownIn?.find((at) => at.isConnected);
    return !!place && !!fresh && mentions.some((element) => contains(place, element));
  }
  function untoldChoice(list, told) {
    const pick = picks.get(list);
    if (!pick || told.some((choice) => likeness(pick.label, choice))) {
      picks.delete(list);
      return [];
    }
    return isButtonSet(list) && standsOut(pick) || showsElsewhere(pick) ? [pick.label] : [];
  }

  // js/src/observer/options.ts
  var OVERHANG = 16;
  var isOption = (element) => /^(?:option|menuitem\w*|treeitem|radio)$/.test(roleOf(element));
  var isPopup = (element) => /^(?:listbox|menu|tree|grid)$/.test(roleOf(element));
  var isNativeList = (element) => element.localName === "select" || !!element.list;
  var standsOpen = (list) => /^(?:listbox|radiogroup)$/.test(roleOf(list)) || isButtonSet(list) || !isList(list) && isChoiceSet(list);
  function hangsFrom(box, element) {
    if (!floats(element)) return false;
    const [outer, inner] = [box, element].map((at) => at.getBoundingClientRect());
    return inner.top < outer.top - OVERHANG || inner.bottom > outer.bottom + OVERHANG;
  }
  var barePopupOf = (list) => isBareCustomSelect(list) && someBelow(list, (at) => hangsFrom(list, at) && isShown(at));
  function ownPopups(list) {
    const ids = `${list.getAttribute("aria-controls") ?? ""} ${list.getAttribute("aria-owns") ?? ""}`;
    const byId = (id) => list.getRootNode().getElementById(id) ?? document.getElementById(id);
    const owned = [...ids.trim().split(/\s+/).map(byId), barePopupOf(list)].filter(Boolean);
    return standsOpen(list) ? [list, ...owned] : owned;
  }
  function isListOpen(list) {
    const teller = list.ariaExpanded ? list : closest(list, (at) => roleOf(at) === "combobox");
    if (teller?.ariaExpanded === "true" || standsOpen(list)) return true;
    const isSilent = !teller?.ariaExpanded && list.hasAttribute("aria-controls");
    if (isSilent && ownPopups(list).some((at) => roleOf(at) === "listbox" && isShown(at)))
      return true;
    if (!isEditable(list) && popupLeftOpen(list)) return true;
    const popup = barePopupOf(list);
    return !!popup && !popup.getAnimations().length;
  }
  var broughtBy = /* @__PURE__ */ new WeakMap();
  function cameWith(list, element) {
    const leftOpen = list && popupLeftOpen(list);
    if (leftOpen && contains(leftOpen, element)) return true;
    const isInPopup = list && closest(element, (at) => floats(at) && !contains(at, list));
    if (!isInPopup) return changedByAction(element);
    const isUnfolding = list.getAttribute("aria-expanded") === "true" && changesByItself(element);
    if (isUnfolding || changedByAction(element)) broughtBy.set(element, list);
    return broughtBy.get(element) === list;
  }
  function searchFieldOf(list) {
    if (standsOpen(list) || list.ariaExpanded === "false") return null;
    const popups2 = ownPopups(list).filter(isShown);
    const boxes = [list, ...popups2.map((popup) => floatingApart(list, popup) ?? popup)];
    const isOwn = (field) => boxes.some((box) => contains(box, field)) || !popups2.length && floatingApart(list, field) && cameWith(list, field);
    const fields = selectAll("input:read-write").filter(
      (field) => field !== list && /text|search|combobox/.test(roleOf(field)) && isOwn(field)
    );
    const shown2 = fields.filter(isShown);
    return shown2.length === 1 ? shown2[0] : null;
  }
  function optionsOf(list, wanted) {
    const popups2 = list ? ownPopups(list).filter(isShown) : [];
    const quoted = `"${CSS.escape(wanted)}"`;
    const byValue = selectAll(`[data-value=${quoted}], [role=option][value=${quoted}]`).filter(
      isShown
    );
    const named = [...elementsNamed(wanted, { captions: false, as: "option" })];
    const candidates = named.length ? named : byValue.map((element) => [element, { likeness: EXACT }]);
    const ranked = [
      ...candidates,
      ...named.length ? byValue.map((e) => [e, { likeness: 0 }]) : []
    ].flatMap(([element, match]) => {
      const isOwn = popups2.some((popup) => contains(popup, element));
      const isNew = cameWith(list, element);
      const fits = isOption(element) || isOwn && isChoice(element) ? 2 : closest(element, (at) => isPopup(at) || at.localName === "li") ? 1 : 0;
      const isValue = list && contains(list, element) && !fits && !isOwn;
      if (isValue || element.localName === "option" || isField(element) && fits < 2) return [];
      const mayBeOwn = !list?.hasAttribute("aria-controls") || list.ariaExpanded === "true" && floatingApart(list, element);
      if (popups2.length ? !isOwn : !isNew && !(fits === 2 && mayBeOwn)) return [];
      return [{ element, rank: (isNew || isOwn ? 12 : 0) + fits * 3 + match.likeness }];
    });
    const best = Math.max(...ranked.map((match) => match.rank));
    const options = ranked.filter((match) => match.rank === best);
    const outermost2 = options.filter(
      ({ element }) => !options.some((other) => contains(other.element, parentOf(element)))
    );
    if (list && outermost2.length === 1) noteOffer(list, outermost2[0].element, wanted);
    return outermost2;
  }

  // js/src/observer/choices.ts
  var TICKED = "[aria-checked=true], [aria-pressed=true], :checked";
  var MANY = "[aria-multiselectable=true]";
  function nativeChoices(list) {
    const labels = new Set([...list.options].map((option) => option.label));
    return [...list.selectedOptions].flatMap(
      ({ label, value }) => labels.has(value) ? [label] : [label, value]
    );
  }
  function textsIn(box, list) {
    const popups2 = list.ariaExpanded === "false" ? [] : ownPopups(list);
    const enter = (at) => !(isPopup(at) || popups2.includes(at) || at.matches("ul, ol") || hangsFrom(box, at));
    return [...descendants(box, enter)].filter(
      (node) => node === list || node instanceof Text && node.data.trim() && isTextShown(node)
    );
  }
  function chipsBefore(field, frame) {
    const isCombobox = (at) => roleOf(at) === "combobox";
    const isDrawn = (at) => isFramed(at) || styleOf(at).backgroundColor !== "rgba(0, 0, 0, 0)";
    const isInList = closest(frame, isCombobox);
    if (!isInList && (!isCombobox(field) || frame !== closest(field, isFramed))) return [];
    const texts = textsIn(frame, field);
    const before = texts.slice(0, Math.max(0, texts.indexOf(field)));
    if (isInList) return before;
    return before.filter((text) => !contains(closest(parentOf(text), isDrawn), field));
  }
  function textsAround(field) {
    const isAnother = (node) => node instanceof Element && node !== field && (isField(node) || node.localName === "label") && !isPopup(node) && isShown(node);
    const line = (boxAround(field) ?? field).getBoundingClientRect();
    let box = field;
    for (const outer of [...lineage(field)].slice(1, 4)) {
      if (someBelow(outer, isAnother)) break;
      if (outer.getBoundingClientRect().height > line.height * 2.5 + 16)
        return [...chipsBefore(field, outer), ...textsIn(box, field)];
      box = outer;
    }
    return textsIn(box, field);
  }
  function shownChoices(list) {
    const around = isEditable(list) ? textsAround(list) : textsIn(list, list);
    const texts = around.filter((node) => node !== list);
    const pieces = texts.map((node) => shownText(parentOf(node), 200));
    return [
      ...pieces,
      ...texts.map((node) => squeeze(node.data)),
      ...pieces.map((text) => text.replace(/^[^:]+:\s*/, ""))
    ];
  }
  function markedChoices(list, isSettled) {
    const markedIn = (popup) => {
      const marks = isSettled || popup.matches(MANY) ? `${TICKED}, [aria-selected=true]` : TICKED;
      const isMarked = (at) => (isOption(at) || isCheckable(at)) && at.matches(marks);
      return [...descendants(popup)].filter(
        (node) => node instanceof Element && isMarked(node)
      );
    };
    return ownPopups(list).flatMap(markedIn).flatMap((option) => [
      ...namesOf(option),
      option.dataset.value ?? option.getAttribute("value")
    ]);
  }
  var lastOpen = /* @__PURE__ */ new WeakMap();
  function summedUp(list, isOpen, marked, shown2) {
    const [summary, last] = [shown2.join("\n"), lastOpen.get(list)];
    const isSame = last?.summary === summary;
    if (!isOpen) return isSame && last.follows ? last.marked : [];
    const isNew = !!last && String(last.marked) !== String(marked);
    lastOpen.set(list, { marked, summary, follows: isNew ? !isSame : !!last?.follows });
    return [];
  }
  function popupChoices(list) {
    const isOpen = isListOpen(list);
    const marked = markedChoices(list, !isOpen || list.matches(MANY));
    const shown2 = [...isEditable(list) && !isOpen ? [list.value] : [], ...shownChoices(list)];
    const values = [
      list.dataset?.value,
      parentOf(list)?.querySelector(":scope > input[type=hidden]:only-of-type")?.value
    ];
    return [...shown2, ...marked, ...summedUp(list, isOpen, marked, shown2), ...values];
  }
  function choicesOf(list) {
    if (list.localName === "select") return nativeChoices(list);
    if (list.list) {
      const chosen = [...list.list.options].filter((option) => option.value === list.value);
      return chosen.flatMap(({ label, value }) => [label, value]).filter(Boolean);
    }
    const choices = standsOpen(list) ? markedChoices(list, true) : popupChoices(list);
    const native = nativeBehind(list);
    const told = [...choices, ...native ? nativeChoices(native) : []].filter(Boolean);
    return [.../* @__PURE__ */ new Set([...told, ...untoldChoice(list, told)])];
  }

  // js/src/observer/hitTest.ts
  var MOST_NODES2 = 300;
  var REMOVES = /(?:^|[\s_-])(?:clear|close|delete|remove)(?:$|[\s_-])/i;
  var SPOTS = [
    [0.5, 0.5],
    [0.25, 0.5],
    [0.75, 0.5],
    [0.5, 0.2],
    [0.5, 0.8],
    [0.08, 0.5],
    [0.92, 0.5],
    [0.1, 0.15],
    [0.9, 0.85]
  ];
  var askedFor = /* @__PURE__ */ new WeakMap();
  var rememberNames = (element, names) => askedFor.set(element, names ?? []);
  function namesMeant(target) {
    const names = askedFor.get(target)?.length ? askedFor.get(target) : givenNames(target);
    return names.length ? names : [...namesOf(target), shownText(target, 200)];
  }
  var bearsName = (element, target) => [...namesOf(element), shownText(element, 200)].some(
    (own) => namesMeant(target).some((name) => likeness(name, own, true))
  );
  var areaOf2 = (element) => boxOf(element).width * boxOf(element).height;
  function isBareControl(element, target) {
    if (!looksClickable(element) || isCheckable(target) || isList(target)) return false;
    const words2 = shownText(element, 200) || namesOf(element)[0];
    if (!words2) return areaOf2(element) < 0.6 * areaOf2(target);
    return !namesMeant(target).some((name) => hasWords(normalise(words2), normalise(name)));
  }
  function isOtherControl(hit, clickable, target, use) {
    const takesFields = isField(target) || isList(target) || use !== "click";
    const acts3 = (at) => isPressable(at) || !takesFields && (isField(at) || at.control) || clickable === target && /click|option/.test(use) && isBareControl(at, target);
    const inner = closest(hit, (element) => element === clickable || acts3(element));
    if (!inner || inner === clickable || inner === target) return false;
    return clickable !== target || !bearsName(inner, target);
  }
  var removesChoice = (hit) => [...lineage(hit)].slice(0, 3).some((at) => REMOVES.test(at.getAttribute("class")) && boxOf(at).width < 40);
  var worksBox = (hit, box) => styleOf(box).pointerEvents === "none" && contains(hit, box) && styleOf(hit).cursor === "pointer" && !shownText(hit, 20) && !someBelow(hit, (at) => at !== box && isControl(at));
  function liesInList(hit, list) {
    const wrapper = parentOf(list);
    return roleOf(list) === "combobox" && areaOf2(wrapper) < 1.3 * areaOf2(list) && contains(wrapper, hit) && !shownText(hit, 20) && !removesChoice(hit) && !closest(hit, isPressable);
  }
  function belongsTo(hit, target, use) {
    if (!hit) return false;
    if (use === "onTop") return contains(target, hit);
    const clickables = [target, ...target.labels ?? [], boxAround(target) ?? target];
    const clickable = clickables.find((element) => contains(element, hit));
    if (clickable && use === "select" && clickable !== hit) {
      if (removesChoice(hit)) return false;
      if (target.ariaExpanded === "false" && roleOf(closest(hit, isPressable) ?? hit) === "option")
        return true;
    }
    if (clickable)
      return use === "read" || use === "type" || !isOtherControl(hit, clickable, target, use);
    if (use === "toggle" && worksBox(hit, target)) return true;
    if (use === "select" && liesInList(hit, target)) return true;
    const isSearch = target.matches("input[role=combobox]");
    const mayPass = !isControl(target) || isSearch && use !== "type";
    if (mayPass && styleOf(target).pointerEvents === "none" && contains(hit, target)) {
      return hit === closest(target, (element) => styleOf(element).pointerEvents !== "none") && hit !== document.documentElement;
    }
    const wrapper = isSearch ? parentOf(parentOf(target)) : parentOf(target);
    const isSnug = wrapper && wrapper.offsetHeight < target.offsetHeight + 40;
    return (use === "type" || isSearch) && isSnug && hit !== wrapper && contains(wrapper, hit) && !!shownText(hit, 20) && !closest(hit, isPressable);
  }
  function onScreen(box) {
    const [left, top2] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [
      Math.min(box.right, innerWidth) - left,
      Math.min(box.bottom, innerHeight) - top2
    ];
    return width >= 1 && height >= 1 ? { left, top: top2, width, height } : null;
  }
  function* spotsOn(target) {
    for (const clickable of clickablesOf(target)) {
      const lines = [...clickable.getClientRects()].filter((box) => box.width && box.height);
      for (const box of (lines.length ? lines.slice(0, 3) : [boxOf(clickable)]).map(onScreen)) {
        if (!box) continue;
        for (const [across, down] of SPOTS) {
          yield [box.left + box.width * across, box.top + box.height * down];
        }
      }
    }
  }
  function knobOf(target) {
    const isKnob = (at) => looksClickable(at) && !isControl(at) && !shownText(at) && isShown(at);
    return roleOf(target) === "switch" && shownText(target) && someBelow(target, isKnob);
  }
  function* spotsAwayFromParts(target) {
    if (!target.firstElementChild || isField(target) || !askedFor.get(target)?.length) return;
    const [centre] = spotsOn(target);
    const hit = centre && elementAt(...centre);
    if (!hit || !contains(target, hit)) return;
    const nodes = [];
    for (const node of descendants(target, (at) => at.localName !== "svg"))
      if (nodes.push(node) >= MOST_NODES2) break;
    const texts = nodes.filter((node) => node instanceof Text && hasLetters(node.data));
    const isName = (text) => [text.data, lineAround(text).text].some(
      (own) => namesMeant(target).some((name) => likeness(name, own, true))
    );
    const title = texts.find((text) => isTextShown(text) && isName(text));
    const isIcon = boxOf(target).height < 64 && boxOf(target).width < 64;
    const hidesParts = nodes.some((node) => node instanceof Element && !isShown(node));
    const isOwn = hit === target || (title ? contains(hit, title) : bearsName(hit, target));
    if (isIcon || isOwn && !hidesParts && belongsTo(hit, target, "click")) return;
    const box = title && onScreen(textBox(title));
    if (box) yield [box.left + box.width / 2, box.top + box.height / 2];
    yield* [...spotsOn(target)].reverse().filter((spot) => elementAt(...spot) === target);
  }
  function pointOn(target, use) {
    for (const [x, y] of use === "click" ? spotsAwayFromParts(target) : [])
      if (belongsTo(elementAt(x, y), target, use)) return [x, y];
    for (const part of [use === "toggle" && knobOf(target), target].filter(Boolean)) {
      for (const [x, y] of spotsOn(part)) if (belongsTo(elementAt(x, y), target, use)) return [x, y];
    }
    return null;
  }

  // js/src/observer/loading.ts
  var LONGEST_LOAD_WAIT_MS = 2e3;
  function isLoading() {
    if (document.readyState !== "interactive") return document.readyState === "loading";
    const [timing] = performance.getEntriesByType("navigation");
    return performance.now() - (timing?.domInteractive ?? 0) < LONGEST_LOAD_WAIT_MS;
  }

  // js/src/observer/handles.ts
  var documentId = Math.random().toString(36).slice(2, 10);
  var handles = /* @__PURE__ */ new WeakMap();
  var elements = /* @__PURE__ */ new Map();
  var collected2 = new FinalizationRegistry((handle) => elements.delete(handle));
  var handed = 0;
  function handleOf(element) {
    if (!handles.has(element)) {
      const handle = `${documentId}:${++handed}`;
      handles.set(element, handle);
      elements.set(handle, new WeakRef(element));
      collected2.register(element, handle);
    }
    return handles.get(element);
  }
  function elementOf(handle, { orRemoved = false } = {}) {
    const element = elements.get(handle)?.deref();
    return element && (element.isConnected || orRemoved) ? element : null;
  }

  // js/src/observer/editors.ts
  var copies = /* @__PURE__ */ new WeakMap();
  var withoutSpace = (text) => text.replace(/[\s\p{Cf}]/gu, "");
  var drawnIn = (field) => (editorAround(field) ?? field).textContent;
  function listenForKeys() {
    const onKey = (event) => {
      const copied = copies.get(event.composedPath()[0]);
      if (copied && !event.key.startsWith("Arrow")) copied.gotKey = true;
    };
    addEventListener("keydown", onKey, true);
  }
  listenForKeys();
  onReopen(listenForKeys);
  function editorValue(field) {
    const copied = copies.get(field);
    const unknown = editorAround(field) ? null : void 0;
    if (!copied) return unknown;
    const drawn = withoutSpace(drawnIn(field));
    if (drawn === copied.drawn) return copied.text;
    if (copied.gotKey || !copied.lines.length) return unknown;
    const isDrawn = (line) => drawn.includes(line);
    const shows = copied.isWhole ? copied.lines.every(isDrawn) : copied.lines.some(isDrawn);
    return shows ? copied.text : unknown === null ? drawnIn(field) : void 0;
  }

  // js/src/observer/tags.ts
  var MOST_LEVELS7 = 4;
  var MOST_NODES3 = 500;
  var typed = /* @__PURE__ */ new WeakMap();
  function linesAround(field) {
    const isOtherField = (at) => at !== field && isEditable(at) && isShown(at);
    const outer = [...lineage(field)].slice(1, 1 + MOST_LEVELS7);
    const box = outer.findLast((at) => !someBelow(at, isOtherField));
    const lines = /* @__PURE__ */ new Set();
    let left = MOST_NODES3;
    for (const node of box ? descendants(box, (at) => at !== field) : []) {
      if (!left--) break;
      if (!(node instanceof Text && node.data.trim() && isTextShown(node))) continue;
      const isOffered = closest(node, (at) => roleOf(at) === "option" && at.ariaSelected !== "true");
      if (!isOffered) lines.add(lineAround(node).text.replace(/^[×✕✖]\s*|\s*[×✕✖]$/g, ""));
    }
    return lines;
  }
  function tagsOf(field, value) {
    const [text = "", rest] = [typed.get(field)?.trim(), value?.replace(/\p{Cf}/gu, "").trim() ?? ""];
    if (!/[,;\s]/.test(text) || text === rest || !text.endsWith(rest)) return [];
    const head = text.slice(0, text.length - rest.length);
    if (rest && !/[,;\s]$/.test(head)) return [];
    const lines = linesAround(field);
    const ways = [/\s*[,;]\s*/, /[,;\s]+/].map((marks) => head.trim().split(marks).filter(Boolean));
    return ways.find((tags) => tags.every((tag) => lines.has(tag))) ?? [];
  }

  // js/src/observer/describe.ts
  var plainBox = ({ x, y, width, height }) => [x, y, width, height];
  var clickableBox = (element) => plainBox(boxOf(clickablesOf(element)[0] ?? element));
  var keptInAria = /* @__PURE__ */ new WeakSet();
  onMutation((records) => {
    for (const { attributeName, oldValue, target } of records) {
      if (attributeName === "aria-checked" && oldValue !== null) keptInAria.add(target);
    }
  });
  var MIXED = "mixed";
  function checkedState(element) {
    const said = element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed");
    const isInAria = keptInAria.has(element) && element.hasAttribute("aria-checked");
    if (said === MIXED || element.type === "checkbox" && element.indeterminate) return MIXED;
    if (element.matches("input:is([type=checkbox], [type=radio])") && !isInAria)
      return element.checked;
    if (said !== null) return said === "true";
    const [box, ...more] = element.matches("[role=checkbox], [role=switch], [role=radio]") ? element.querySelectorAll("input:is([type=checkbox], [type=radio])") : [];
    if (box && !more.length) return box.indeterminate ? MIXED : box.checked;
    return isEditable(element) ? null : knobState(element) ?? spelledState(shownText(element, 100));
  }
  function fieldValue(element) {
    if (isSplitField(element))
      return [...element.querySelectorAll("input:not([type=hidden])")].map((box) => box.value).join("");
    if (element.localName === "select")
      return element.selectedOptions[0]?.label ?? "";
    if (element.matches("progress, meter")) return String(element.value);
    if (isSegmented(element)) return segmentedValue(element);
    if (!isEditable(element)) return element.getAttribute("aria-valuenow");
    const copied = editorValue(element);
    if (copied !== void 0) return copied;
    const placeholder = [...element.querySelectorAll("[contenteditable=false]")].some(
      (at) => styleOf(at).pointerEvents === "none" && shownText(at) === shownText(element)
    );
    return element.value ?? (placeholder ? "" : element.innerText.replace(/\n$/, ""));
  }
  function widgetOf(element, use) {
    if (element.localName === "select" || use === "select" && isNativeList(element))
      return "native_list";
    if (isFileInput(element)) return "file";
    if (isSplitField(element)) return element.querySelector("[type=password]") ? "password" : "text";
    const isLocked = element.readOnly || element.ariaReadOnly === "true" || element.inputMode === "none";
    if (!isEditable(element) || isLocked && isList(element)) return "other";
    return element.type === "password" ? "password" : "text";
  }
  var nameOf = (element) => namesOf(element)[0] ?? (isField(element) ? captionOf(element) : "");
  function describe(element, use = "see") {
    const widget = widgetOf(element, use);
    const state = checkedState(element);
    const value = fieldValue(element);
    const isChoice2 = use === "select" || use === "read" && isList(element);
    const search = use === "select" && widget === "other" && searchFieldOf(element);
    return {
      handle: handleOf(element),
      role: roleOf(element) || "text",
      name: nameOf(element),
      box: clickableBox(element),
      text: shownText(element, use === "read" ? 1e5 : 200),
      value,
      ...use === "type" && { segments: describeSegments(element), tags: tagsOf(element, value) },
      checked: state === MIXED ? null : state,
      mixed: state === MIXED,
      ...use === "click" && { enabled: !isDisabled(element), focused: hasFocus(element) },
      chosen: widget === "file" ? [...element.files].map((file) => file.name) : isChoice2 ? choicesOf(element) : [],
      widget,
      listIsOpen: use === "select" && isListOpen(element),
      selfChanging: changesByItself(element) || redrawnBeforeInput(element),
      searchField: search ? handleOf(search) : null
    };
  }
  function hasFocus(element) {
    const focused = (window === top || document.hasFocus()) && focusedElement();
    const isWhole = isField(element) || isSplitField(element) || isList(element);
    return !!focused && (focused === element || isWhole && contains(element, focused));
  }
  var describeFor = (element, { use, attribute }) => ({
    ...describe(element, use),
    ...attribute && { attributes: [[attribute, element.getAttribute(attribute)]] }
  });

  // js/src/dom/shapes.ts
  var SHAPES = [
    ...[
      "plus",
      "minus",
      "cross",
      "menu",
      "ellipsis",
      "trash",
      "magnify",
      "gear",
      "pencil"
    ],
    ...["right", "left", "down", "up"].map((side) => `chevron ${side}`)
  ];
  function patchOf(points) {
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const [left, top2] = [Math.min(...xs), Math.min(...ys)];
    return {
      points,
      left,
      top: top2,
      width: Math.max(...xs) - left + 1,
      height: Math.max(...ys) - top2 + 1
    };
  }
  function patchesOf({ size, isSet }) {
    const seen = new Uint8Array(size * size);
    const patches = [];
    for (let start = 0; start < size * size; start++) {
      const points = [];
      const waiting = [[start % size, Math.floor(start / size)]];
      for (let next = waiting.pop(); next; next = waiting.pop()) {
        const [x, y] = next;
        if (x < 0 || y < 0 || x >= size || y >= size || seen[y * size + x] || !isSet(x, y)) continue;
        seen[y * size + x] = 1;
        points.push([x, y]);
        waiting.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
      }
      if (points.length > 2) patches.push(patchOf(points));
    }
    return patches.sort((a, b) => b.width * b.height - a.width * a.height);
  }
  var holesOf = ({ size, isSet }) => patchesOf({ size, isSet: (x, y) => !isSet(x, y) }).filter(
    ({ left, top: top2, width, height }) => left && top2 && left + width < size && top2 + height < size
  );
  var isAbout = (a, b, share) => Math.abs(a - b) <= share * Math.max(a, b);
  var isSquare = ({ width, height }) => isAbout(width, height, 0.2);
  var middleOf = ({ left, top: top2, width, height }) => [left + width / 2, top2 + height / 2];
  var joined = (patches) => patchOf(patches.flatMap(({ points }) => points));
  function scaled(patch) {
    const [x, y] = middleOf(patch);
    return patch.points.map(([a, b]) => [
      (a + 0.5 - x) / (patch.width / 2),
      (b + 0.5 - y) / (patch.height / 2)
    ]);
  }
  function isDrawnAlong(patch, lines, slack) {
    const points = scaled(patch);
    const marks = lines.flatMap(
      ([x, y, toX, toY]) => Array.from({ length: 13 }, (_, at) => [x + (toX - x) * at / 12, y + (toY - y) * at / 12])
    );
    const isNear = (some, most) => (point) => some.some(([x, y]) => Math.hypot(x - point[0], y - point[1]) < most);
    return marks.every(isNear(points, 0.14)) && points.every(isNear(marks, slack));
  }
  var isDot = ({ points, width, height }) => isAbout(width, height, 0.34) && (points.length > 0.66 * width * height || width < 8);
  function threeAlike(patches) {
    const [first] = patches;
    const isAlike = (at) => Math.abs(at.width - first.width) <= 2 && Math.abs(at.height - first.height) <= 2;
    if (patches.length !== 3 || !patches.every(isAlike)) return null;
    const whole = joined(patches);
    const [isColumn, isRow] = [whole.width <= first.width + 2, whole.height <= first.height + 2];
    if (isColumn && first.width > 4 * first.height) return "menu";
    return (isColumn || isRow) && patches.every(isDot) ? "ellipsis" : null;
  }
  var STROKES = [
    ["plus", [[-0.9, 0, 0.9, 0], [0, -0.9, 0, 0.9]]],
    ["cross", [[-0.85, -0.85, 0.85, 0.85], [-0.85, 0.85, 0.85, -0.85]]]
  ];
  var CHEVRONS = [
    ["chevron right", [[-0.75, -0.85, 0.75, 0], [-0.75, 0.85, 0.75, 0]]],
    ["chevron left", [[0.75, -0.85, -0.75, 0], [0.75, 0.85, -0.75, 0]]],
    ["chevron down", [[-0.85, -0.75, 0, 0.75], [0.85, -0.75, 0, 0.75]]],
    ["chevron up", [[-0.85, 0.75, 0, -0.75], [0.85, 0.75, 0, -0.75]]]
  ];
  function simpleShape(patches) {
    if (patches.length !== 1) return threeAlike(patches);
    const [patch] = patches;
    const fitting = (shapes, slack) => shapes.find(([, lines]) => isDrawnAlong(patch, lines, slack))?.[0] ?? null;
    if (patch.width > 4 * patch.height) return "minus";
    if (isSquare(patch)) return fitting(STROKES, 0.32);
    const isWide = patch.width > patch.height;
    const facing = CHEVRONS.filter(([name]) => /up|down/.test(name) === isWide);
    const isThin = patch.points.length < 0.55 * patch.width * patch.height;
    return isThin && isAbout(patch.width, patch.height, 0.55) ? fitting(facing, 0.36) : null;
  }
  function isTrashCan(whole) {
    if (whole.width > whole.height * 1.02 || whole.width < whole.height * 0.65) return false;
    const points = scaled(whole);
    const rows = [...Map.groupBy(points, ([, y]) => y)].map(([y, row]) => {
      const xs = row.map(([x]) => x);
      return { y, reach: Math.max(...xs), lean: Math.abs(Math.max(...xs) + Math.min(...xs)), xs };
    });
    const between = (from, to) => rows.filter(({ y }) => y >= from && y <= to);
    const isLid = ({ xs }) => xs.length > whole.width * 0.9;
    return rows.every(({ lean }) => lean < 0.16) && between(-1, -0.93).every(({ reach }) => reach > 0.1 && reach < 0.55) && between(-0.9, -0.4).some(isLid) && between(-0.2, 0.7).every(({ reach }) => reach > 0.55 && reach < 0.92) && between(0.85, 1).some(({ xs, reach }) => xs.length > reach * whole.width * 0.9 && reach > 0.45);
  }
  function isMagnifier(whole, holes) {
    const [lens] = holes;
    if (holes.length !== 1 || !isSquare(lens) || lens.width < whole.width * 0.45) return false;
    const isRound = isAbout(lens.points.length, lens.width * lens.height * Math.PI / 4, 0.1);
    const [x, y] = middleOf(lens);
    const radius = x - whole.left;
    const outside = whole.points.filter(([a, b]) => Math.hypot(a - x, b - y) > radius + 2);
    const isOnHandle = ([a, b]) => a > x && Math.abs(a - x - (b - y)) < whole.width * 0.2;
    return isRound && outside.length > 8 && outside.every(isOnHandle);
  }
  function isGear(whole, patches, holes) {
    const rim = patches[0];
    const [x, y] = middleOf(rim);
    const isHub = (hole) => Math.hypot(middleOf(hole)[0] - x, middleOf(hole)[1] - y) < 2 && hole.width < rim.width * 0.5 && isSquare(hole);
    if (rim.width < whole.width || patches.length > 2 || !holes.some(isHub)) return false;
    const reach = new Array(72).fill(0);
    for (const [a, b] of rim.points) {
      const at = Math.round(Math.atan2(b + 0.5 - y, a + 0.5 - x) * 36 / Math.PI + 72) % 72;
      reach[at] = Math.max(reach[at], Math.hypot(a + 0.5 - x, b + 0.5 - y));
    }
    const [least, most] = [Math.min(...reach), Math.max(...reach)];
    const isOut = reach.map((one) => one > (least + most) / 2);
    const teeth = isOut.filter((is, at) => is && !isOut.at(at - 1)).length;
    const isEven = reach.every((one, at) => {
      const opposite = [35, 36, 37].map((step) => reach[(at + step) % 72]);
      return opposite.some((other) => Math.abs(other - one) < 1.5);
    });
    return isEven && teeth >= 5 && teeth <= 12 && least > 0.6 * most && least < 0.87 * most;
  }
  function isPencil(whole) {
    const turned = scaled(whole).map(([x, y]) => [(x - y) / 2, (x + y) / 2]);
    const widthAt = (along) => {
      const across = turned.filter(([at]) => Math.abs(at - along) < 0.04).map(([, off]) => off);
      return across.length ? Math.max(...across) - Math.min(...across) : 0;
    };
    const bar = widthAt(0);
    return bar > 0.28 && turned.every(([, off]) => Math.abs(off) < bar / 2 + 0.05) && [-0.5, -0.25, 0.25].every((along) => isAbout(widthAt(along), bar, 0.15)) && [0.6, 0.7].some((along) => isAbout(widthAt(along), bar, 0.15)) && widthAt(-0.93) > 0 && widthAt(-0.93) < 0.6 * bar;
  }
  function shapeOf(ink) {
    const patches = patchesOf(ink);
    if (!patches.length) return null;
    const [whole, holes, [frame, ...inner]] = [joined(patches), holesOf(ink), patches];
    const isFramed2 = isSquare(frame) && frame.width === whole.width && frame.height === whole.height;
    const framed = inner.length ? inner : holes;
    const isCentred = (some) => middleOf(joined(some)).every((at, axis) => Math.abs(at - middleOf(frame)[axis]) < 2.5);
    const isEven = isFramed2 && framed.length && isCentred(framed) && isEvenFrame(frame);
    const simple = simpleShape(patches) ?? (isEven ? simpleShape(framed) : null);
    if (simple) return simple;
    if (isTrashCan(whole)) return "trash";
    if (!isSquare(whole)) return null;
    if (isMagnifier(whole, holes)) return "magnify";
    return isGear(whole, patches, holes) ? "gear" : isPencil(whole) ? "pencil" : null;
  }
  function isEvenFrame(frame) {
    const points = scaled(frame);
    const corners = [1, -1].flatMap(
      (x) => [1, -1].map((y) => Math.max(...points.map(([a, b]) => a * x + b * y)))
    );
    const touches2 = (axis, side) => points.some((point) => point[axis] * side > 0.9 && Math.abs(point[1 - axis]) < 0.1);
    const isWhole = [0, 1].every((axis) => touches2(axis, 1) && touches2(axis, -1));
    return isWhole && Math.max(...corners) - Math.min(...corners) < 0.1;
  }

  // js/src/dom/svgShapes.ts
  var SIZE = 48;
  var MOST_PARTS = 12;
  var LARGEST_ICON = 64;
  var MOST_KNOWN = 2e3;
  var known = /* @__PURE__ */ new Map();
  var pen;
  function pathOf(part) {
    const path = new Path2D(part.getAttribute("d") ?? void 0);
    const at = (name) => Number.parseFloat(part.getAttribute(name) ?? "") || 0;
    const { localName } = part;
    if (localName === "rect") path.roundRect(at("x"), at("y"), at("width"), at("height"), at("rx"));
    if (localName === "circle" || localName === "ellipse")
      path.ellipse(at("cx"), at("cy"), at("r") || at("rx"), at("r") || at("ry"), 0, 0, 7);
    if (localName === "line") return new Path2D(`M${at("x1")} ${at("y1")}L${at("x2")} ${at("y2")}`);
    const points = part.getAttribute("points");
    return points ? new Path2D(`M${points}${localName === "polygon" ? "Z" : ""}`) : path;
  }
  function draw(parts, box) {
    pen ??= new OffscreenCanvas(SIZE, SIZE).getContext("2d", { willReadFrequently: true });
    pen.reset();
    const scale = (SIZE - 4) / Math.max(box.width, box.height);
    const toCanvas = new DOMMatrix().translate(2, 2).scale(scale).translate(-box.x, -box.y);
    const paints = (color) => !/^none$|^rgba\(.*, 0\)$/.test(color);
    for (const part of parts) {
      const [style, path] = [styleOf(part), pathOf(part)];
      if (style.display === "none" || Number(style.opacity) < 0.5) continue;
      pen.setTransform(toCanvas.multiply(part.getScreenCTM() ?? void 0));
      pen.lineWidth = Number.parseFloat(style.strokeWidth);
      pen.lineCap = style.strokeLinecap;
      pen.lineJoin = style.strokeLinejoin;
      if (paints(style.fill) && Number(style.fillOpacity) >= 0.5)
        pen.fill(path, style.fillRule);
      if (paints(style.stroke)) pen.stroke(path);
    }
    return pen.getImageData(0, 0, SIZE, SIZE).data;
  }
  function svgShapeOf(svg) {
    const box = svg.getBoundingClientRect();
    const parts = [...svg.querySelectorAll("*")].filter(
      (part) => part instanceof SVGGeometryElement && !part.closest("defs, clipPath, mask, symbol")
    );
    const longer = Math.max(box.width, box.height);
    if (!parts.length || parts.length > MOST_PARTS || !longer || longer > LARGEST_ICON) return null;
    const { a, b, d } = parts[0].getScreenCTM() ?? new DOMMatrix();
    const key = `${a} ${b} ${d} ${svg.innerHTML}`;
    if (!known.has(key)) {
      if (known.size > MOST_KNOWN) known.clear();
      const pixels = draw(parts, box);
      known.set(key, shapeOf({ size: SIZE, isSet: (x, y) => pixels[4 * (y * SIZE + x) + 3] > 110 }));
    }
    return known.get(key);
  }

  // js/src/dom/icons.ts
  var ICONS = "svg, use, img, [icon], [data-icon], [class*=icon i], :empty:is([class], [name])";
  var STYLE = /^(?:icons?|svg|outlined?|fill(?:ed)?|solid|rounded|sharp|line|regular|bold|two|tone|alt|o|\d+|px|dp)$/;
  var MEANINGS = [
    [/^(?:trash(?: can| bin)?|(?:delete )?bin)$/, ["delete", "remove"]],
    [/^(?:pencil(?: square| simple)?|pen(?: to square)?|square pen)$/, ["edit"]],
    [/^(?:gear|cog)$/, ["settings"]],
    [/^(?:magnify|magnifying glass)$/, ["search"]],
    [/^(?:ellipsis|more|(?:three )?dots)(?: vert(?:ical)?| horiz(?:ontal)?| [vh])?$/, ["more"]],
    [/^plus$/, ["add"]]
  ];
  var wordsOf2 = (token) => token.replace(/([a-z])(?=[A-Z])/g, "$1 ").toLowerCase().match(/[a-z]+|\d+/g) ?? [];
  function afterPrefix(token, classes) {
    const words2 = wordsOf2(token);
    const icon = words2.findIndex((word) => /icons?$/.test(word));
    if (icon >= 0) {
      const rest = words2.slice(icon + 1);
      return rest.every((word) => STYLE.test(word)) ? words2.slice(0, icon) : rest;
    }
    if (/^i-\w+[-:]/.test(token)) return words2.slice(2);
    const isSet = /^(?!no|un|is|up|on|go)..$/.test(words2[0]) || classes.includes(words2[0]);
    return isSet && words2.length > 1 ? words2.slice(1) : null;
  }
  function ownIconNames(icon) {
    const classes = [...icon.classList];
    const isCustom = icon.localName.includes("-");
    const attribute = (name) => icon.getAttribute(name) ?? "";
    const file = (address2) => /([^/#]+?)(?:\.[^/#]*)?$/.exec(address2.replace(/\?[^#]*/, ""));
    const address = attribute("href") || attribute("xlink:href") || attribute("src");
    const given = [
      ...icon.getAttributeNames().filter((name) => /icon|^data-test-?id$/.test(name) || isCustom && name === "name").map((name) => attribute(name).replace(/.*:/, "")),
      icon.matches("use, img") && !address.startsWith("data:") && file(address)?.[1],
      !icon.firstElementChild && icon.textContent && isIconFont(styleOf(icon)) && icon.textContent
    ].filter(Boolean);
    const isWordsAlone = icon.localName === "i" && classes.includes("icon");
    return [
      ...given.map((token) => afterPrefix(token, []) ?? wordsOf2(token)),
      ...classes.map((token) => afterPrefix(token, classes) ?? []),
      isWordsAlone && !classes.join().includes("-") ? classes : []
    ].map((words2) => words2.filter((word) => !STYLE.test(word)).join(" ")).filter((name) => name.length > 2);
  }
  function wordsForShape(shape) {
    if (shape === "cross") return ["cross", "close"];
    return [shape, ...["angle", "arrow"].map((word) => shape.replace("chevron", word))];
  }
  function drawnNames(icons) {
    const [svg, ...more] = icons.filter((icon) => icon.localName === "svg" && isShown(icon));
    const shape = svg && !more.length && svgShapeOf(svg);
    return shape ? wordsForShape(shape) : [];
  }
  function mayHaveIconName(name) {
    const pictures = [...SHAPES.flatMap(wordsForShape), ...MEANINGS.flatMap(([, words3]) => words3)];
    if (pictures.includes(name)) return () => true;
    const words2 = name.split(" ");
    return (icon) => {
      const markup = (icon.outerHTML + (shadowOf(icon)?.innerHTML ?? "")).toLowerCase();
      return words2.every((word) => markup.includes(word));
    };
  }
  function iconNamesOf(control, isLabelled) {
    const isIcon = (at) => at.matches(ICONS) || isIconFont(styleOf(at));
    const isDrawn = (at) => isShown(at.localName === "use" ? parentOf(at) : at);
    const icons = [control, ...descendants(control)].filter(
      (at) => at instanceof Element && isIcon(at)
    );
    const given = icons.flatMap((icon) => ownIconNames(icon).filter(() => isDrawn(icon)));
    const isSpecial = given.some((name) => name.includes(" ") && /trash|delete/.test(name));
    const drawn = isSpecial ? [] : drawnNames(icons);
    const names = [...given, ...drawn.filter((name) => !isLabelled || name !== "close")];
    const meant = MEANINGS.filter(([picture]) => names.some((one) => picture.test(one))).flatMap(([, words2]) => words2).filter((word) => !isLabelled || /more|add|search|settings/.test(word));
    return [.../* @__PURE__ */ new Set([...meant, ...names])];
  }
  function showsWords(control) {
    for (const node of descendants(control)) {
      const isWord = node instanceof Text && hasWord(node.data) && isTextShown(node);
      if (isWord && !isIconFont(styleOf(parentOf(node)))) return true;
    }
    return false;
  }

  // js/src/observer/gridCells.ts
  var CELLS = "td, [role=cell], [role=gridcell]";
  var HEADINGS = "th, [role=columnheader]";
  var LOOKS2 = ["fontWeight", "fontSize", "color", "textTransform"];
  var boxAt = (element) => element.getBoundingClientRect();
  var outermost = (parts, test) => parts.flatMap(
    (part) => (test(part) ? [part] : [...descendants(part, (at) => !test(at))]).filter(
      (at) => at instanceof Element && !!test(at)
    )
  );
  function cellsOf(parts) {
    const marked = outermost(parts, (at) => at.matches(`${CELLS}, th, [role=rowheader]`));
    if (marked.length) return marked;
    const unwrapped = (at) => at.childElementCount === 1 ? unwrapped(at.firstElementChild) : [...at.children];
    const isFlat = parts.length > 1 && parts.every((at) => parentOf(at) === parentOf(parts[0]));
    return isFlat ? parts : parts.flatMap(unwrapped);
  }
  var spanOf = (cell) => Number(cell.ariaColSpan ?? cell.getAttribute("colspan") ?? 1);
  function sharesColumn2(heading, cell) {
    const [from, at] = [heading, cell].map((one) => Number(one.ariaColIndex));
    if (from && at) return from < at + spanOf(cell) && at < from + spanOf(heading);
    const [over, box] = [boxAt(heading), boxAt(cell)];
    if (spanOf(heading) > 1 || spanOf(cell) > 1)
      return Math.min(over.right, box.right) - Math.max(over.left, box.left) > 4;
    const slack = Math.min(20, over.width / 4, box.width / 4);
    return Math.abs(box.left - over.left) < slack && Math.abs(box.right - over.right) < slack;
  }
  function plainHeadingOver(words2, cell, cells) {
    const heading = [...lineage(words2)].findLast(
      (at) => !contains(at, cell) && sharesColumn2(at, cell)
    );
    if (!heading || closest(words2, (at) => roleOf(at) === "link" || isField(at))) return null;
    const line = [...parentOf(heading).children].filter(
      (at) => Math.abs(boxAt(at).top - boxAt(heading).top) < boxAt(heading).height
    );
    const linesUp2 = cells.every((one) => line.some((at) => sharesColumn2(at, one)));
    if (cells.length < 2 || !linesUp2) return null;
    const isOver = (at) => boxAt(at).bottom <= boxAt(heading).top + 2 && boxAt(at).height && sharesColumn2(at, heading);
    const grid = closest(heading, (at) => contains(at, cell));
    const titleOf = (at) => styleOf(parentOf(firstText(at) ?? at.firstChild ?? at));
    const looksOther = (one) => {
      const over = line.find((at) => sharesColumn2(at, one));
      return LOOKS2.some((look) => titleOf(over)[look] !== titleOf(one)[look]);
    };
    const worded = line.filter(firstText);
    const isAlike = worded.every((at) => LOOKS2.every((to) => titleOf(at)[to] === titleOf(words2)[to]));
    const isHead = isAlike && cells.some(looksOther) && !closest(words2, isButton);
    return isHead && !someBelow(grid, isOver) ? heading : null;
  }
  var isButton = (element) => roleOf(element) === "button";
  function headingOver(words2, cell, cells) {
    const heading = closest(words2, (at) => at.matches(HEADINGS));
    if (!heading) return plainHeadingOver(words2, cell, cells);
    const body = closest(gridOf(heading) ?? heading, (at) => at.querySelector(CELLS));
    const [own, other] = [gridOf(heading), gridOf(cell)];
    const isHeaded = () => [...other?.querySelectorAll(HEADINGS) ?? []].some(
      (at) => isHeadRow(parentOf(at)) && boxAt(at).height > 8 && isShown(at) && firstText(at)
    );
    const isSplit = () => body && contains(body, cell) && !own?.querySelector(CELLS) && !isHeaded();
    const isOwn = own === other || isSplit();
    const opensRow = heading.nextElementSibling?.matches(CELLS) && roleOf(heading) === "rowheader";
    return isOwn && !opensRow && sharesColumn2(heading, cell) ? heading : null;
  }
  var isPinned = (cell) => !!closest(cell, (at) => {
    const { position, left, right } = styleOf(at);
    return position === "sticky" && (left !== "auto" || right !== "auto") && at.matches("td, th");
  }) || !closest(parentOf(cell), (at) => at.scrollWidth > at.clientWidth + 2);
  function cellsUnder(words2, parts) {
    const lines = Map.groupBy(parts, (part) => Math.round(boxAt(part).top + boxAt(part).height / 2));
    return [...lines.values()].flatMap((line) => {
      const cells = cellsOf(line).filter((cell) => isShown(cell) && !closest(cell, isHeadRow));
      return words2.flatMap((word) => {
        const under = cells.filter(
          (cell) => boxOf(word).top < boxAt(cell).top || closest(word, (at) => at.matches(HEADINGS))
        );
        const found2 = under.filter((cell) => !contains(cell, word) && headingOver(word, cell, cells));
        const mayPassUnder = found2.length > 1 && found2.some(sidewaysScrollerOf);
        return found2.filter((cell) => !mayPassUnder || isPinned(cell) === isPinned(word));
      });
    });
  }
  function controlFilling(cell) {
    const controls = outermost([...cell.children], (at) => isControl(at) || looksClickable(at));
    const [only, ...more] = controls.filter((at) => clickablesOf(at).length);
    if (!only || more.length || shownText(only, 200) !== shownText(cell, 200)) return null;
    const isRealLink = only.matches("a[href]:not([href^='#'], [href^='javascript:'], [role])");
    return isRealLink || isField(only) || !(namesOf(only).length || showsWords(only)) ? only : null;
  }
  var mayHideField = (cell) => roleOf(cell) === "gridcell" && !closest(cell, (at) => at.ariaReadOnly === "true") && !someBelow(cell, isControl);
  function isHeadRow(row) {
    if (roleOf(row) !== "row") return false;
    return !!row.querySelector(HEADINGS) && (!row.querySelector(CELLS) || !!row.closest("thead"));
  }
  function togglesBeside(title, name) {
    const parts = regionOf(title);
    const isDrawnSwitch = (at) => knobState(at) !== null && !!closest(at, looksClickable) && !someBelow(at, isField);
    const isToggle = (at) => /^(?:checkbox|switch|radio)$/.test(roleOf(at)) || !isCheckable(at) && isDrawnSwitch(at);
    const hasLike = (row) => [row.previousElementSibling, row.nextElementSibling].some(
      (other) => other && signatureOf(other) === signatureOf(row) && someBelow(other, isToggle)
    );
    if (closest(title, (at) => isHeadRow(at) || at.matches("[role=columnheader]"))) return [];
    const isRow = parts.some((part) => ROWS.has(roleOf(part)) || hasLike(part));
    const line = boxOf(title);
    const quotesTitle = (toggle) => namesOf(toggle).some((own) => hasWords(normalise(own), normalise(name)));
    const toggles = outermost(parts, isToggle).filter((toggle) => {
      const [drawn] = clickablesOf(toggle);
      const box = drawn && boxOf(drawn);
      if (!box || box.top > line.bottom + line.height || box.bottom < line.top - 4) return false;
      if ([...toggle.labels ?? []].some(showsWords)) return false;
      const isLeading = box.left < line.left !== (styleOf(title).direction === "rtl");
      if (!isCheckable(toggle)) {
        const rivals = parts.flatMap((part) => [...descendants(part)]).filter(isCaption(title, toggle));
        return !rivals.length;
      }
      if (showsWords(toggle) || hasOtherCaption(toggle, title, parts)) return false;
      return quotesTitle(toggle) || isRow && (isLeading || !namesOf(toggle).length);
    });
    const isIcon = (toggle) => [...toggle.labels ?? []].some((label) => label.querySelector("svg, img"));
    const isOwn = (toggle) => !isIcon(toggle) && boxOf(toggle).left < line.left;
    return toggles.some(isOwn) ? toggles.filter((toggle) => !isIcon(toggle)) : toggles;
  }
  function isCaption(title, toggle) {
    const [own, box] = [boxOf(title), boxOf(toggle)];
    return (node) => {
      if (!(node instanceof Element) || node.firstElementChild || !firstText(node)) return false;
      const other = boxOf(node);
      const isBetween = (other.left - own.left) * (box.left - other.left) > 0;
      return isBetween && other.top < box.bottom && box.top < other.bottom && !contains(title, node);
    };
  }
  function hasOtherCaption(toggle, title, parts) {
    const wrapper = [...lineage(toggle)].findLast(
      (at) => !contains(at, title) && !parts.includes(at)
    );
    const words2 = wrapper && wrapper !== toggle && firstText(wrapper);
    return !!words2 && (fieldBeside(words2) === toggle || wrapper.matches(CELLS));
  }

  // js/src/observer/headedFields.ts
  var MOST_LEVELS8 = 4;
  var isNameless = (field) => (!namesOf(field).length || !!editorAround(field)) && /^$|[.!?]$/.test(captionOf(field));
  function sectionOf(title) {
    if (closest(title, headingLevel)) return regionOf(title);
    if (closest(title, isControl)) return [];
    const box = [...lineage(title)].slice(1, MOST_LEVELS8).find((at) => someBelow(at, isEditable));
    return box && opens(box, title) ? [box] : [];
  }
  function fieldUnderHeading(title) {
    const nodes = sectionOf(title).flatMap((part) => [
      part,
      ...descendants(part, (at) => !isEditable(at))
    ]);
    const [field, ...more] = nodes.filter(
      (at) => at instanceof Element && isEditable(at) && !!clickablesOf(at).length
    );
    const isOnly = field && !more.length && inReadingOrder(title, field) < 0;
    return isOnly && isNameless(field) ? field : null;
  }

  // js/src/observer/iconControls.ts
  var LARGEST_ICON2 = 100;
  function controlsAround(sources) {
    const controls = sources.map((source) => {
      const around = [...lineage(source)].slice(0, 5);
      return around.find(isPressable) ?? around.find(looksClickable);
    });
    return [...new Set(controls)].filter(Boolean).filter((at) => isShown(at) && boxOf(at).height < LARGEST_ICON2 && !showsWords(at)).filter((at) => !at.matches("input:not([type=image])")).filter((at) => !generatedBy(at).some(({ text }) => hasWord(text)));
  }
  var iconNamesFor = (control) => iconNamesOf(control, control.matches("[aria-label], [aria-labelledby], [title]"));
  function controlsByIcon(name, within2) {
    if (hasSymbols(name)) return [];
    const wanted = normalise(name);
    const has = (control) => iconNamesFor(control).includes(wanted);
    const ligatures = textNodesFor(name).map(parentOf).filter(Boolean);
    const icons = [...selectAll(ICONS), ...ligatures].filter(mayHaveIconName(wanted)).filter((icon) => within2(icon) && has(icon));
    return controlsAround(icons).filter(has);
  }
  function controlsByFirstWord(name, within2) {
    if (hasSymbols(name)) return [];
    const wanted = normalise(name);
    const starts = (label) => /^[:,]? /.test(label.slice(wanted.length)) && label.startsWith(wanted) && hasWords(label, wanted);
    return controlsAround([...attributedFor(name), ...textNodesFor(name)].filter(within2)).filter(
      (control) => namesOf(control).map(normalise).some(starts)
    );
  }

  // js/src/observer/layers.ts
  function isBackdrop(element) {
    if (styleOf(element).position !== "fixed") return false;
    const { width, height } = element.getBoundingClientRect();
    return width > innerWidth * 0.95 && height > innerHeight * 0.95;
  }
  function inModal(elements2) {
    const isModal = (e) => isDialog(e) && e.matches(":modal, [aria-modal=true]") && openedByAction(e);
    return elements2.filter((element) => closest(element, isModal));
  }
  function openedBackdrop() {
    const backdrop = document.elementsFromPoint(innerWidth / 2, innerHeight / 2).find(isBackdrop);
    return backdrop && openedByAction(backdrop) ? backdrop : null;
  }
  function dialogWithoutRole() {
    const backdrop = openedBackdrop();
    return backdrop && someBelow(backdrop, isControl) ? [backdrop] : [];
  }
  function overBackdrop(elements2) {
    const backdrop = openedBackdrop();
    if (!backdrop) return [];
    const isBeneath = cachedRead((at) => !spotsOn(at).next().done && !pointOn(at, "onTop"));
    return elements2.filter((element) => {
      if (contains(backdrop, element) || pointOn(element, "onTop")) return true;
      const part = [...lineage(element)].findLast((at) => !contains(at, backdrop));
      return !(part && isBeneath(part));
    });
  }
  function inFreshPopup(elements2) {
    const isPopup2 = (e) => (isDialog(e) || /^(?:menu|tooltip)$/.test(roleOf(e))) && closest(e, floats) && openedByLastAction(e);
    const inside = elements2.filter((element) => closest(element, isPopup2));
    const stayed = (element) => !inside.includes(element) && !changedByAction(parentOf(element));
    return inside.length && elements2.some(stayed) ? inside : [];
  }
  function inFront(matches) {
    let front = matches.map((match) => match.element);
    for (const narrow of [overBackdrop, inModal, inFreshPopup]) {
      const fewer = front.length > 1 ? narrow(front) : [];
      if (fewer.length) front = fewer;
    }
    const kept = new Set(front);
    return matches.filter((match) => kept.has(match.element));
  }

  // js/src/dom/regex.ts
  var asCodePoint = (_, char) => `\\u{${char.codePointAt(0).toString(16)}}`;
  function regexTest({ states, ignoreCase }) {
    const tests = states.map(
      ({ test }) => new RegExp(test.replace(/\\([^\da-zA-Z])/gu, asCodePoint), ignoreCase ? "iuy" : "uy")
    );
    return (text) => {
      let waiting = [];
      for (let at = 0; at <= text.length; at += text.codePointAt(at) > 65535 ? 2 : 1) {
        const todo = /* @__PURE__ */ new Set([...waiting, states.length - 1]);
        waiting = [];
        for (const state of todo) {
          if (state === 0) return true;
          tests[state].lastIndex = at;
          if (!tests[state].test(text)) continue;
          if (tests[state].lastIndex > at) waiting.push(...states[state].following);
          else for (const next of states[state].following) todo.add(next);
        }
      }
      return false;
    };
  }

  // js/src/observer/patterns.ts
  function namesAt(text) {
    const parent = parentOf(text);
    if (!parent || !text.data.trim() || NO_TEXT.has(parent.localName)) return [];
    const holder = closest(text, (at) => isPressable(at) || controlOf(at));
    return [
      ...holder ? namesOf(controlOf(holder) ?? holder) : [],
      ...standsAlone(parent) ? [lineAround(text, parent).text] : [],
      lineAround(text, holder ?? closest(text, looksClickable)).text
    ];
  }
  function elementsFitting({ contains: contains2, matches }, options) {
    const fits = matches ? regexTest(matches) : (name) => hasPart(name, contains2);
    const sources = contains2 ? [...textNodesFor(contains2), ...attributedFor(contains2)] : [...allTextNodes(), ...attributed()];
    const found2 = /* @__PURE__ */ new Map();
    for (const source of sources.filter(options.within ?? (() => true))) {
      const names = new Set(
        (source instanceof Text ? namesAt(source) : namesOf(source)).map(squeeze)
      );
      for (const name of [...names].filter((name2) => name2 && fits(name2))) {
        const named = elementsNamed(name, { ...options, source });
        for (const [element, match] of named)
          if (!found2.has(element)) found2.set(element, { ...match, likeness: NORMALISED, name });
        if (named.size) break;
      }
    }
    return found2;
  }

  // js/src/observer/sliders.ts
  var isBareSlider = (element) => roleOf(element) === "slider" && !isEditable(element) && !!element.ariaValueNow;

  // js/src/observer/finding.ts
  var UNSUITED = -1;
  var clickableAround = (element) => [...lineage(element)].slice(0, 4).some(looksClickable);
  var SUITS = {
    click: (e) => isPressable(e) ? 2 : isField(e) ? 1 : clickableAround(e) ? 2 : 0,
    type: (e) => {
      if (isEditable(e) || isSplitField(e) || segmentedAround(e)) return 2;
      return isBareSlider(e) ? 1 : UNSUITED;
    },
    toggle: (e) => {
      if (isCheckable(e) || spelledState(shownText(e, 100)) !== null) return 2;
      return isPressable(e) || clickableAround(e) ? 1 : UNSUITED;
    },
    select: (e) => {
      if (isList(e) || isChoiceSet(e) || isBareCustomSelect(e)) return 2;
      if (isButtonSet(e)) return 1;
      return isEditable(e) || isPressable(e) || clickableAround(e) ? 1 : UNSUITED;
    },
    upload: (e) => isFileInput(e) ? 2 : isPressable(e) || clickableAround(e) ? 1 : UNSUITED,
    read: (e) => isField(e) || isSplitField(e) || isSegmented(e) || e.matches("output, progress, meter") ? 2 : 0,
    see: () => 0,
    count: () => 0,
    region: () => 0
  };
  var PARTS2 = {
    see: "none",
    click: "control",
    count: "control",
    region: "region"
  };
  var WORKED_BY = {
    type: isEditable,
    toggle: isCheckable,
    select: isList,
    upload: isFileInput
  };
  function workedThrough(element, use) {
    const fits = WORKED_BY[use];
    const wraps = use === "toggle" && !element.ariaChecked && element.matches("[role=checkbox]");
    const box = wraps && element.querySelector("input[type=checkbox]");
    if (box && clickablesOf(box).length) return box;
    if (!fits || fits(element) || use === "type" && isSegmented(element)) return element;
    if (element.control && fits(element.control)) return element.control;
    if (SECTIONS.has(roleOf(element)) && roleOf(element) !== "group") return element;
    const holding = (test) => [...descendants(element)].filter(
      (node) => node instanceof Element && !!(test(node) && (clickablesOf(node).length || use === "upload"))
    );
    const fields = holding(fits);
    const inner = !fields.length && use === "type" ? holding(isBareSlider) : fields;
    const [only, ...more] = inner.filter(
      (one) => !inner.some((at) => at !== one && contains(at, one))
    );
    return only && !more.length ? only : element;
  }
  function standsFor(found2, { text, caption }, use) {
    const around = (element2, test) => [...lineage(element2)].slice(1, 4).find(test);
    const element = text && !isControl(found2) ? found2 : workedThrough(found2, use);
    if (use === "select" && caption && isCheckable(element))
      return around(element, isChoiceSet) ?? caption;
    if (use === "select" && SUITS.select(element) === UNSUITED) {
      const choices = around(element, isChoiceSet);
      if (choices && opens(choices, element)) return choices;
      const list = around(element, isList);
      if (list && shownText(list, 200) === shownText(element, 200)) return list;
      return choicesAfter(element) ?? openerBeside(element) ?? buttonSetFor(element) ?? element;
    }
    if (use === "upload" && SUITS.upload(element) === UNSUITED) return uploaderOf(element) ?? element;
    if (/type|read/.test(use) && caption && segmentedAround(element))
      return segmentedAround(element);
    const isBox = /type|read/.test(use) && isCodeBox(element);
    const code = isBox && around(element, isSplitField);
    const labelled = code ? [...code.querySelectorAll("input")].filter((box) => box.labels.length) : [];
    return code && (caption || labelled.length === 1 && labelled[0] === element) ? code : element;
  }
  function merge(maps) {
    const all = /* @__PURE__ */ new Map();
    for (const [element, match] of maps.flatMap((map) => [...map])) {
      if (match.likeness > (all.get(element)?.likeness ?? 0)) all.set(element, match);
    }
    return all;
  }
  var isByName = ({ names, contains: contains2, matches }) => !!(names?.length || contains2 || matches);
  function elementsCalled(target, options) {
    if (!target.names?.length) return elementsFitting(target, options);
    return merge(target.names.map((name) => elementsNamed(name, options)));
  }
  function bySelector({ css, testId, role }) {
    const quoted = `"${CSS.escape(testId ?? "")}"`;
    const byId = ["testid", "test-id", "test", "cy"].map((name) => `[data-${name}=${quoted}]`).join();
    let elements2 = selectAll(css ?? (testId ? byId : "*"));
    if (css && testId) elements2 = elements2.filter((element) => element.matches(byId));
    if (!role) return elements2;
    const having = elements2.filter((element) => hasRole(element, role));
    const lacksDialog = role === "dialog" && !css && !testId && !having.some(isShown);
    return lacksDialog ? [...having, ...dialogWithoutRole()] : having;
  }
  function holderOf(element, match, isWanted) {
    if (isWanted(element)) return element;
    if (match.caption) return null;
    const holder = closest(element, isWanted);
    if (!holder) return null;
    const isTitle = closest(element, headingLevel) && regionOf(element).some((at) => contains(at, holder));
    const sameText = shownText(holder, 400) === shownText(element, 400);
    const isWide = ROWS.has(roleOf(holder)) || /^(?:alert|status)$/.test(roleOf(holder));
    return isWide || isTitle || sameText ? holder : null;
  }
  function isOwnTarget(caption, field) {
    if (!caption || !isCheckable(field) || closest(caption, (at) => at.localName === "label"))
      return false;
    const cellOf2 = (element) => closest(element, (at) => hasRole(at, "cell"));
    return [...lineage(caption)].slice(0, 2).some(looksClickable) || cellOf2(caption) !== cellOf2(field);
  }
  function candidatesFor(target, use, within2) {
    const selects = target.css || target.testId;
    if (!isByName(target)) {
      const elements2 = selects || target.role ? bySelector(target) : selectAll("*").filter(isControl);
      const usable = (e) => within2(e) && (clickablesOf(e).length || use === "upload" && isFileInput(e));
      return new Map(elements2.filter(usable).map((element) => [element, { likeness: EXACT }]));
    }
    const isSeeing = use === "see";
    const options = {
      within: use === "click" || isSeeing ? within2 : void 0,
      parts: PARTS2[use] ?? "field",
      as: use === "region" ? "anchor" : "target"
    };
    const maps = [
      elementsCalled(target, { ...options, captions: !/count|region/.test(use) || !!target.role }),
      ...isSeeing ? (target.names ?? []).map((name) => elementsSaying(name, within2)) : []
    ];
    const isNeighbour = ([e, { caption, name }]) => caption && use !== "select" && hasOtherName(e, name ? [name] : target.names);
    const named = [...merge(maps)].filter(([e]) => use === "upload" || !isFileInput(e) || clickablesOf(e).length).filter((pair) => !isNeighbour(pair));
    if (!selects && !target.role)
      return new Map(named.filter(([e, { caption }]) => use !== "click" || !isOwnTarget(caption, e)));
    const selected2 = selects && new Set(bySelector(target));
    const isWanted = (element) => selected2 ? selected2.has(element) : hasRole(element, target.role);
    const byWords = (holder, match) => match.byWords && isControl(holder);
    const held = named.map(
      ([element, match]) => [holderOf(element, match, isWanted), match]
    );
    return merge(
      held.filter(([holder, match]) => holder && !byWords(holder, match)).map((pair) => [pair])
    );
  }
  function regionsNamed(target) {
    let anchors = resolve(target, "region");
    const exact = anchors.filter((match) => match.likeness === EXACT);
    if (exact.some((match) => !isControl(match.element))) anchors = exact;
    const byName = !(target.css || target.testId || target.role);
    const anchorOf = /* @__PURE__ */ new Map();
    for (const { element, text } of anchors) {
      const isTitle = /^(?:heading|cell|gridcell|rowheader)$/.test(roleOf(element));
      const isWords = !roleOf(element) && !!shownText(element, 20) && !someBelow(element, isControl);
      const isLeaf = isWords || isControl(element) && !isList(element);
      const region = isTitle || byName && (text || isLeaf) ? regionOf(element) : [element];
      for (const part of region) anchorOf.set(part, isByName(target) ? element : null);
    }
    const key = JSON.stringify(target);
    if (anchorOf.size) rememberRows(key, anchorOf);
    else for (const row of rememberedRows(key)) anchorOf.set(row, null);
    return anchorOf;
  }
  var testOf = (regions) => (node) => !!closest(node, (element) => regions.has(element));
  function isOfNestedItem({ element, caption, name: own }, anchor, names = []) {
    const title = anchor && isControl(element) && nestedTitleOf(element, anchor);
    if (!title || caption && contains(caption, title)) return false;
    return !(own ? [own] : names).some((name) => likeness(name, lineAround(title).text));
  }
  function gapBetween(a, b) {
    const apart = (low, high) => Math.max(0, a[low] - b[high], b[low] - a[high]);
    const centres = Math.hypot(
      a.left + a.right - b.left - b.right,
      a.top + a.bottom - b.top - b.bottom
    );
    return Math.hypot(apart("left", "right"), apart("top", "bottom")) + centres / 50;
  }
  function closestTo(words2, allMatches, names) {
    const named = elementsNamed(words2, { captions: false, as: "anchor" });
    const isWithin = ([, { text }]) => {
      const line = lineAround(text).text;
      return !line.split(words2).slice(1).some((rest) => /^ ?[([]\d/.test(rest));
    };
    const anchors = named.size ? [...named] : [...elementsSaying(words2)].filter(isWithin);
    const picked = /* @__PURE__ */ new Set();
    for (const [element, { text }] of anchors) {
      const matches = allMatches.filter((match) => !isOfNestedItem(match, element, names));
      const from = text ? textBox(text) : boxOf(element);
      const region = new Set(regionOf(element));
      const own = matches.filter((match) => closest(match.element, (at) => region.has(at)));
      const rivals = own.length ? own : matches;
      const gaps = rivals.map((match) => gapBetween(from, boxOf(match.element)));
      const least = gaps.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
      for (const match of rivals.filter((_, at) => gaps[at] - least < 0.01)) {
        if (own.length || !isInOtherItem(match.element, element)) picked.add(match);
      }
    }
    return [...picked];
  }
  function withoutEchoes(matches, byName) {
    if (!byName || matches.length < 2) return matches;
    const echoes = /* @__PURE__ */ new Set();
    const present = new Map(matches.map((match) => [match.element, match]));
    for (const { element, caption } of matches) {
      if (caption) echoes.add(caption);
      const opensList = roleOf(element) === "combobox" || element.ariaHasPopup === "listbox";
      for (const popup of opensList ? ownPopups(element) : [])
        echoes.add(popup).add(someBelow(popup, (at) => roleOf(at) === "listbox"));
      for (const outer of [...lineage(element)].slice(1)) {
        if (!present.has(outer)) continue;
        echoes.add(isControl(outer) && !isControl(element) ? element : outer);
      }
    }
    return matches.filter((match) => !echoes.has(match.element));
  }
  var asMatch = (element, name) => ({
    element,
    rank: 0,
    likeness: NORMALISED,
    name
  });
  function byColumn(target, use, rows) {
    const { role } = target;
    if (/see|count/.test(use) && !role) return [];
    const usedIn = (cell) => {
      if (role) return hasRole(cell, role) ? cell : someBelow(cell, (at) => hasRole(at, role));
      if (use === "read") return someBelow(cell, isField) ?? cell;
      if (use === "click") return controlFilling(cell) ?? cell;
      return workedThrough(cell, use);
    };
    const mayOpen = (cell) => /type|select/.test(use) && mayHideField(cell);
    const headings = elementsCalled(target, { captions: false });
    return [...headings].flatMap(
      ([heading, { name }]) => cellsUnder([heading], rows).map((cell) => [usedIn(cell), name])
    ).filter(
      ([element]) => element && (!WORKED_BY[use] || WORKED_BY[use](element) || mayOpen(element))
    ).map(([element, name]) => asMatch(element, name));
  }
  function byIcon({ names = [], role }, use, regions) {
    if (!(/click|toggle|select|upload/.test(use) || role && use !== "region")) return [];
    const within2 = regions ? testOf(regions) : () => true;
    const icons = names.flatMap((name) => controlsByIcon(name, within2));
    const labelled = regions || icons.length ? names.flatMap((name) => controlsByFirstWord(name, within2)) : [];
    return [...icons, ...labelled].filter((control) => SUITS[use](control) !== UNSUITED && (!role || hasRole(control, role))).map((control) => asMatch(control, namesOf(control)[0]));
  }
  function looserMatches(target, use, inside) {
    const { names, near, nth } = target;
    const beside = near && regionsNamed({ names: [near], inside: target.inside });
    const regions = beside || inside;
    const own = (matches) => {
      const distinct = [...new Map(matches.map((match) => [match.element, match])).values()];
      return regions && !nth ? withoutNested(distinct, regions, names) : distinct;
    };
    let icons = own(byIcon(target, use, regions));
    const isInItem = (element) => closest(element, (at) => ROWS.has(roleOf(at)));
    if (near && beside && icons.length !== 1 && ![...beside.keys()].some(isInItem)) {
      const rivals = icons.length ? icons : byIcon(target, use, inside);
      icons = closestTo(near, rivals).filter(({ element }) => !isInItem(element));
    }
    return icons.length || !regions ? icons : own(byColumn(target, use, [...regions.keys()]));
  }
  function byRowTitle(target, within2) {
    const titles = [...elementsCalled(target, { within: within2, captions: false, as: "anchor" })].filter(
      ([element, { text }]) => text && !isControl(element) || /^(?:link|\w*cell)$/.test(roleOf(element))
    );
    const isExact = ([, match]) => match.likeness === EXACT;
    const toggles = (titles.some(isExact) ? titles.filter(isExact) : titles).flatMap(
      ([title]) => togglesBeside(title, shownText(title, 200))
    );
    return [...new Set(toggles)].filter((toggle) => within2(toggle) && (!target.role || hasRole(toggle, target.role))).map((toggle) => ({ ...asMatch(toggle), rank: 4 }));
  }
  function byHeading(target, within2) {
    const titles = elementsCalled(target, { captions: false, as: "anchor" }).keys();
    return [...new Set([...titles].map(fieldUnderHeading))].filter(Boolean).filter((field) => within2(field) && (!target.role || hasRole(field, target.role))).map((field) => asMatch(field));
  }
  function withoutNested(matches, regions, names) {
    const anchorOf = ({ element }) => regions.get(closest(element, (at) => regions.has(at)));
    return matches.filter((match) => !isOfNestedItem(match, anchorOf(match), names));
  }
  function pointedAt(target, use) {
    const hit = target.at ? elementAt(target.at.x, target.at.y) : document.hasFocus() && focusedElement();
    if (!hit || hit.localName === "iframe") return [];
    const element = workedThrough(
      closest(hit, (at) => isControl(at) || at.localName === "label") ?? hit,
      target.at ? use : ""
    );
    return SUITS[use](element) === UNSUITED ? [] : [{ element, rank: 0, likeness: EXACT }];
  }
  function bestMatches(target, use) {
    const { names, css, testId, role, inside, near, onlyField } = target;
    const byName = isByName(target);
    if (target.at || !(byName || css || testId || role || inside || near || onlyField)) {
      return pointedAt(target, use);
    }
    const regions = inside && regionsNamed(inside);
    const within2 = regions ? testOf(regions) : () => true;
    const isPlain = /see|count|region/.test(use);
    const ranked = /* @__PURE__ */ new Map();
    for (const [found2, match] of candidatesFor(target, use, within2)) {
      const element = standsFor(found2, match, use);
      const suits = SUITS[use](element);
      if (suits === UNSUITED || !(within2(element) || match.text && within2(match.text))) continue;
      const weighed = byName || !(css || testId || role);
      const rank = isPlain || !weighed ? 0 : suits * 2 + (match.likeness === EXACT ? 1 : 0);
      if (rank >= (ranked.get(element)?.rank ?? 0)) ranked.set(element, { ...match, element, rank });
    }
    let matches = [...ranked.values()];
    if (regions && !/count|region/.test(use) && !target.nth)
      matches = withoutNested(matches, regions, names);
    const mayBeLooser = byName && !css && !testId;
    const isSwitchOrButton = ({ element, rank }) => rank >= 4 || roleOf(element) === "button";
    if (mayBeLooser && use === "toggle" && !matches.some(isSwitchOrButton))
      matches.push(...byRowTitle(target, within2));
    const level = (match) => near || target.nth ? match.rank >> 1 : match.rank;
    const best = matches.reduce((most, match) => Math.max(most, level(match)), 0);
    matches = withoutEchoes(
      matches.filter((match) => level(match) === best),
      byName
    );
    if (!isPlain && matches.length > 1) matches = inFront(matches);
    const literal = (match) => roleOf(match.element) === role;
    if (role && !isPlain && !near && !target.nth && matches.some(literal))
      matches = matches.filter(literal);
    if (near) matches = closestTo(near, matches, names);
    if (mayBeLooser && !matches.length) {
      matches = looserMatches(target, use, regions);
      if (use === "type" && !near && !matches.length) matches = byHeading(target, within2);
      if (!isPlain && matches.length > 1) matches = inFront(matches);
    }
    return matches.sort((a, b) => inReadingOrder(a.element, b.element));
  }
  function resolve(target, use) {
    const matches = bestMatches(target, use);
    return target.nth ? matches.slice(target.nth - 1, target.nth) : matches;
  }
  function find({ target, use, handle }, pickNth = true) {
    return withReadCache(() => {
      const earlier = handle ? elementOf(handle) : null;
      if (use === "option") return optionsOf(earlier, target.names[0]);
      if (earlier && (clickablesOf(earlier).length || isFileInput(earlier))) {
        return [{ element: earlier, rank: 9, isPinned: true }];
      }
      const matches = pickNth ? resolve(target, use) : bestMatches(target, use);
      if (use === "click")
        for (const { element, name } of matches) rememberNames(element, name ? [name] : target.names);
      return matches;
    });
  }

  // js/src/snapshots/format.ts
  var SAMPLE_EVENT = "surefoot:sampled";

  // js/src/timeline/main.ts
  var FRAME_MS = 16;
  var POLL_MS = 40;
  var LONGEST_REST_MS = 40;
  function answer(query) {
    let matches;
    try {
      matches = find(query);
    } catch (error) {
      if (error.name !== "SyntaxError") throw error;
      return { count: 0, incompleteBecause: "its CSS selector is not valid" };
    }
    if (query.use === "see") return { count: Math.min(matches.length, 1) };
    if (query.use === "count" || matches.length !== 1) return { count: matches.length };
    return { count: 1, element: { ...describeFor(matches[0].element, query), box: [0, 0, 0, 0] } };
  }
  function isOnShow(view = window) {
    const frame = view.frameElement;
    if (!frame) return true;
    const shows = frame.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return shows && view.innerWidth > 1 && view.innerHeight > 1 && isOnShow(view.parent);
  }
  function read({ queries, withTitle }) {
    const isTop = window === top;
    const onShow = !!document.documentElement && isOnShow();
    return JSON.stringify({
      document: documentId,
      isTop,
      url: isTop ? location.href : null,
      title: isTop && withTitle ? document.title : null,
      loading: isLoading(),
      found: queries.map((query) => onShow ? answer(query) : { count: 0 })
    });
  }
  function watch(wanted) {
    let reported = null;
    let held = null;
    let restUntil = 0;
    let isSampling = false;
    let isStopped = false;
    const send = () => {
      if (held && held.state !== reported) {
        reported = held.state;
        globalThis.surefootSample(
          `{"at":${(performance.timeOrigin + held.at) / 1e3},"state":${reported}}`
        );
      }
      held = null;
    };
    const sample = (isFinal, force = false) => {
      const at = performance.now();
      if (isStopped || isSampling || at < restUntil && !force) return;
      isSampling = true;
      try {
        flushMutations();
        const state = read(wanted);
        if (held && held.state !== state && at - held.at >= FRAME_MS) send();
        if (held?.state !== state) {
          held = { state, at };
          const detail = (performance.timeOrigin + at) / 1e3;
          if (state !== reported)
            performance.dispatchEvent(new CustomEvent(SAMPLE_EVENT, { detail }));
        }
        if (isFinal) send();
      } finally {
        isSampling = false;
        const cost = performance.now() - at;
        restUntil = cost < 2 ? 0 : at + cost + Math.min(2 * cost, LONGEST_REST_MS);
      }
    };
    const everyFrame = () => {
      if (!isStopped) requestAnimationFrame(everyFrame);
      sample(true);
    };
    onMutation(() => sample(false));
    requestAnimationFrame(everyFrame);
    const poll = setInterval(() => sample(true), POLL_MS);
    addEventListener("pagehide", send);
    exposeCalls({
      sampleNow: () => sample(true, true),
      stopWatching() {
        isStopped = true;
        clearInterval(poll);
      }
    });
  }
  globalThis.watchRules = watch;
})();
