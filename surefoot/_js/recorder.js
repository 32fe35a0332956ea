// Generated from js/src by `npm run build`. Do not edit.
(() => {
  // js/src/dom/calls.ts
  function exposeCalls(calls2, helpers = {}) {
    const call = async (name, args) => {
      const called = calls2[name];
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
  function askAbout(element, word) {
    answers.delete(word);
    element.dispatchEvent(new Event(`surefoot:${word}`, { composed: true }));
    return answers.get(word)?.split(" ") ?? [];
  }
  function listenersOn(field) {
    const [keys = "near", input2] = askAbout(field, "listeners");
    return { keys, hearsInput: input2 === "true" };
  }

  // js/src/dom/readCache.ts
  var answers2 = null;
  function withReadCache(read3) {
    if (answers2) return read3();
    answers2 = /* @__PURE__ */ new Map();
    try {
      return read3();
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
    const fits2 = () => form && wording(form) === goal && symbolsAgree(wanted, form);
    if (fits2()) return NORMALISED;
    for (const suffix of [SHORTCUT, NEED, counted && COUNT, toggle && STATE].filter(Boolean)) {
      const longer = form;
      form = cut(form, suffix);
      if (form !== longer && fits2()) return NORMALISED;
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
    const [shown2, words3] = [tidy(text), tidy(wanted)];
    if (!words3) return true;
    const letters = [...words3];
    let numbers = hasDigits(words3) ? null : [];
    for (let at = shown2.indexOf(words3); at >= 0; at = shown2.indexOf(words3, at + 1)) {
      const end = at + words3.length;
      const before = shown2.slice(0, at);
      const [[after2 = ""], last = ""] = [shown2.slice(end, end + 2), [...before.slice(-2)].at(-1)];
      numbers ??= numberSpans(shown2);
      const cuts = numbers.some(([low, high]) => [at, end].some((edge) => low < edge && edge < high));
      const isRange = letters[0] === "-" && hasDigits(last);
      const isPart = runsOn(letters[0], last) || runsOn(letters.at(-1), after2);
      if (!(cuts || isRange || isPart || MODIFIER.test(after2) || NEGATION.test(before))) return true;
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
  var knownRoots = () => rootRefs;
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

  // js/src/dom/textIndex.ts
  var NAMING = [
    "aria-label",
    "title",
    "placeholder",
    "aria-placeholder",
    "alt",
    "data-placeholder"
  ];
  var NAMED = `${NAMING.map((name) => `[${name}]`).join()},input[type=submit],input[type=button],input[type=reset],optgroup,option[label]`;
  var MOST_UPDATED = 100;
  var index = null;
  var isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
  function outdate({ type, target, attributeName, addedNodes, removedNodes }) {
    const { selected: selected2, changed: changed3, canUpdate } = index;
    if (type === "attributes") {
      for (const css of selected2.keys()) if (css.includes(attributeName)) selected2.delete(css);
      return;
    }
    index.isStale = true;
    for (const node of type === "childList" ? addedNodes : [target]) changed3.add(node);
    if ([...addedNodes, ...removedNodes].some(isElement)) selected2.clear();
    if (!canUpdate || changed3.size > MOST_UPDATED) index = null;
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
  function indexFrom(roots, nodes2, pieces, selected2 = /* @__PURE__ */ new Map()) {
    const starts = [];
    let length = 0;
    for (const piece of pieces) {
      starts.push(length);
      length += piece.length;
    }
    const canUpdate = roots.length === 1 && document.readyState !== "loading";
    const text = pieces.join("");
    return { roots, nodes: nodes2, pieces, starts, text, selected: selected2, canUpdate, changed: /* @__PURE__ */ new Set() };
  }
  function buildIndex() {
    const [roots, parts] = [[document], []];
    for (const root of roots) parts.push(textsFrom(root, roots));
    roots.forEach(adoptRoot);
    const nodes2 = parts.flat();
    return indexFrom(
      roots,
      nodes2,
      nodes2.map((node) => fold(node.data))
    );
  }
  function placeAmong(nodes2, node) {
    let [low, high] = [0, nodes2.length];
    while (low < high) {
      const middle = low + high >> 1;
      if (nodes2[middle].compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING)
        low = middle + 1;
      else high = middle;
    }
    return low;
  }
  function updated({ roots, nodes: old, pieces: oldPieces, changed: changed3, selected: selected2 }) {
    const isHere = (node) => document.contains(node);
    const sources = [...changed3].filter((node) => isHere(node) && !isCode(node.parentNode));
    const fresh = new Set(sources.flatMap((node) => textsFrom(node, roots)));
    if (roots.length > 1 || fresh.size > MOST_UPDATED) return null;
    const stays = old.map((node) => isHere(node) && !fresh.has(node));
    const [nodes2, pieces] = [old, oldPieces].map(
      (all) => all.filter((_, at) => stays[at])
    );
    for (const node of fresh) {
      const at = placeAmong(nodes2, node);
      nodes2.splice(at, 0, node);
      pieces.splice(at, 0, fold(node.data));
    }
    return indexFrom(roots, nodes2, pieces, selected2);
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
    const words3 = wordsIn(plain);
    return words3.length ? words3 : plain.split(" ");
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
  var linesUp = ([before, after2], [nameBefore, nameAfter]) => (before.endsWith(nameBefore) || nameBefore.endsWith(before)) && (after2.startsWith(nameAfter) || nameAfter.startsWith(after2));
  function textNodesFor(name) {
    const { nodes: nodes2, starts, text } = currentIndex();
    const words3 = wordsOf(name).filter(Boolean);
    let [anchor, rarest] = ["", null];
    for (const word of words3.toSorted((a, b) => b.length - a.length)) {
      const found2 = positionsOf(word, text, rarest?.length ?? Number.POSITIVE_INFINITY);
      if (found2.length && (!rarest || found2.length < rarest.length)) [anchor, rarest] = [word, found2];
    }
    const sidesOf = (place) => [words3.slice(0, place), words3.slice(place + 1)].map((side) => lettersOf(side.join("")));
    const settings = words3.flatMap((word, place) => word === anchor ? [sidesOf(place)] : []);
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
      if (settings.some((setting) => linesUp(sides, setting))) hits.add(nodes2[at]);
    }
    return [...hits].filter((node) => !NO_TEXT.has(node.parentNode?.localName));
  }
  var attributed = () => selectByMarkup(NAMED);
  function attributedFor(name) {
    const words3 = wordsOf(name);
    const goal = normalise(name);
    const fits2 = (value) => {
      const text = value && fold(value).trim();
      return text && (words3.every((word) => text.includes(word)) || goal.includes(text));
    };
    return attributed().filter(
      (element) => NAMING.some((attribute) => fits2(element.getAttribute(attribute))) || fits2(element.label) || element.localName === "input" && fits2(element.value || element.type)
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
    const words3 = wordsIn(normalise(name));
    const shares = (text) => words3.some((word) => text.includes(word));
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
    const isInView2 = box.right > 0 && box.bottom > 0 && box.left < innerWidth && box.top < innerHeight;
    if (isInView2 || fixed) return !isInView2;
    const root = document.documentElement;
    const locked = [root, document.body].some((e) => e && /hidden|clip/.test(styleOf(e).overflowX));
    const [before, after2] = [box.right + scrollX <= 0, box.left + scrollX >= innerWidth];
    const [behind, ahead] = styleOf(root).direction === "rtl" ? [after2, before] : [before, after2];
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
    const names2 = [];
    for (const node of descendants(element)) {
      if (!(node instanceof Element && isField(node))) continue;
      if (!isChoice(node)) return false;
      names2.push(node.name);
    }
    return names2.length > 1 && [1, names2.length].includes(new Set(names2).size);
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
    const ids2 = element.getAttribute("aria-labelledby")?.trim().split(/\s+/) ?? [];
    return ids2.map((id) => element.getRootNode().getElementById(id)).filter(Boolean);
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
    const names2 = [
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
    return names2.filter((name) => typeof name === "string" && !!name.trim()).map(squeeze);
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
  var NAMING2 = ["data-type", "aria-label", "autocomplete", "placeholder", "name"];
  var segmentText = (element) => (element.value || element.textContent).replace(/\p{Cf}/gu, "").trim();
  var holdsPeriod = (element) => PERIOD.test(segmentText(element)) && element.matches(`input, select, button, [tabindex], ${PARTS}`);
  function unitOf(element, before) {
    if (holdsPeriod(element)) return "period";
    if (!element.matches(`${PARTS}, select`)) return;
    const names2 = [element.labels?.[0]?.textContent, ...NAMING2.map((a) => element.getAttribute(a))];
    for (const name of names2.filter(Boolean)) {
      const named = UNITS_BY_WORD.find(([, words3]) => words3.test(name.split(",")[0].trim()));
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
    const isText2 = (item) => item instanceof Text;
    const sameLine = (text) => lineAround(text).text === lineAround(caption).text;
    const previous = items.slice(0, at).findLast((item) => !isText2(item) || !sameLine(item));
    const nextAt = items.findIndex((item, position) => position > at && !isText2(item));
    if (at > 0 && previous && !isText2(previous)) {
      const lastField = items.findLast((item) => !isText2(item));
      const captionsFollow = !isText2(items[0]) || items.at(-1) !== lastField && sharesLine(previous, caption);
      const alone = items[0] === previous && previous === lastField;
      if (alone || isCheckable(previous) && captionsFollow) return previous;
    }
    if (at < 0 || nextAt < 0) return null;
    const under = fieldUnder(caption, items.slice(at + 1));
    if (under) return under;
    const field = items[nextAt];
    const after2 = items[nextAt + 1];
    const ownCaption = isCheckable(field) && after2 instanceof Text && !/^\s*(?:on|off)\s*$/i.test(after2.data) && !contains(closest(after2, (element) => contains(element, field)), caption);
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
  function isRedraw(records) {
    const [added2, removed] = [/* @__PURE__ */ new Set(), []];
    const firsts = /* @__PURE__ */ new Map();
    for (const record of records) {
      if (record.type !== "childList") {
        if (!firsts.has(record.attributeName)) firsts.set(record.attributeName, record);
        continue;
      }
      for (const node of record.removedNodes) if (!added2.delete(node)) removed.push(node);
      for (const node of record.addedNodes) added2.add(node);
    }
    return areAlike([...added2], removed) && [...firsts.values()].every(changesNothing);
  }
  function changesContent(records, field) {
    if (records.length > MOST_RECORDS) return true;
    const telling = records.filter(
      ({ type, target }) => !field || type !== "attributes" && !contains(field, target)
    );
    return ![...Map.groupBy(telling, ({ target }) => target).values()].every(isRedraw);
  }
  var hasRoom = (records) => records.length <= MOST_RECORDS;

  // js/src/observer/origins.ts
  var UNKNOWN_CAUSE = 0;
  var HOVER_CAUSE = -1;
  var OWN_CAUSE = -2;
  var SOON_MS = 1500;
  var MOST_NODES2 = 100;
  var SHOWS_NOTHING = /aria-|^inert$|^tabindex$/;
  var unasked = /* @__PURE__ */ new Set();
  var added = /* @__PURE__ */ new WeakMap();
  var edited = /* @__PURE__ */ new WeakMap();
  var shown = /* @__PURE__ */ new WeakMap();
  var used = /* @__PURE__ */ new WeakSet();
  var input = { action: 0 };
  var stepInput = input;
  var lastInput = () => input;
  function noteInput({
    action,
    kind,
    barrier,
    element
  }) {
    input = { action, kind, at: performance.now() };
    if (barrier) unasked.add(action);
    else stepInput = input;
    if (element && !barrier && kind !== "hover") for (const at of lineage(element)) used.add(at);
  }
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
  function* editsOf(element) {
    for (const at of lineage(element)) yield added.get(at);
    yield edited.get(element);
    if (element.matches("input, textarea, select")) {
      const [cause, action, at] = askAbout(element, "edit").map(Number);
      return yield at && { cause, action, at };
    }
    let left = MOST_NODES2;
    for (const node of descendants(element)) {
      if (!left--) return;
      yield edited.get(node);
    }
  }
  function changedBy(element) {
    const edits = [...editsOf(editorAround(element) ?? element)].filter(Boolean);
    const { cause, action } = edits.sort((one, other) => other.at - one.at)[0] ?? {};
    if (cause === HOVER_CAUSE) return action;
    if (cause === OWN_CAUSE || unasked.has(cause)) return 0;
    return cause || null;
  }
  function openerOf(overlay, target) {
    const around = /* @__PURE__ */ new Set([...lineage(target), document.body, document.documentElement]);
    for (const at of lineage(overlay)) {
      const opener = shown.get(at);
      const cameWithIt = around.has(at) && opener === stepInput && added.has(at) && added.get(at).at >= opener.at;
      if (opener && (cameWithIt || !around.has(at)))
        return { ...opener, isLast: opener === stepInput };
    }
    return null;
  }
  var cameWithLastInput = (element) => input.action > 0 && [...lineage(element)].some((at) => added.get(at)?.action === input.action);
  var wasUsed = (element) => used.has(element);

  // js/src/observer/report.ts
  function report(message) {
    globalThis.surefootReport?.(JSON.stringify(message));
  }

  // js/src/observer/effects.ts
  var TIMER_STARTED = "a timer started";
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
  var lookedAt = Infinity;
  var wakeOwed = false;
  onSaid("heard", () => {
    current.heard = !current.stopped;
  });
  onSaid("reacted", (words3) => react(words3.join(" ")));
  onSaid("spread", () => {
    current.spread = true;
  });
  onSaid("held", (words3) => report({ held: words3.join(" ") }));
  onSaid("unprompted", () => report({ unprompted: current.action }));
  onSaid("sent", ([action, method, url2]) => {
    if (Number(action) === current.action) current.sent = true;
    report({ sent: { action: Number(action), method, url: url2 } });
  });
  if (document.readyState !== "loading") ask("listen");
  function react(how) {
    current.reactions.add(how);
    wake();
  }
  function noteLook() {
    lookedAt = performance.now();
    wakeOwed = true;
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
  function storageSnapshot() {
    try {
      return [localStorage, sessionStorage].map((store2) => Object.values(store2).join("\0")).join("\0");
    } catch {
      return "";
    }
  }
  function beginAction(action, field) {
    wakeOwed = false;
    flushMutations();
    current = since(action, { storage: storageSnapshot(), lookedAt, field });
    ask(`${action}`);
  }
  function pressWasStopped() {
    Object.assign(current, { heard: false, stopped: true });
  }
  function targetMoved() {
    flushMutations();
    current.records = current.records.filter(({ attributeName }) => attributeName !== "style");
  }
  function heardElsewhere(action) {
    if (action === current.action) current.heard = true;
  }
  function unseenEffects() {
    const possibleReactions = [];
    if (![...current.unexplained].every(keepsChanging)) possibleReactions.push("the page changed");
    if (selectAll("canvas").length) possibleReactions.push("a canvas may have changed");
    const hasNeighbours = selectAll("iframe, frame").length || window !== top || window.opener;
    if (hasNeighbours) possibleReactions.push("another frame may have been told");
    if (current.linkClick?.defaultPrevented === false) possibleReactions.push("a link was followed");
    if (ask("interval") === "true") possibleReactions.push("a timer of the page has yet to run");
    return possibleReactions;
  }
  function effectsOf(action) {
    if (action !== current.action || action === 0)
      return {
        heard: false,
        reactions: [],
        possibleReactions: [],
        confined: true,
        contentChanged: false
      };
    const unwatched = ask("late") !== "false";
    const possibleReactions = unwatched ? ["the page was open before it could be watched in full"] : [];
    if (current.heard && current.reactions.size === 0) possibleReactions.push(...unseenEffects());
    const contentChanged = current.contentChanged || changesContent(current.records, current.field);
    current.contentChanged = contentChanged;
    const isConfined = () => !(current.spread || contentChanged);
    if (current.heard && isConfined() && storageSnapshot() !== current.storage) {
      current.reactions.add("storage changed");
      current.spread = true;
    }
    const reply = { heard: current.heard || unwatched, confined: isConfined(), contentChanged };
    const isDeferred = current.reactions.size === 1 && startedTimer();
    if (isDeferred && Number(ask("deferred")) > 0)
      return { ...reply, reactions: [], possibleReactions: [TIMER_STARTED] };
    return { ...reply, reactions: [...current.reactions], possibleReactions };
  }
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
  var isSettling = () => Number(ask("settling")) > 0;
  var startedTimer = () => current.reactions.has(TIMER_STARTED);
  var stillness = () => ({
    stillFor: performance.now() - lastChangeAt,
    timers: Number(ask("timers") ?? 0)
  });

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
  function follows(element, path, fits2 = () => true) {
    if (!path.length) return fits2(element);
    return elementChildren(element).some(
      (child) => signatureOf(child) === signatureOf(path.at(-1)) && follows(child, path.slice(0, -1), fits2)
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
    const lineOf2 = (element) => {
      const { top: top2, bottom } = element.getBoundingClientRect();
      return cells.filter(([, box]) => box.top < bottom - 1 && top2 < box.bottom - 1).map(([at]) => at);
    };
    const own = lineOf2(cell);
    const acts3 = (element) => isControl(element) || someBelow(element, isControl);
    const isOtherRow = ([other]) => !own.includes(other) && signatureOf(other) === signatureOf(cell) && !acts3(other) && lineOf2(other).some((beside) => acts3(beside) && signatureOf(beside) !== signatureOf(cell));
    return cells.slice(0, 50).some(isOtherRow) && !SECTIONS.has(roleOf(item)) ? own : [item];
  }
  function firstText(container) {
    for (const node of descendants(container)) {
      if (node instanceof Text && hasLetters(node.data) && isTextShown(node)) return node;
    }
    return null;
  }
  var opens = (container, anchor) => anchor.contains(firstText(container));
  function placeOf(element) {
    const own = shownText(element, 100);
    let [from, levels] = [element, 0];
    for (const container of lineage(parentOf(element) ?? element)) {
      if (levels++ > 12) break;
      const siblings = elementChildren(container);
      const headings = siblings.slice(0, siblings.indexOf(from)).slice(-30).map(
        (at) => headingLevel(at) ? at : !someBelow(at, isControl) && someBelow(at, headingLevel)
      );
      const heading = headings.findLast((at) => at && isShown(at));
      const first = (ROWS.has(roleOf(container)) || parentOf(container) && hasTwin(container, [from], true)) && firstText(container);
      const line = first && lineAround(first).text;
      const place = SECTIONS.has(roleOf(container)) && givenNames(container)[0] || heading && shownText(heading, 100) || line;
      if (place && place !== own) return place;
      from = container;
    }
    return null;
  }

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
      const isText2 = node instanceof Text;
      if (left-- === 0 || node.localName === "br") break;
      if (!(isText2 ? isTextShown(node) : isShown(node))) continue;
      const piece = isText2 ? node.data.trim() : drawnText(node, 40);
      if (!piece) continue;
      if (hasWord(piece) || !isText2 && (acts2(node) || someBelow(node, acts2))) break;
      const box = isText2 || node.textContent.trim() ? textBox(node) : node.getBoundingClientRect();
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
    const nodes2 = [control, ...descendants(control)];
    const addsWords = (node) => node instanceof Element && generatedBy(node).some((side) => side.runsOn && hasWord(side.text));
    const rest = nodes2.filter(
      (node) => node instanceof Text && hasLetters(node.data) && !contains(part, node) && isTextShown(node)
    );
    const isWrapped = (node) => parentOf(node) === parentOf(text);
    return !nodes2.some(addsWords) && rest.every((node) => !isWrapped(node) && isAside(node, text, control));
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
    const dropsData = (element, names2) => {
      if (parts === "none") return false;
      const shown2 = names2.find((own) => needsCountDropped(name, own));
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
      const names2 = [...namesOf(element), ...promptOf(element)];
      const fit = bestFit(name, names2, element);
      if (!fit) return;
      if (isDrawnOtherwise(name, names2, element) || dropsData(element, names2)) {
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
  function isDrawnOtherwise(name, names2, element) {
    const fitting = (some) => some.filter((own) => likeness(name, own, true));
    if (hasSymbols(name) && !fitting(names2).some(hasSymbols)) {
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
  function bestFit(name, names2, element) {
    const fits2 = names2.map((shown2) => {
      const toggles = isCheckable(element) || spelledState(shown2) !== null;
      return likeness(name, shown2, toggles);
    });
    const full = names2[0] ?? "";
    const exact = names2.some(
      (shown2, at) => fits2[at] === EXACT && (at === 0 || !isPressable(element) || !full.includes(shown2) || full === shown2)
    );
    return exact ? EXACT : Math.min(NORMALISED, Math.max(0, ...fits2));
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
      const fits2 = forms.map(
        (form, at) => Math.min(likeness(name, form), at === 2 ? NORMALISED : EXACT)
      );
      const fit2 = Math.max(...fits2);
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
  function elementsSaying(words3, within2 = () => true) {
    const found2 = /* @__PURE__ */ new Map();
    for (const text of textNodesFor(words3).filter(within2).filter(isTextShown)) {
      const says2 = (shown2) => hasWords(shown2, words3) || hasWords(asDrawn(shown2, parentOf(text)), words3);
      const line = lineAround(text);
      const hasSigns = hasDigits(words3) || hasSymbols(words3);
      let holder = says2(hasSigns ? drawnLine(text) : line.text) ? parentOf(text) : null;
      if (!holder && /\s/.test(words3.trim()) && !line.text.includes(words3)) {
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
  var isKnownPopup = (element) => popups.has(element);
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
  function nativeOptions(list, wanted) {
    const options = [...(list.list ?? list).options].filter(
      (option) => !option.hidden
    );
    const besides = (own) => options.filter((at) => at !== own).map((at) => at.label);
    const tests = [
      (option) => likeness(wanted, option.label) === EXACT,
      (option) => option.value === wanted,
      (option) => likeness(wanted, option.label, false, false),
      (option) => likeness(wanted, option.label) && countsAlike(option.label, besides(option))
    ];
    return tests.map((test) => options.filter(test)).find((found2) => found2.length) ?? [];
  }
  var standsOpen = (list) => /^(?:listbox|radiogroup)$/.test(roleOf(list)) || isButtonSet(list) || !isList(list) && isChoiceSet(list);
  function hangsFrom(box, element) {
    if (!floats(element)) return false;
    const [outer, inner] = [box, element].map((at) => at.getBoundingClientRect());
    return inner.top < outer.top - OVERHANG || inner.bottom > outer.bottom + OVERHANG;
  }
  var barePopupOf = (list) => isBareCustomSelect(list) && someBelow(list, (at) => hangsFrom(list, at) && isShown(at));
  function ownPopups(list) {
    const ids2 = `${list.getAttribute("aria-controls") ?? ""} ${list.getAttribute("aria-owns") ?? ""}`;
    const byId = (id) => list.getRootNode().getElementById(id) ?? document.getElementById(id);
    const owned = [...ids2.trim().split(/\s+/).map(byId), barePopupOf(list)].filter(Boolean);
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
      const fits2 = isOption(element) || isOwn && isChoice(element) ? 2 : closest(element, (at) => isPopup(at) || at.localName === "li") ? 1 : 0;
      const isValue = list && contains(list, element) && !fits2 && !isOwn;
      if (isValue || element.localName === "option" || isField(element) && fits2 < 2) return [];
      const mayBeOwn = !list?.hasAttribute("aria-controls") || list.ariaExpanded === "true" && floatingApart(list, element);
      if (popups2.length ? !isOwn : !isNew && !(fits2 === 2 && mayBeOwn)) return [];
      return [{ element, rank: (isNew || isOwn ? 12 : 0) + fits2 * 3 + match.likeness }];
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
  var MOST_NODES3 = 300;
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
  var rememberNames = (element, names2) => askedFor.set(element, names2 ?? []);
  function namesMeant(target) {
    const names2 = askedFor.get(target)?.length ? askedFor.get(target) : givenNames(target);
    return names2.length ? names2 : [...namesOf(target), shownText(target, 200)];
  }
  var bearsName = (element, target) => [...namesOf(element), shownText(element, 200)].some(
    (own) => namesMeant(target).some((name) => likeness(name, own, true))
  );
  var areaOf2 = (element) => boxOf(element).width * boxOf(element).height;
  function isBareControl(element, target) {
    if (!looksClickable(element) || isCheckable(target) || isList(target)) return false;
    const words3 = shownText(element, 200) || namesOf(element)[0];
    if (!words3) return areaOf2(element) < 0.6 * areaOf2(target);
    return !namesMeant(target).some((name) => hasWords(normalise(words3), normalise(name)));
  }
  function isOtherControl(hit, clickable, target, use) {
    const takesFields = isField(target) || isList(target) || use !== "click";
    const acts3 = (at) => isPressable(at) || !takesFields && (isField(at) || at.control) || clickable === target && /click|option/.test(use) && isBareControl(at, target);
    const inner = closest(hit, (element) => element === clickable || acts3(element));
    if (!inner || inner === clickable || inner === target) return false;
    return clickable !== target || !bearsName(inner, target);
  }
  var cameBetween = (hit, expectedHit, target) => expectedHit === target && hit !== target && !!askedFor.get(target)?.length && !isField(target) && areaOf2(hit) < areaOf2(target) / 4 && !bearsName(hit, target);
  var isFilledBy = (target, hit) => contains(target, hit) && !askedFor.get(target)?.length && shownText(closest(hit, isPressable) ?? hit, 200) === shownText(target, 200);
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
    const nodes2 = [];
    for (const node of descendants(target, (at) => at.localName !== "svg"))
      if (nodes2.push(node) >= MOST_NODES3) break;
    const texts = nodes2.filter((node) => node instanceof Text && hasLetters(node.data));
    const isName = (text) => [text.data, lineAround(text).text].some(
      (own) => namesMeant(target).some((name) => likeness(name, own, true))
    );
    const title = texts.find((text) => isTextShown(text) && isName(text));
    const isIcon = boxOf(target).height < 64 && boxOf(target).width < 64;
    const hidesParts = nodes2.some((node) => node instanceof Element && !isShown(node));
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
  function after(type, milliseconds) {
    return new Promise((resolve2) => {
      addEventListener(type, () => setTimeout(resolve2), { once: true });
      setTimeout(resolve2, milliseconds);
    });
  }
  async function waitWhile(test, milliseconds) {
    const end = performance.now() + milliseconds;
    while (test() && performance.now() < end) await new Promise((resolve2) => setTimeout(resolve2));
  }

  // js/src/observer/drags.ts
  var MOST_LEVELS7 = 4;
  var STILL_MS = 70;
  var FIRST_ITEM_PIXELS = 30;
  var hasGripCursor = (element) => !!element && /grab|move|all-scroll|(?:ns|row)-resize/.test(styleOf(element).cursor);
  var isGrip = (element) => hasGripCursor(element) && !hasGripCursor(parentOf(element)) || element.matches("[draggable=true]");
  var hasWords2 = (element) => hasLetters(shownText(element, 200));
  function gripFor(target) {
    if (hasGripCursor(target)) return null;
    const { top: top2, bottom } = boxOf(target);
    for (const row of [...lineage(target)].slice(0, MOST_LEVELS7)) {
      const isBeside = (at) => contains(target, at) || !hasWords2(at);
      const grips = [...descendants(row, isBeside)].filter(
        (node) => node instanceof Element && isGrip(node) && !hasWords2(node) && !contains(node, target)
      );
      const inLine = grips.filter((at) => boxOf(at).top < bottom && boxOf(at).bottom > top2);
      if (inLine.length || isGrip(row)) return inLine.length === 1 ? inLine[0] : null;
    }
    return null;
  }
  function gripSpot(target) {
    const grip = gripFor(target);
    if (!grip) return null;
    const { x, y, width, height } = boxOf(grip);
    const centre = [x + width / 2, y + height / 2];
    const hit = elementAt(...centre);
    return hit && contains(grip, hit) ? centre : null;
  }
  function anySpot(target) {
    const row = closest(target, (at) => styleOf(at).pointerEvents !== "none");
    const fits2 = (hit) => hit && (contains(target, hit) || hit === row && !hit.matches("html, body"));
    return [...spotsOn(target)].find((spot) => fits2(elementAt(...spot))) ?? null;
  }
  function titleOf(column) {
    for (const node of descendants(column))
      if (node instanceof Text && hasLetters(node.data) && isTextShown(node)) return parentOf(node);
    return null;
  }
  function listUnder(target, dragged2) {
    const column = [...lineage(target)].findLast((at) => !contains(at, dragged2));
    const home = [...lineage(dragged2)].findLast((at) => !contains(at, target));
    const [title, homeTitle] = [column && titleOf(column), home && titleOf(home)];
    if (!title || !homeTitle || !contains(target, title) || contains(dragged2, homeTitle)) return null;
    const [own, other] = [boxOf(column), boxOf(home)];
    const isBeside = own.left >= other.right - 1 || own.right <= other.left + 1;
    if (!isBeside || title.localName !== homeTitle.localName) return null;
    const below = [...lineage(target)].filter((at) => at !== column && contains(column, at)).flatMap((at) => [...parentOf(at).children]).filter((at) => isShown(at) && boxOf(at).top >= boxOf(target).bottom - 1);
    return below.sort((a, b) => boxOf(b).height - boxOf(a).height)[0];
  }
  function dropSpot(target, dragged2) {
    target.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const list = dragged2 && listUnder(target, dragged2);
    if (!list) return spotsOn(target).next().value;
    const { x, y, width, height } = boxOf(list);
    const spot = [x + width / 2, y + Math.min(height / 2, FIRST_ITEM_PIXELS)];
    return elementAt(...spot) ? spot : spotsOn(target).next().value;
  }
  var hasTimers = () => Number(ask("deferred")) > 0;
  var isAnimating = () => document.getAnimations().some(
    ({ effect, playState }) => playState === "running" && Number(effect?.getComputedTiming().endTime) <= 1e3
  );
  async function pauseDrag({ after: after2, milliseconds }) {
    if (after2 === "press") return waitWhile(hasTimers, milliseconds);
    if (startedTimer() || isAnimating()) await nextFrame();
    if (after2 === "lift") return;
    const began = performance.now();
    const isBusy = () => isAnimating() || after2 === "drop" && hasTimers() || startedTimer() && Math.min(stillness().stillFor, performance.now() - began) < STILL_MS;
    while (isBusy() && performance.now() - began < milliseconds) {
      await nextFrame();
      if (!isBusy()) await nextFrame();
    }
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

  // js/src/observer/overlays.ts
  var MOST_CONTROLS = 30;
  var MOST_TEXTS = 200;
  var DIALOGS = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]";
  var floats2 = (element) => /fixed|absolute|sticky/.test(styleOf(element).position);
  var isAnnounced = (element) => isDialog(element) || /^(?:alert|menu|listbox|tooltip)$/.test(roleOf(element));
  function kindOf(element) {
    const role = roleOf(element);
    if (role === "alert" || role === "alertdialog") return "alert";
    return isDialog(element) ? "dialog" : isAnnounced(element) ? "menu" : "layer";
  }
  function floatingRoot(hit, target) {
    const outside = [...lineage(hit)].filter((element) => !contains(element, target));
    return outside.find(isAnnounced) ?? outside.findLast(floats2) ?? outside.at(-1);
  }
  function companionOf(backdrop, target) {
    const isOnTop = (element) => isShown(element) && !contains(element, target) && pointOn(element, "onTop");
    const dialogs = selectAll(`${DIALOGS}, [role=menu], [role=listbox]`);
    const siblings = [backdrop?.nextElementSibling, backdrop?.previousElementSibling];
    const middle = elementAt(innerWidth / 2, innerHeight / 2);
    const others = [...siblings, middle && floatingRoot(middle, target)].filter(
      (element) => !!(element && element !== backdrop && floats2(element) && shownText(element, 20))
    );
    return [...dialogs.filter(floatsOrIsInFloat).reverse(), ...others].find(isOnTop);
  }
  var floatsOrIsInFloat = (element) => closest(element, floats2);
  function textsIn2(element) {
    const enter = (at) => isRendered(at) && roleOf(at) !== "button";
    const isText2 = (node) => node instanceof Text && /[\p{L}\p{N}]/u.test(node.data);
    return [...descendants(element, enter)].filter((node) => isText2(node) && isTextShown(node));
  }
  function isInItem(control, root, texts) {
    const holders = [...lineage(control)].slice(1).filter((at) => at !== root && contains(root, at));
    const labels = texts.filter((text) => !contains(control, text));
    const isLabelled = (at) => labels.some((text) => contains(at, text));
    const hasWords3 = /\p{L}{2}/u.test(shownText(control, 40));
    const rows = holders.filter((at) => ROWS.has(roleOf(at)) && roleOf(at) !== "article");
    if (rows.some((row) => !hasWords3 || isLabelled(row))) return true;
    const holder = holders.find(isLabelled);
    if (!holder) return false;
    const isTwin = (at) => at !== holder && at.className === holder.className && someBelow(
      at,
      (node) => node.isEqualNode(control) || node.localName === control.localName && node.textContent === control.textContent && node.ariaLabel === control.ariaLabel
    );
    return [...holder.parentNode?.children ?? []].some((at) => isTwin(at) && isLabelled(at)) || !hasWords3 && !contains(holder, labels[0]);
  }
  function controlsIn(root) {
    const texts = textsIn2(root).slice(0, MOST_TEXTS);
    const isCross = (element) => !element.firstElementChild && /^\s*[x×✕✖]\s*$/i.test(element.textContent);
    const isCloser = (element) => /(?:^|[\s_-])(?:close|dismiss)(?:$|[\s_-])/i.test(element.getAttribute("class") ?? "");
    const acts3 = (element) => isPressable(element) || looksClickable(element) || isCross(element);
    const controls = [];
    for (const node of descendants(root, (element) => isRendered(element) && !isPressable(element))) {
      if (!(node instanceof Element) || !acts3(node) || !isShown(node) || isDisabled(node)) continue;
      const point = pointOn(node, "click");
      const element = describe(node);
      element.name ||= element.text || node.getAttribute("title") || (isCloser(node) ? "close" : "");
      if (point) controls.push({ element, point, inItem: isInItem(node, root, texts) });
      if (controls.length >= MOST_CONTROLS) break;
    }
    return controls;
  }
  function fillsViewport(element) {
    const { width, height } = boxOf(element);
    return width > innerWidth * 0.95 && height > innerHeight * 0.95;
  }
  var dialogAround = (target) => closest(target, isDialog) ?? closest(
    target,
    (at) => styleOf(at).position === "fixed" && !fillsViewport(at) && openerOf(at, document.body)
  ) ?? closest(target, (at) => styleOf(at).position === "fixed" && openerOf(at, document.body));
  var takesClicks = (at) => isControl(at) || looksClickable(at) || ROWS.has(roleOf(at)) || at.localName === "label";
  function blankSpotOnPage(target, overlay) {
    const shares = [0.5, 0.98, 0.02, 0.75, 0.25];
    for (const down of shares) {
      for (const across of shares) {
        const point = [innerWidth * across, innerHeight * down];
        const hit = elementAt(...point);
        if (!hit || closest(hit, takesClicks)) continue;
        const isBackdrop2 = fillsViewport(hit) && floats2(hit) && !shownText(hit, 20);
        if (contains(hit, target) || isBackdrop2 || contains(hit, overlay) && fillsViewport(hit))
          return { element: describe(hit), point };
      }
    }
    return null;
  }
  var ownsPopup = (dialog) => selectAll("[role=combobox][aria-expanded=true]").some((list) => ownPopups(list).includes(dialog));
  function blankSpotIn(dialog, target, overlay) {
    const isPanel = (at) => contains(dialog, at) && !fillsViewport(at) && styleOf(at).backgroundColor !== "rgba(0, 0, 0, 0)";
    const panel = [...lineage(target)].slice(1).findLast(isPanel);
    if (!panel) return null;
    const { left, top: top2, right, bottom } = boxOf(panel);
    const [across, down] = [
      [left + 8, (left + right) / 2, right - 8],
      [top2 + 8, (top2 + bottom) / 2, bottom - 8]
    ];
    for (const point of down.flatMap((y) => across.map((x) => [x, y]))) {
      const hit = elementAt(...point);
      if (!hit || contains(overlay, hit)) continue;
      const isBlank = contains(panel, hit) ? ![...lineage(hit)].some((at) => at !== panel && contains(panel, at) && takesClicks(at)) : fillsViewport(hit) && !contains(dialog, hit);
      if (isBlank) return { element: describe(hit), point };
    }
    return null;
  }
  function overlayOf(target, hit) {
    let root = floatingRoot(hit, target);
    const frameIn = (element) => element.localName === "iframe" ? element : someBelow(element, (at) => at.localName === "iframe" && isShown(at));
    if (!root || !(shownText(root, 20) || frameIn(root))) root = companionOf(root, target) ?? root;
    if (!root) return null;
    const core = isAnnounced(root) ? root : someBelow(root, (at) => isDialog(at) && isShown(at)) ?? root;
    const frame = frameIn(core);
    const opener = openerOf(core, target);
    const isModal = [...lineage(hit)].some((at) => !contains(at, target) && fillsViewport(at)) || core.matches(":modal, [aria-modal=true]");
    let kind = kindOf(core);
    if (kind === "layer" && someBelow(core, (at) => roleOf(at) === "alert" && shownText(at, 20)))
      kind = "alert";
    if (kind !== "alert" && opener?.kind === "text" && !isModal && !wasUsed(core)) kind = "menu";
    const isOfList = closest(core, isKnownPopup) || someBelow(core, isKnownPopup);
    const isQuestion = isDialog(core) && (isModal || !ownsPopup(core));
    if (kind !== "alert" && isOfList && !isQuestion) kind = "menu";
    const controls = controlsIn(root);
    const isNotice = kind === "layer" && !isModal && controls.length < 2 && !someBelow(core, isField);
    const dialog = dialogAround(target);
    const isStepsDialog = (at) => !contains(root, at) && !contains(at, core) && isShown(at) && (wasUsed(at) || openerOf(at, target));
    const overDialog = !!dialog || selectAll(DIALOGS).some(isStepsDialog);
    const blankSpot = () => dialog ? blankSpotIn(dialog, target, core) : overDialog ? null : blankSpotOnPage(target, core);
    return {
      handle: handleOf(core),
      kind,
      text: shownText(core, 400),
      label: labelOf(core),
      box: plainBox(boxOf(core)),
      controls,
      openedByStep: !!opener && (opener.isLast || !isNotice),
      usedByStep: wasUsed(core),
      overDialog,
      blankSpot: kind === "menu" ? blankSpot() : null,
      frame: frame && handleOf(frame)
    };
  }

  // js/src/observer/actionability.ts
  var MOVES = /transform|translate|scale|rotate|left|top|right|bottom|margin|height|width|inset/i;
  var nextFrame = () => new Promise((resolve2) => {
    requestAnimationFrame(resolve2);
    setTimeout(resolve2, 100);
  });
  function isAnimated(element, properties = MOVES) {
    const moves = ({ effect, playState }) => playState === "running" && Number.isFinite(effect.getComputedTiming().endTime) && effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => properties.test(name)));
    return [...lineage(element)].some((at) => at.getAnimations().some(moves));
  }
  async function holdsStill(element) {
    const place = () => JSON.stringify(boxOf(element));
    const before = place();
    await nextFrame();
    const between = place();
    await nextFrame();
    return before === between && between === place();
  }
  function missingOption(list, wanted) {
    const options = nativeOptions(list, wanted);
    if (options.length > 1 && new Set(options.map((option) => option.value)).size > 1) {
      return `has ${options.length} options "${wanted}"`;
    }
    if (options.length) return options[0].matches(":disabled") ? `has "${wanted}" disabled` : null;
    const labels = [...(list.list ?? list).options].map((option) => option.label || option.value).filter(Boolean);
    const alike = labels.filter((label) => label.toLowerCase().includes(wanted.toLowerCase()));
    return `has no option "${wanted}" (it has: ${(alike.length ? alike : labels).slice(0, 8).join(", ")})`;
  }
  var scrollTo = (element, block) => element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  function clearPoint(element, use) {
    let point = pointOn(element, use);
    for (const clickable of point ? [] : clickablesOf(element)) {
      for (const block of ["center", "end", "start", "center"]) {
        scrollTo(clickable, block);
        point = pointOn(element, use);
        if (point) return point;
      }
    }
    return point;
  }
  function blockerOf(element, [x, y]) {
    const hit = elementAt(x, y);
    if (hit && !contains(hit, element) && isAnimated(hit, /./)) {
      return { blockedBy: "is behind something that is still moving" };
    }
    const overlay = hit && !contains(element, hit) && overlayOf(element, hit);
    return overlay ? { overlay } : { blockedBy: "does not take clicks" };
  }
  async function checkActionability(element, { use, option, steady, at, inPlace, drag }) {
    if (at) return { point: [at.x, at.y] };
    const acts3 = use !== "read";
    if (acts3 && drag !== "to" && isDisabled(element)) return { blockedBy: "is disabled" };
    if (use === "upload" && isFileInput(element) && !clickablesOf(element).length)
      return { point: [0, 0] };
    const lacking = option !== null && isNativeList(element) && missingOption(element, option);
    if (lacking) return { blockedBy: lacking };
    let point = inPlace ? pointOn(element, use) : clearPoint(element, use);
    if (acts3 && isAnimated(element)) return { blockedBy: "is still moving" };
    if (point && steady) {
      if (!await holdsStill(element)) return { blockedBy: "is still moving" };
      point = pointOn(element, use);
    }
    if (drag) point = drag === "from" && gripSpot(element) || point || anySpot(element);
    if (point) return { point };
    const [spot] = spotsOn(element);
    if (use === "type" && !clickablesOf(element).length)
      return { blockedBy: "is hidden, so what it holds could not be checked" };
    if (!spot) return { blockedBy: "cannot be scrolled into view" };
    const hit = elementAt(...spot);
    if (!acts3 || hit && isFilledBy(element, hit)) return { point: spot };
    if (use === "select" && !isNativeList(element) && !isEditable(element) && isListOpen(element))
      return { point: spot };
    if (hit && contains(element, hit)) return { blockedBy: "is filled by other controls" };
    return blockerOf(element, spot);
  }
  function checkThroughFrame(frame, [x, y]) {
    const place = () => {
      const { left, top: top2, scale } = viewportOf(frame);
      return [left + x * scale, top2 + y * scale];
    };
    for (const block of [null, "center", "end", "start", "center"]) {
      if (block) scrollTo(frame, block);
      if (block === "center" && frame.offsetHeight > innerHeight)
        scrollBy(0, place()[1] - innerHeight / 2);
      if (elementAt(...place()) === frame) return { point: place() };
    }
    return blockerOf(frame, place());
  }
  function viewportOf(frame) {
    const box = frame.getBoundingClientRect();
    const scale = box.width / frame.offsetWidth || 1;
    const { paddingLeft, paddingTop } = getComputedStyle(frame);
    return {
      left: box.left + (frame.clientLeft + Number.parseFloat(paddingLeft)) * scale,
      top: box.top + (frame.clientTop + Number.parseFloat(paddingTop)) * scale,
      scale
    };
  }

  // js/src/observer/editors.ts
  var copies = /* @__PURE__ */ new WeakMap();
  var withoutSpace = (text) => text.replace(/[\s\p{Cf}]/gu, "");
  var drawnIn = (field) => (editorAround(field) ?? field).textContent;
  function listenForKeys() {
    const onKey2 = (event) => {
      const copied = copies.get(event.composedPath()[0]);
      if (copied && !event.key.startsWith("Arrow")) copied.gotKey = true;
    };
    addEventListener("keydown", onKey2, true);
  }
  listenForKeys();
  onReopen(listenForKeys);
  function isCodeEditor(field, text) {
    if (editorAround(field) || field.editContext) return true;
    if (!field.isContentEditable) return false;
    return isMonospace(field) || field.spellcheck === false && /[([{<"'`]/.test(text);
  }
  function sendClipboardEvent(field, type, text) {
    const clipboardData = new DataTransfer();
    if (text) clipboardData.setData("text/plain", text);
    const how = { clipboardData, bubbles: true, cancelable: true, composed: true };
    ask("hear");
    const isTaken = !field.dispatchEvent(new ClipboardEvent(type, how));
    return isTaken ? clipboardData.getData("text/plain") : null;
  }
  var hasFocus = (field) => !!field && contains(field, focusedElement());
  async function pasteInto(field, text) {
    await nextFrame();
    return hasFocus(field) && sendClipboardEvent(field, "paste", text) === null;
  }
  async function copyFrom(field) {
    await nextFrame();
    if (!hasFocus(field)) return null;
    const text = (sendClipboardEvent(field, "copy") ?? field.value)?.replace(/\r\n/g, "\n");
    if (text === void 0) return null;
    const drawn = withoutSpace(drawnIn(field));
    const all = text.split("\n").map(withoutSpace).filter(Boolean);
    const lines = all.filter((line) => drawn.includes(line));
    copies.set(field, { text, drawn, lines, isWhole: lines.length === all.length });
    return text;
  }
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
  var MOST_LEVELS8 = 4;
  var MOST_NODES4 = 500;
  var typed = /* @__PURE__ */ new WeakMap();
  var rememberTyped = (field, text) => typed.set(field, text);
  function linesAround(field) {
    const isOtherField = (at) => at !== field && isEditable(at) && isShown(at);
    const outer = [...lineage(field)].slice(1, 1 + MOST_LEVELS8);
    const box = outer.findLast((at) => !someBelow(at, isOtherField));
    const lines = /* @__PURE__ */ new Set();
    let left = MOST_NODES4;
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
    const search3 = use === "select" && widget === "other" && searchFieldOf(element);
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
      ...use === "click" && { enabled: !isDisabled(element), focused: hasFocus2(element) },
      chosen: widget === "file" ? [...element.files].map((file) => file.name) : isChoice2 ? choicesOf(element) : [],
      widget,
      listIsOpen: use === "select" && isListOpen(element),
      selfChanging: changesByItself(element) || redrawnBeforeInput(element),
      searchField: search3 ? handleOf(search3) : null
    };
  }
  function hasFocus2(element) {
    const focused = (window === top || document.hasFocus()) && focusedElement();
    const isWhole = isField(element) || isSplitField(element) || isList(element);
    return !!focused && (focused === element || isWhole && contains(element, focused));
  }
  var describeFor = (element, { use, attribute }) => ({
    ...describe(element, use),
    ...attribute && { attributes: [[attribute, element.getAttribute(attribute)]] }
  });
  function labelOf(element) {
    const id = element.getAttribute("id");
    return element.localName + (id ? `#${id}` : element.classList[0] ? `.${element.classList[0]}` : "");
  }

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
    const words3 = wordsOf2(token);
    const icon = words3.findIndex((word) => /icons?$/.test(word));
    if (icon >= 0) {
      const rest = words3.slice(icon + 1);
      return rest.every((word) => STYLE.test(word)) ? words3.slice(0, icon) : rest;
    }
    if (/^i-\w+[-:]/.test(token)) return words3.slice(2);
    const isSet = /^(?!no|un|is|up|on|go)..$/.test(words3[0]) || classes.includes(words3[0]);
    return isSet && words3.length > 1 ? words3.slice(1) : null;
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
    ].map((words3) => words3.filter((word) => !STYLE.test(word)).join(" ")).filter((name) => name.length > 2);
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
    const pictures = [...SHAPES.flatMap(wordsForShape), ...MEANINGS.flatMap(([, words4]) => words4)];
    if (pictures.includes(name)) return () => true;
    const words3 = name.split(" ");
    return (icon) => {
      const markup = (icon.outerHTML + (shadowOf(icon)?.innerHTML ?? "")).toLowerCase();
      return words3.every((word) => markup.includes(word));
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
    const names2 = [...given, ...drawn.filter((name) => !isLabelled || name !== "close")];
    const meant = MEANINGS.filter(([picture]) => names2.some((one) => picture.test(one))).flatMap(([, words3]) => words3).filter((word) => !isLabelled || /more|add|search|settings/.test(word));
    return [.../* @__PURE__ */ new Set([...meant, ...names2])];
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
  function plainHeadingOver(words3, cell, cells) {
    const heading = [...lineage(words3)].findLast(
      (at) => !contains(at, cell) && sharesColumn2(at, cell)
    );
    if (!heading || closest(words3, (at) => roleOf(at) === "link" || isField(at))) return null;
    const line = [...parentOf(heading).children].filter(
      (at) => Math.abs(boxAt(at).top - boxAt(heading).top) < boxAt(heading).height
    );
    const linesUp2 = cells.every((one) => line.some((at) => sharesColumn2(at, one)));
    if (cells.length < 2 || !linesUp2) return null;
    const isOver = (at) => boxAt(at).bottom <= boxAt(heading).top + 2 && boxAt(at).height && sharesColumn2(at, heading);
    const grid = closest(heading, (at) => contains(at, cell));
    const titleOf2 = (at) => styleOf(parentOf(firstText(at) ?? at.firstChild ?? at));
    const looksOther = (one) => {
      const over = line.find((at) => sharesColumn2(at, one));
      return LOOKS2.some((look) => titleOf2(over)[look] !== titleOf2(one)[look]);
    };
    const worded = line.filter(firstText);
    const isAlike = worded.every((at) => LOOKS2.every((to) => titleOf2(at)[to] === titleOf2(words3)[to]));
    const isHead = isAlike && cells.some(looksOther) && !closest(words3, isButton);
    return isHead && !someBelow(grid, isOver) ? heading : null;
  }
  var isButton = (element) => roleOf(element) === "button";
  function headingOver(words3, cell, cells) {
    const heading = closest(words3, (at) => at.matches(HEADINGS));
    if (!heading) return plainHeadingOver(words3, cell, cells);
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
  function cellsUnder(words3, parts) {
    const lines = Map.groupBy(parts, (part) => Math.round(boxAt(part).top + boxAt(part).height / 2));
    return [...lines.values()].flatMap((line) => {
      const cells = cellsOf(line).filter((cell) => isShown(cell) && !closest(cell, isHeadRow));
      return words3.flatMap((word) => {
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
    const words3 = wrapper && wrapper !== toggle && firstText(wrapper);
    return !!words3 && (fieldBeside(words3) === toggle || wrapper.matches(CELLS));
  }

  // js/src/observer/headedFields.ts
  var MOST_LEVELS9 = 4;
  var isNameless = (field) => (!namesOf(field).length || !!editorAround(field)) && /^$|[.!?]$/.test(captionOf(field));
  function sectionOf(title) {
    if (closest(title, headingLevel)) return regionOf(title);
    if (closest(title, isControl)) return [];
    const box = [...lineage(title)].slice(1, MOST_LEVELS9).find((at) => someBelow(at, isEditable));
    return box && opens(box, title) ? [box] : [];
  }
  function fieldUnderHeading(title) {
    const nodes2 = sectionOf(title).flatMap((part) => [
      part,
      ...descendants(part, (at) => !isEditable(at))
    ]);
    const [field, ...more] = nodes2.filter(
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
    const fits2 = matches ? regexTest(matches) : (name) => hasPart(name, contains2);
    const sources = contains2 ? [...textNodesFor(contains2), ...attributedFor(contains2)] : [...allTextNodes(), ...attributed()];
    const found2 = /* @__PURE__ */ new Map();
    for (const source of sources.filter(options.within ?? (() => true))) {
      const names2 = new Set(
        (source instanceof Text ? namesAt(source) : namesOf(source)).map(squeeze)
      );
      for (const name of [...names2].filter((name2) => name2 && fits2(name2))) {
        const named = elementsNamed(name, { ...options, source });
        for (const [element, match] of named)
          if (!found2.has(element)) found2.set(element, { ...match, likeness: NORMALISED, name });
        if (named.size) break;
      }
    }
    return found2;
  }

  // js/src/observer/sliders.ts
  var LONGEST_MOVE_MS = 300;
  var isBareSlider = (element) => roleOf(element) === "slider" && !isEditable(element) && !!element.ariaValueNow;
  function prepareSlider(slider, text) {
    if (!/^-?\d+(?:\.\d+)?$/.test(text)) return { problem: "a slider takes a plain number" };
    const { ariaValueMin: least, ariaValueMax: most } = slider;
    if (least && Number(text) < Number(least) || most && Number(text) > Number(most))
      return { problem: `the slider goes from ${least ?? 0} to ${most ?? 100}` };
    slider.focus({ preventScroll: true });
    const hasFocus3 = contains(slider, focusedElement());
    return hasFocus3 ? { keys: "arrows" } : { problem: "the slider did not take the focus" };
  }
  async function sliderValue(slider, before) {
    const read3 = () => Number(slider?.ariaValueNow);
    await waitWhile(() => read3() === before, LONGEST_MOVE_MS);
    return Number.isFinite(read3()) ? read3() : before ?? 0;
  }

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
    const fits2 = WORKED_BY[use];
    const wraps = use === "toggle" && !element.ariaChecked && element.matches("[role=checkbox]");
    const box = wraps && element.querySelector("input[type=checkbox]");
    if (box && clickablesOf(box).length) return box;
    if (!fits2 || fits2(element) || use === "type" && isSegmented(element)) return element;
    if (element.control && fits2(element.control)) return element.control;
    if (SECTIONS.has(roleOf(element)) && roleOf(element) !== "group") return element;
    const holding = (test) => [...descendants(element)].filter(
      (node) => node instanceof Element && !!(test(node) && (clickablesOf(node).length || use === "upload"))
    );
    const fields = holding(fits2);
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
  var isByName = ({ names: names2, contains: contains2, matches }) => !!(names2?.length || contains2 || matches);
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
      const isLeaf2 = isWords || isControl(element) && !isList(element);
      const region = isTitle || byName && (text || isLeaf2) ? regionOf(element) : [element];
      for (const part of region) anchorOf.set(part, isByName(target) ? element : null);
    }
    const key = JSON.stringify(target);
    if (anchorOf.size) rememberRows(key, anchorOf);
    else for (const row of rememberedRows(key)) anchorOf.set(row, null);
    return anchorOf;
  }
  var testOf = (regions) => (node) => !!closest(node, (element) => regions.has(element));
  var regionTest = (target) => testOf(regionsNamed(target));
  function isOfNestedItem({ element, caption, name: own }, anchor, names2 = []) {
    const title = anchor && isControl(element) && nestedTitleOf(element, anchor);
    if (!title || caption && contains(caption, title)) return false;
    return !(own ? [own] : names2).some((name) => likeness(name, lineAround(title).text));
  }
  function gapBetween(a, b) {
    const apart = (low, high) => Math.max(0, a[low] - b[high], b[low] - a[high]);
    const centres = Math.hypot(
      a.left + a.right - b.left - b.right,
      a.top + a.bottom - b.top - b.bottom
    );
    return Math.hypot(apart("left", "right"), apart("top", "bottom")) + centres / 50;
  }
  function closestTo(words3, allMatches, names2) {
    const named = elementsNamed(words3, { captions: false, as: "anchor" });
    const isWithin = ([, { text }]) => {
      const line = lineAround(text).text;
      return !line.split(words3).slice(1).some((rest) => /^ ?[([]\d/.test(rest));
    };
    const anchors = named.size ? [...named] : [...elementsSaying(words3)].filter(isWithin);
    const picked = /* @__PURE__ */ new Set();
    for (const [element, { text }] of anchors) {
      const matches = allMatches.filter((match) => !isOfNestedItem(match, element, names2));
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
  function byIcon({ names: names2 = [], role }, use, regions) {
    if (!(/click|toggle|select|upload/.test(use) || role && use !== "region")) return [];
    const within2 = regions ? testOf(regions) : () => true;
    const icons = names2.flatMap((name) => controlsByIcon(name, within2));
    const labelled = regions || icons.length ? names2.flatMap((name) => controlsByFirstWord(name, within2)) : [];
    return [...icons, ...labelled].filter((control) => SUITS[use](control) !== UNSUITED && (!role || hasRole(control, role))).map((control) => asMatch(control, namesOf(control)[0]));
  }
  function looserMatches(target, use, inside) {
    const { names: names2, near, nth } = target;
    const beside = near && regionsNamed({ names: [near], inside: target.inside });
    const regions = beside || inside;
    const own = (matches) => {
      const distinct = [...new Map(matches.map((match) => [match.element, match])).values()];
      return regions && !nth ? withoutNested(distinct, regions, names2) : distinct;
    };
    let icons = own(byIcon(target, use, regions));
    const isInItem2 = (element) => closest(element, (at) => ROWS.has(roleOf(at)));
    if (near && beside && icons.length !== 1 && ![...beside.keys()].some(isInItem2)) {
      const rivals = icons.length ? icons : byIcon(target, use, inside);
      icons = closestTo(near, rivals).filter(({ element }) => !isInItem2(element));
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
  function withoutNested(matches, regions, names2) {
    const anchorOf = ({ element }) => regions.get(closest(element, (at) => regions.has(at)));
    return matches.filter((match) => !isOfNestedItem(match, anchorOf(match), names2));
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
    const { names: names2, css, testId, role, inside, near, onlyField } = target;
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
      matches = withoutNested(matches, regions, names2);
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
    if (near) matches = closestTo(near, matches, names2);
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
  function queryForFrame(query, frame) {
    const { inside, at, ...rest } = query.target;
    if (at) return elementAt(at.x, at.y) === frame ? query : null;
    const isCaptioned = () => query.use === "type" && isByName(rest) && elementsCalled(rest, { frames: true, parts: "field" }).has(frame);
    const inRegion = inside && regionTest(inside)(frame);
    if ((inRegion || !inside) && isCaptioned()) return { ...query, target: { onlyField: true } };
    return inRegion ? { ...query, target: { ...rest, onlyField: true } } : query;
  }
  var shownFrames = () => selectByMarkup("iframe, frame").filter(isShown);

  // js/src/recorder/selectorGenerator.ts
  var LONGEST_NAME = 80;
  var MOST_TARGETS = 4;
  var TEST_IDS = ["testid", "test-id", "test", "cy"].map((name) => `data-${name}`);
  var isUsable = (name) => !!name && name.length <= LONGEST_NAME;
  var tidied = (name) => name.replace(/(?:\s*[:*…])+$/, "").replace(/\s*[([]\d+\+?[)\]]$/, "").replace(/[\s:,(-]+(?:on|off)\)?$/i, "");
  function phrasesIn(element, most) {
    const phrases = /* @__PURE__ */ new Set();
    for (const node of descendants(element)) {
      if (node instanceof Text && hasLetters(node.data) && isTextShown(node))
        phrases.add(lineAround(node).text);
      if (phrases.size >= most) break;
    }
    return [...phrases];
  }
  function namesFor(element) {
    const holdsValue = isEditable(element) || element.localName === "select";
    const content = holdsValue ? [] : [shownText(element, 200), ...phrasesIn(element, 1)];
    const all = [nameOf(element), ...namesOf(element), ...content].filter(isUsable);
    const names2 = [...new Set(all.flatMap((name) => [tidied(name), name]))].filter(Boolean);
    return names2.sort((a, b) => Number(/\d/.test(a)) - Number(/\d/.test(b))).slice(0, 4);
  }
  function placesFor(element) {
    const row = closest(element, (at) => at !== element && ROWS.has(roleOf(at)));
    const places = [placeOf(element), ...row ? phrasesIn(row, 3) : []].filter(isUsable);
    const steadiestFirst = [...new Set(places)].sort(
      (a, b) => Number(/\d/.test(a)) - Number(/\d/.test(b))
    );
    return steadiestFirst.map((place) => ({ names: [tidied(place) || place] }));
  }
  function selectorsFor(element) {
    const byAttribute = (at, name) => at.hasAttribute(name) && `${at.localName}[${name}=${JSON.stringify(at.getAttribute(name))}]`;
    const byId = (at) => /^[^\d:]+$/.test(at.getAttribute("id") ?? "") && `#${CSS.escape(at.getAttribute("id"))}`;
    const path = [];
    for (const at of lineage(element)) {
      if (at.getRootNode() !== element.getRootNode()) break;
      const twins = [...at.parentNode.children].filter((other) => other.localName === at.localName);
      const position = twins.length > 1 ? `:nth-of-type(${twins.indexOf(at) + 1})` : "";
      path.unshift(byId(at) || CSS.escape(at.localName) + position);
      if (byId(at) || at === document.body) break;
    }
    const byClass = element.classList[0] && `${CSS.escape(element.localName)}.${CSS.escape(element.classList[0])}`;
    const own = [byId(element), byAttribute(element, "name"), byClass];
    return { own: own.filter(Boolean), path: path.join(" > ") };
  }
  function* candidatesFor2(element, picks2) {
    const role = roleOf(element);
    const names2 = namesFor(element);
    const named = names2.flatMap((name) => [
      { names: [name] },
      ...role ? [{ names: [name], role }] : []
    ]);
    const places = placesFor(element);
    yield* named.slice(0, 2);
    for (const inside of places) for (const target of named.slice(0, 2)) yield { ...target, inside };
    yield* named.slice(2);
    const testId = TEST_IDS.map((name) => element.getAttribute(name)).find(Boolean);
    if (testId) yield* [{ testId }, ...places.map((inside) => ({ testId, inside }))];
    if (role && isField(element)) yield* [...places.map((inside) => ({ role, inside })), { role }];
    const { own, path } = selectorsFor(element);
    if (names2.length) yield* own.map((css) => ({ names: [names2[0]], css }));
    yield* own.map((css) => ({ css }));
    for (const inside of places) yield* own.map((css) => ({ css, inside }));
    for (const target of [...named.slice(0, 2), { css: path }]) {
      yield target;
      const nth = picks2({ ...target, nth: 1 }) + 1;
      if (nth) yield { ...target, nth };
    }
  }
  function targetsFor(element, uses) {
    const isIt = ({ element: found3 }) => found3 === element || uses[0] === "click" && !roleOf(element) && !roleOf(found3) && contains(element, found3);
    const position = (target) => find({ target, use: uses[0] }, false).findIndex(isIt);
    const fits2 = (target) => uses.every((use) => {
      const matches = find({ target, use });
      return matches.length === 1 && isIt(matches[0]);
    });
    const wanted = window.length || window !== top ? MOST_TARGETS : 1;
    const found2 = [];
    for (const target of candidatesFor2(element, position)) {
      if (fits2(target) && found2.push(target) >= wanted) break;
    }
    const { x, y, width, height } = element.getBoundingClientRect();
    return found2.length ? found2 : [{ at: { x: Math.round(x + width / 2), y: Math.round(y + height / 2) } }];
  }

  // js/src/observer/maskSecrets.ts
  var CLEAR = "rgba(0, 0, 0, 0)";
  var PAINTED = { color: CLEAR, backgroundColor: "#3f3f46", textShadow: "none" };
  var MASKED = { ...PAINTED, maskImage: `linear-gradient(${CLEAR}, ${CLEAR})` };
  var SMALL_TEXT = 2e3;
  var MOST_SEARCHED = 5e4;
  var MOST_TYPED = 300;
  var SHORTEST_FORM = 4;
  var masks = /* @__PURE__ */ new Map();
  function showsThroughPaint(element) {
    if (!(element instanceof HTMLElement)) return true;
    return [null, "::first-line", "::placeholder"].some((part) => {
      if (part === "::placeholder" && !element.placeholder) return false;
      const style = getComputedStyle(element, part);
      const isOutlined = style.webkitTextStrokeWidth !== "0px" || style.textShadow !== "none";
      return style.webkitTextFillColor !== CLEAR || isOutlined || style.backgroundClip === "text";
    });
  }
  function mask(element, isSecret2) {
    if (!element) return;
    if (masks.has(element)) return masks.get(element).reasons.push(isSecret2);
    const look = element.firstElementChild ? PAINTED : { ...PAINTED, filter: "contrast(0)" };
    const animation = element.animate([look, look], { duration: 0, fill: "both" });
    if (showsThroughPaint(element))
      animation.effect.setKeyframes([MASKED, MASKED]);
    masks.set(element, { reasons: [isSecret2], animation });
    const list = element.localName === "option" && element.closest("select");
    if (list) mask(list, () => isSecret2(element));
  }
  function removeUnneededMasks() {
    for (const [element, masked2] of masks) {
      masked2.reasons = [...new Set(masked2.reasons)].filter((isSecret2) => isSecret2(element));
      if (element.isConnected && masked2.reasons.length) continue;
      masked2.animation.cancel();
      masks.delete(element);
    }
  }
  var isSmall = cachedRead((element) => {
    if (!(element?.childElementCount < 50) || element === document.body) return false;
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    let length = 0;
    while (length < SMALL_TEXT && walker.nextNode()) length += walker.currentNode.length;
    return length < SMALL_TEXT;
  });
  function lineOf(node) {
    const [inner, outer] = lineage(node);
    return [outer, inner].find(isSmall) ?? node;
  }
  var textsIn3 = (node) => node instanceof Text ? [node] : [...descendants(node)].filter((at) => at instanceof Text);
  var drawnText2 = (node) => textsIn3(node).map((text) => text.data).join("");
  function maskText(source) {
    let pattern = new RegExp(source, "i");
    let everywhere = new RegExp(source, "gi");
    const maskParts = cachedRead((line) => {
      const found2 = [...drawnText2(line).matchAll(everywhere)];
      let start = 0;
      for (const part of found2.length ? textsIn3(line) : []) {
        const end = start + part.length;
        if (found2.some(({ index: index2, 0: text }) => index2 < end && index2 + text.length > start))
          mask(parentOf(part), () => part.isConnected && pattern.test(drawnText2(line)));
        start = end;
      }
    });
    const holdsOne = (host) => shadowOf(host) && pattern.test(drawnText2(host));
    const hidesOne = (node) => node instanceof Element && knownRoots().size > 1 && [node, ...node.querySelectorAll("*")].some(holdsOne);
    const search3 = cachedRead((node) => {
      const element = node instanceof Text ? parentOf(node) : node;
      if (!(element instanceof Element) || element.matches("script, style")) return;
      const text = node.textContent;
      if (text.length > MOST_SEARCHED && node.querySelector?.("script, style") && !shadowOf(node)) {
        node.childNodes.forEach(search3);
      } else if (pattern.test(text) || hidesOne(node)) textsIn3(node).map(lineOf).forEach(maskParts);
    });
    function sweep(nodes2) {
      for (const node of nodes2) if (node.shadowRoot) adoptRoot(node.shadowRoot);
      withReadCache(() => {
        for (const node of nodes2)
          if (node.isConnected && !nodes2.has(node.parentNode)) search3(lineOf(node));
      });
    }
    onMutation((records) => {
      const nodes2 = /* @__PURE__ */ new Set();
      for (const { type, target, addedNodes } of records) {
        if (type === "characterData") nodes2.add(target);
        else if (type === "childList") for (const node of addedNodes) nodes2.add(node);
      }
      if (nodes2.size) sweep(nodes2);
    });
    const sweepShadows = () => sweep(new Set(allRoots().flatMap((root) => root.host ?? [])));
    addEventListener("DOMContentLoaded", sweepShadows);
    function sweepAll() {
      sweepShadows();
      sweep(new Set(document.children));
    }
    sweepAll();
    return (forms) => {
      const escaped = forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
      pattern = new RegExp([source, ...escaped].join("|"), "i");
      everywhere = new RegExp(pattern.source, "gi");
      sweepAll();
    };
  }
  var heldBy = (field) => (field.value ?? field.textContent).trim();
  var takesText = (element) => element?.matches("input, textarea") || element?.isContentEditable;
  var isAllSelected = ({ value, selectionStart, selectionEnd }) => !!value && selectionStart === 0 && selectionEnd === value.length;
  function maskTyped(source, starts, maskForms) {
    const anywhere = new RegExp(source, "gi");
    const given = /* @__PURE__ */ new Set();
    const forms = /* @__PURE__ */ new Map();
    let typed2 = [];
    let begun = /* @__PURE__ */ new Set();
    let lastKey = null;
    const holdsOne = (field) => (given.has(field) || begun.has(field)) && field.type !== "password" && heldBy(field) !== "";
    const fieldsFrom = (index2) => typed2.slice(index2).map(({ field }) => field);
    function note(field, text) {
      if (isAllSelected(field)) given.delete(field);
      const added2 = text.split("").map((char) => ({ field, char }));
      typed2 = [...typed2.slice(-MOST_TYPED), ...added2];
      const all = typed2.map(({ char }) => char).join("");
      for (const { index: index2, 0: found2 } of all.matchAll(anywhere)) {
        if (index2 + found2.length <= all.length - text.length) continue;
        for (const each of fieldsFrom(index2)) given.add(each);
      }
      const lengths = starts.flatMap(
        (start) => Array.from(start, (_, at) => at + 1).filter((n) => n > 2 && all.endsWith(start.slice(0, n)))
      );
      begun = new Set(lengths.length ? fieldsFrom(-Math.max(...lengths)) : []);
    }
    function onTyping(event) {
      const isKey = event.type === "keydown";
      const text = isKey ? event.key : event.data;
      const isEcho = !isKey && text === lastKey;
      lastKey = isKey ? text : null;
      if (!text || isEcho || isKey && (text.length > 1 || event.ctrlKey || event.metaKey)) return;
      const field = focusedElement();
      if (event.isTrusted && takesText(field)) note(field, text);
    }
    const listen3 = () => {
      for (const type of ["keydown", "beforeinput"]) addEventListener(type, onTyping, true);
    };
    listen3();
    onReopen(listen3);
    return () => {
      let changed3 = false;
      for (const field of [...given, ...begun].filter(holdsOne)) {
        mask(field, holdsOne);
        const form = heldBy(field);
        if (!given.has(field) || forms.get(field) === form) continue;
        if (form.match(anywhere)?.[0] === form) continue;
        if (form.replace(/[^\p{L}\p{N}]/gu, "").length < SHORTEST_FORM) continue;
        forms.set(field, form);
        changed3 = true;
      }
      if (changed3) maskForms([...forms.values()]);
    };
  }
  function maskFields(source, starts) {
    const pattern = new RegExp(source, "i");
    const isBeingTyped = (value) => value.length > 2 && starts.some((start) => start.startsWith(value));
    const readings2 = /* @__PURE__ */ new WeakMap();
    function isSecret2(field) {
      const { type, value, placeholder } = field;
      if (type === "password" || type === "hidden") return false;
      const last = readings2.get(field);
      if (last?.value === value && last.placeholder === placeholder) return last.holds;
      const holds2 = pattern.test(value) || isBeingTyped(value) || pattern.test(placeholder);
      readings2.set(field, { value, placeholder, holds: holds2 });
      return holds2;
    }
    let fields = null;
    let roots = 0;
    onMutation((records) => {
      if (records.some((record) => record.type === "childList")) fields = null;
    });
    return () => {
      if (!fields || roots !== knownRoots().size) {
        fields = [...knownRoots()].flatMap((root) => [
          ...root.deref()?.querySelectorAll("input, textarea") ?? []
        ]);
        roots = knownRoots().size;
      }
      for (const field of fields) if (isSecret2(field)) mask(field, isSecret2);
    };
  }
  var everySecret = null;
  var refreshMasks = () => {
  };
  function maskedElements() {
    refreshMasks();
    return new Set(masks.keys());
  }
  var isMasked = (element) => masks.has(element);
  var isInMasked = (node) => masks.size > 0 && !!closest(node, isMasked);
  var withoutSecrets = (text) => everySecret ? text.replace(everySecret, "•••") : text;
  function maskSecrets(source, starts) {
    const checkTyped = maskTyped(source, starts, maskText(source));
    const checkFields = maskFields(source, starts);
    everySecret = new RegExp(source, "gi");
    refreshMasks = () => {
      checkFields();
      checkTyped();
      removeUnneededMasks();
    };
    const eachFrame = () => {
      requestAnimationFrame(eachFrame);
      refreshMasks();
    };
    eachFrame();
  }

  // js/src/snapshots/format.ts
  var DOCUMENT_ID = 0;
  var SAMPLE_EVENT = "surefoot:sampled";

  // js/src/snapshots/pixels.ts
  var WIDEST = 960;
  var POLL_MS = 250;
  var MOST_CREDIT_MS = 60;
  var images = /* @__PURE__ */ new WeakMap();
  var canvases = /* @__PURE__ */ new WeakMap();
  var [copiedAt, credit] = [-POLL_MS, MOST_CREDIT_MS];
  function copyOf(source, width, height) {
    const canvas = document.createElement("canvas");
    const scale = Math.min(1, WIDEST / Math.max(width, height));
    [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    try {
      canvas.getContext("2d").drawImage(source, 0, 0, canvas.width, canvas.height);
      return canvas.toDataURL();
    } catch {
      return void 0;
    }
  }
  function imageCopy(image) {
    const { currentSrc: url2, naturalWidth, naturalHeight } = image;
    if (images.get(image)?.url !== url2)
      images.set(image, { url: url2, copy: copyOf(image, naturalWidth, naturalHeight) });
    return images.get(image).copy;
  }
  var canvasCopy = (canvas) => canvases.get(canvas);
  function copyCanvases(nodes2, hasChanged2) {
    const began = performance.now();
    const earned = Math.min(MOST_CREDIT_MS, credit + (began - copiedAt) / 10);
    if (earned <= 0 || !hasChanged2 && began - copiedAt < POLL_MS) return;
    for (const node of nodes2) {
      if (!(node instanceof HTMLCanvasElement && node.clientWidth)) continue;
      canvases.set(node, copyOf(node, node.width, node.height));
      if (performance.now() - began > earned) break;
    }
    copiedAt = performance.now();
    credit = earned - (copiedAt - began);
  }

  // js/src/snapshots/nodeState.ts
  var HTML = "http://www.w3.org/1999/xhtml";
  var LONGEST_DATA = 100;
  var UNDRAWN = /^(on|srcset$|srcdoc$|ping$|nonce$|integrity$|(form)?action$)/;
  var CREDENTIAL = /token|secret|passw|[cx]srf|session|api-?key|auth/;
  var KEPT_WHEN_MASKED = /^(class|style|id|type|role|name|for|aria-label(ledby)?|contenteditable)$/;
  var PAINTED2 = /* @__PURE__ */ new Set(["canvas", "video", "embed", "object"]);
  var LIVE = new Set(
    "input textarea select img link style dialog iframe frame".split(" ").concat([...PAINTED2])
  );
  var isLate = document.readyState !== "loading" && location.protocol !== "about:";
  var passwords = /* @__PURE__ */ new WeakSet();
  var blanked = (text) => text.replace(/\S/g, "•");
  var textOf = (node) => isInMasked(node) ? blanked(node.data) : withoutSecrets(node.data);
  function attributesOf(element) {
    const kept = {};
    const tag = element.localName;
    const masked2 = isMasked(element) || passwords.has(element);
    for (const name of element.getAttributeNames()) {
      let value = element.getAttribute(name);
      if (UNDRAWN.test(name) || masked2 && name !== "placeholder" && !KEPT_WHEN_MASKED.test(name))
        continue;
      if (name === "src" || name === "value" && tag === "input") continue;
      if (name === "href" && tag === "a") value = value.replace(/\?.*/s, "");
      if (name.startsWith("data-") && (value.length > LONGEST_DATA || CREDENTIAL.test(name)))
        value = "";
      kept[name] = withoutSecrets(value);
    }
    return kept;
  }
  function imageOf(image) {
    const url2 = image.currentSrc;
    const hasNoResponse = url2.startsWith("blob:") || isLate && !url2.startsWith("data:");
    return hasNoResponse && image.naturalWidth && imageCopy(image) || withoutSecrets(url2);
  }
  function addFieldState(field, state) {
    if (field.type === "password") passwords.add(field);
    if (field.checked) state.checked = true;
    if (field.indeterminate) state.indeterminate = true;
    if (field.type === "file") state.value = withoutSecrets(field.files?.[0]?.name ?? "");
    else if (field.type !== "hidden" && field.value) {
      const isSecret2 = state.masked || passwords.has(field);
      state.value = isSecret2 ? "•".repeat(field.value.length) : withoutSecrets(field.value);
    }
  }
  function stateOf(element, hasScrolled) {
    const state = {};
    const tag = element.localName;
    if (element.namespaceURI !== HTML) state.namespace = element.namespaceURI ?? "";
    if (isMasked(element)) state.masked = true;
    if (hasScrolled && (element.scrollLeft || element.scrollTop))
      state.scroll = [element.scrollLeft, element.scrollTop];
    if (tag === "dialog" && element.matches(":modal")) state.layer = "modal";
    if (element.hasAttribute("popover") && element.matches(":popover-open")) state.layer = "popover";
    if (state.namespace !== void 0) return state;
    if (tag === "input" || tag === "textarea") addFieldState(element, state);
    else if (element instanceof HTMLSelectElement)
      state.selected = Array.from(element.selectedOptions, (option) => option.index);
    else if (element instanceof HTMLImageElement) {
      state.url = imageOf(element);
      if (element.naturalWidth) state.size = [element.naturalWidth, element.naturalHeight];
    } else if (tag === "iframe" || tag === "frame") state.frame = handleOf(element);
    else if (PAINTED2.has(tag)) state.size = [element.clientWidth, element.clientHeight];
    if (tag === "canvas") state.url = canvasCopy(element);
    return state;
  }
  var darkScheme = matchMedia("(prefers-color-scheme: dark)");
  function documentState(idOf2, hit) {
    const focused = focusedElement();
    const hovered3 = hit instanceof Element && hit.matches(":hover") ? hit : null;
    return {
      url: withoutSecrets(document.baseURI.replace(/[?#].*/s, "")),
      size: [innerWidth, innerHeight],
      scroll: [scrollX, scrollY],
      scrollbar: innerWidth - (visualViewport?.width ?? innerWidth),
      quirks: document.compatMode === "BackCompat",
      dark: darkScheme.matches,
      colorScheme: document.head?.querySelector("meta[name=color-scheme]")?.content,
      hovered: idOf2(hovered3),
      focused: focused === document.body || !document.hasFocus() ? void 0 : idOf2(focused),
      focusVisible: focused?.matches(":focus-visible"),
      targeted: location.hash ? idOf2(document.querySelector(":target")) : void 0
    };
  }
  var ruleCounts = /* @__PURE__ */ new WeakMap();
  function rulesOf(sheet) {
    try {
      return sheet.cssRules;
    } catch {
      return null;
    }
  }
  var sheetVersion = (sheet) => `${rulesOf(sheet)?.length} ${sheet.disabled}`;
  function isAsWritten(text, rules) {
    const copy = new CSSStyleSheet();
    copy.replaceSync(text);
    let imports = 0;
    while (rules[imports] instanceof CSSImportRule) imports++;
    return copy.cssRules.length + imports === rules.length;
  }
  function sheetState(sheet) {
    const [rules, disabled] = [rulesOf(sheet), sheet.disabled || void 0];
    const url2 = sheet.href ? withoutSecrets(sheet.href) : void 0;
    if (!ruleCounts.has(sheet)) ruleCounts.set(sheet, rules?.length ?? 0);
    if (!rules || url2 && !isLate && ruleCounts.get(sheet) === rules.length)
      return { url: url2, disabled };
    const written = sheet.ownerNode?.textContent;
    const css = written && isAsWritten(written, rules) ? written : Array.from(rules, (rule) => rule.cssText).join("\n");
    return { url: url2, disabled, css: withoutSecrets(css) };
  }

  // js/src/snapshots/record.ts
  var MOST_ELEMENTS = 8e3;
  var MOST_SAMPLED = 100;
  var LEAST_PAINTED_AREA = 48 * 48;
  var LEFT_OUT = /* @__PURE__ */ new Set(["script", "noscript", "template", "meta", "base", "source"]);
  var isOn = false;
  var ids = /* @__PURE__ */ new WeakMap();
  var lastId = DOCUMENT_ID;
  var nodes = {};
  var coverage = null;
  var hovered = null;
  var masked = /* @__PURE__ */ new Set();
  var hasNewRoot = false;
  var changed = /* @__PURE__ */ new Set();
  var live = /* @__PURE__ */ new Map();
  var scrolled = /* @__PURE__ */ new WeakSet();
  var idOf = (part) => part ? ids.get(part) : void 0;
  function sheetsOf(node) {
    if (node instanceof Document || node instanceof ShadowRoot) return [...node.adoptedStyleSheets];
    const { sheet } = node;
    return sheet instanceof CSSStyleSheet ? [sheet] : [];
  }
  function liveState(node) {
    if (node instanceof Element) return stateOf(node, scrolled.has(node));
    return node === document ? documentState(idOf, hovered) : {};
  }
  var versionOf = (node, state) => JSON.stringify(state) + sheetsOf(node).map((sheet) => `${idOf(sheet)} ${sheetVersion(sheet)}`);
  var sheetVersions = /* @__PURE__ */ new WeakMap();
  function childIds(node, tag) {
    const children = [];
    const add = (part) => children.push(ids.get(part) ?? store(part));
    const shadow = node instanceof Element && shadowOf(node);
    if (shadow) add(shadow);
    const hasOwnContent = tag === "style" || tag === "textarea" || PAINTED2.has(tag);
    for (let child = hasOwnContent ? null : node.firstChild; child; child = child.nextSibling) {
      if (child instanceof Element || child instanceof Text) add(child);
    }
    for (const sheet of tag === "style" || tag === "link" || tag[0] === "#" ? sheetsOf(node) : []) {
      if (sheetVersions.get(sheet) !== sheetVersion(sheet)) store(sheet);
      add(sheet);
    }
    return children;
  }
  function describe2(part) {
    if (part instanceof Text) return textOf(part);
    if (part instanceof CSSStyleSheet) {
      sheetVersions.set(part, sheetVersion(part));
      return ["#sheet", {}, [], sheetState(part)];
    }
    if (part instanceof ShadowRoot) {
      adoptRoot(part);
      listenIn(part);
    }
    const isElement2 = part instanceof Element;
    const tag = isElement2 ? part.localName : part === document ? "#document" : "#shadow";
    if (LEFT_OUT.has(tag)) return ["template", {}, []];
    const children = childIds(part, tag);
    if (isLate && isElement2 && (part.scrollTop || part.scrollLeft)) scrolled.add(part);
    const state = liveState(part);
    if (!isElement2 || LIVE.has(tag) || scrolled.has(part) || part.hasAttribute("popover"))
      live.set(part, versionOf(part, state));
    const attributes = isElement2 && tag !== "link" ? attributesOf(part) : {};
    if (tag === "link") attributes.media = part.media;
    for (const _ in state) return [tag, attributes, children, state];
    return [tag, attributes, children];
  }
  function store(part) {
    const id = ids.get(part) ?? (part === document ? DOCUMENT_ID : ++lastId);
    ids.set(part, id);
    changed.delete(part);
    nodes[id] = describe2(part);
    return id;
  }
  function forget(node) {
    if (!ids.delete(node)) return;
    live.delete(node);
    const shadow = node instanceof Element && shadowOf(node);
    if (shadow) forget(shadow);
    for (let child = node.firstChild; child; child = child.nextSibling) forget(child);
  }
  function noteMutations(records) {
    for (const { target, addedNodes, removedNodes } of coverage === "none" ? [] : records) {
      const known2 = ids.has(target) ? target : target.parentNode;
      if (known2 && ids.has(known2)) changed.add(known2);
      addedNodes.forEach(forget);
      removedNodes.forEach(forget);
    }
  }
  function noteScrolled(node) {
    if (!(node instanceof Element) || node === document.scrollingElement) return;
    if (!scrolled.has(node)) changed.add(node);
    scrolled.add(node);
  }
  var onScroll = (event) => noteScrolled(event.target);
  var listenIn = (root) => root.addEventListener("scroll", onScroll, true);
  function noteMasks() {
    const now = maskedElements();
    for (const element of [...masked, ...now]) {
      if (masked.has(element) === now.has(element) || !element.parentNode) continue;
      forget(element);
      changed.add(element.parentNode);
    }
    masked = now;
  }
  function storeChanges(target) {
    flushMutations();
    noteMasks();
    for (const above of target ? lineage(target) : [])
      if (above.scrollTop || above.scrollLeft) noteScrolled(above);
    for (const ref of hasNewRoot ? knownRoots() : []) {
      const root = ref.deref();
      if (root instanceof ShadowRoot && !ids.has(root)) changed.add(root.host);
    }
    hasNewRoot = false;
    if (!ids.has(document)) store(document);
    const storeChanged = () => {
      for (const node of changed) if (ids.has(node) && node.isConnected) store(node);
      changed.clear();
    };
    storeChanged();
    copyCanvases(live.keys(), Object.keys(nodes).length > 0);
    for (const [node, version] of live) {
      if (!node.isConnected) live.delete(node);
      else if (versionOf(node, liveState(node)) !== version) changed.add(node);
    }
    storeChanged();
  }
  var isPainted = (node) => node instanceof HTMLElement && PAINTED2.has(node.localName) && node.clientWidth * node.clientHeight >= LEAST_PAINTED_AREA;
  function read(target) {
    try {
      if (!document.getElementsByTagName("*")[MOST_ELEMENTS]) {
        storeChanges(target);
        return [...live.keys()].some(isPainted) ? "partial" : "whole";
      }
    } catch {
    }
    [ids, nodes] = [/* @__PURE__ */ new WeakMap(), {}];
    live.clear();
    changed.clear();
    return "none";
  }
  function takeSnapshot(target, sampledAt) {
    if (!isOn) return;
    const before = coverage;
    coverage = read(target);
    if (coverage === before && !sampledAt && !Object.keys(nodes).length) return;
    const isTop = window === top;
    const snapshot = { document: documentId, isTop, nodes, coverage, sampledAt };
    nodes = {};
    globalThis.surefootReport?.(JSON.stringify({ snapshot }));
  }
  function recordSnapshots() {
    if (isOn) return;
    isOn = true;
    onMutation(noteMutations);
    onNewRoot(() => {
      hasNewRoot = true;
    });
    const onHover = (event) => {
      hovered = event.composedPath()[0];
    };
    const listen3 = () => {
      listenIn(window);
      addEventListener("mouseover", onHover, true);
    };
    listen3();
    onReopen(listen3);
    let sampled = 0;
    performance.addEventListener(SAMPLE_EVENT, ({ detail }) => {
      if (typeof detail === "number" && sampled++ < MOST_SAMPLED) takeSnapshot(void 0, detail);
    });
  }

  // js/src/observer/editing.ts
  var PICKED = /^(?:date|time|datetime-local|month|week|color|range)$/;
  var DATE_OR_TIME = /^\d{1,4}([-/.:])\d\d?(?:\1\d|(?<=:\d\d))/;
  var FORMATTED_AMOUNT = /^(?:\p{Sc} ?\d|\d{1,3}[,.]\d{3})[\d,.]*$/u;
  var LONGEST_FOCUS_MS = 80;
  var EXAMPLES = {
    date: "2026-01-31",
    time: "17:30",
    "datetime-local": "2026-01-31T17:30",
    month: "2026-01",
    week: "2026-W05"
  };
  function wrongForm({ type }, text) {
    const trial = Object.assign(document.createElement("input"), { type, value: text });
    return text && !trial.value && `a ${type} field takes the form ${EXAMPLES[type]}`;
  }
  function valueFormatOf(field) {
    if (isBareSlider(field)) return { inputType: "range" };
    if (field.localName !== "input") return {};
    const language = closest(field, (at) => at.lang)?.lang ?? "en";
    return { inputType: field.type, decimalMark: decimalMarkOf(language) };
  }
  var decimalMarks = /* @__PURE__ */ new Map([["en", "."]]);
  function decimalMarkOf(language) {
    if (!decimalMarks.has(language)) {
      try {
        decimalMarks.set(language, 1.5.toLocaleString(language, { numberingSystem: "latn" })[1]);
      } catch {
        return ".";
      }
    }
    return decimalMarks.get(language);
  }
  function announceChange(element, onSet) {
    onSet();
    element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    element.dispatchEvent(new Event("change", { bubbles: true }));
  }
  function keysFor(field, text) {
    const { keys, hearsInput } = listenersOn(field);
    if (keys === "none") return "none";
    if (field.type === "password") return hearsInput || keys === "far" ? "last" : "all";
    const needsKeys = field.localName === "input" ? /[\d,;]/ : /\d/;
    return hearsInput && field.matches("input, textarea") && !needsKeys.test(text) ? "last" : "all";
  }
  function insteadOf(usual, field, text) {
    const refusedKey = usual === "last" && !!field.value && text.startsWith(field.value);
    return usual === "all" || refusedKey ? "none" : "all";
  }
  async function selectContent(field) {
    const select = () => field.select ? field.select() : getSelection().selectAllChildren(field);
    const isFocusing = () => Number(ask("focusing")) > 0;
    select();
    if (!isFocusing()) return;
    await waitWhile(isFocusing, LONGEST_FOCUS_MS);
    if (contains(field, focusedElement())) select();
  }
  async function focusSegment(group, index2) {
    const part = group && segmentsIn(group)[index2]?.element;
    if (!part) return false;
    part.focus({ preventScroll: true });
    if (part.localName === "input") await selectContent(part);
    return contains(part, focusedElement());
  }
  async function takesPaste(field, text) {
    const before = field.value;
    if (field.localName !== "input" || !(DATE_OR_TIME.test(text) || FORMATTED_AMOUNT.test(text)))
      return false;
    if (sendClipboardEvent(field, "paste", text) === null) return false;
    await waitWhile(() => field.value === before, LONGEST_FOCUS_MS);
    return field.value !== before;
  }
  var fieldFor = (element, inParts) => inParts && segmentedAround(element) || element;
  async function prepareText(field, { text = "", otherWay, inParts }, onSet) {
    if (inParts) return { keys: "parts" };
    if (isBareSlider(field)) return prepareSlider(field, text);
    if (isSplitField(field)) {
      const prepared = await prepareText(field.querySelector("input:not([type=hidden])"), { text });
      return prepared.keys ? { keys: otherWay ? "none" : "all" } : prepared;
    }
    if (isSegmented(field)) {
      const units = segmentsIn(field).map(({ unit }) => unit);
      return { problem: `the text does not fit the field's parts (${units.join(", ")})` };
    }
    field.focus({ preventScroll: true });
    if (field.readOnly) return { locked: true };
    if (PICKED.test(field.type ?? "")) {
      const problem = wrongForm(field, text);
      if (problem) return { problem };
      ask("hear");
      field.value = text;
      announceChange(field, onSet);
      return { done: true };
    }
    if (!contains(field, focusedElement())) return { problem: "the field did not take the focus" };
    if (isCodeEditor(field, text)) return { keys: "paste" };
    await selectContent(field);
    if (/^\+\d{1,3} ?$/.test(field.value ?? "") && /^[\d(]/.test(text) && field.selectionEnd)
      field.selectionStart = field.selectionEnd;
    rememberTyped(field, text);
    if (!otherWay && await takesPaste(field, text)) return { done: true };
    const usual = keysFor(field, text);
    return { keys: otherWay ? insteadOf(usual, field, text) : usual };
  }
  function chooseOption(list, wanted, onSet) {
    const [option] = nativeOptions(list, wanted);
    if (!option) return { problem: `the list has no option "${wanted}"` };
    list.focus({ preventScroll: true });
    ask("hear");
    if (list.list) list.value = option.value;
    else option.selected = true;
    announceChange(list, onSet);
    return { done: true };
  }

  // js/src/observer/errorTexts.ts
  var MOST_NODES5 = 5e3;
  var MOST_NEW_LINES = 2;
  function isRed(colour) {
    const [red, green, blue, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
    const isClear = alpha < 0.5 || !colour.startsWith("rgb");
    return !isClear && red > 1.6 * Math.max(green, blue, 50) && green < blue + 50;
  }
  function explanations() {
    return selectAll("[aria-invalid=true]").flatMap((field) => [
      ...field.ariaErrorMessageElements ?? field.ariaDescribedByElements ?? []
    ]);
  }
  function validationMessages() {
    return selectAll(":user-invalid").filter((field) => isShown(field)).map((field) => {
      const { validationMessage } = field;
      return [namesOf(field)[0], validationMessage].filter(Boolean).join(": ");
    });
  }
  function errorTexts({ orNew }) {
    const explaining = new Set(explanations());
    const [brought, marked, red, plain] = [0, 1, 2, 3].map(() => /* @__PURE__ */ new Set());
    for (const node of allTextNodes().slice(0, MOST_NODES5)) {
      const holder = parentOf(node);
      if (!holder || !hasLetters(node.data) || !isTextShown(node)) continue;
      if (closest(node, (at) => isControl(at) || isEditable(at))) continue;
      const isMarked = closest(node, (at) => explaining.has(at) || at.matches("[role^=alert]"));
      const { color, backgroundColor } = styleOf(holder);
      const errors = isMarked ? marked : isRed(color) || isRed(backgroundColor) ? red : null;
      const lines = changedByAction(holder) ? errors ? brought : plain : errors;
      lines?.add(lineAround(node).text);
    }
    const answers3 = [...brought, ...validationMessages()];
    if (answers3.length) return answers3;
    return [...orNew && plain.size <= MOST_NEW_LINES ? plain : [], ...marked, ...red];
  }

  // js/src/observer/forms.ts
  var MOST_TEXTS2 = 5e3;
  var LONGEST_TEXT = 2e3;
  var ALERT = "[role=alert], [aria-live=assertive]";
  var STATUS = "[role=status], [role=log], output";
  var BUTTON = "button, [role=button], input:is([type=submit], [type=button], [type=image])";
  var MAY_BE_FIELD = "input:not([type=hidden]), select, textarea, [contenteditable], [role]";
  var textHandles = /* @__PURE__ */ new WeakMap();
  var handed2 = 0;
  var alertsSince = null;
  function textHandle(node) {
    if (!textHandles.has(node)) textHandles.set(node, `${documentId}:text${++handed2}`);
    return textHandles.get(node);
  }
  var wordsOf3 = (node) => node.data.slice(0, LONGEST_TEXT).replace(/\s+/g, " ").trim();
  onMutation((records) => {
    if (!alertsSince) return;
    for (const { type, target, addedNodes } of records) {
      for (const added2 of type === "characterData" ? [target] : addedNodes) {
        const around = (added2 instanceof Element ? added2 : added2.parentElement)?.closest(ALERT);
        const inside = added2 instanceof Element ? added2.querySelectorAll(ALERT) : [];
        for (const root of around ? [added2] : inside) {
          const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
          for (let at = root; at; at = walker.nextNode()) {
            const isShown2 = at instanceof Text && at.parentElement?.checkVisibility();
            if (isShown2 && alertsSince.size < 50) alertsSince.set(at, wordsOf3(at));
          }
        }
      }
    }
  });
  function formFinder(fields, buttons) {
    const above = (elements2) => new Set(elements2.flatMap((it) => [...lineage(it)]));
    const [withField, withButton] = [above(fields), above(buttons)];
    return (element) => element.form ?? closest(element, (at) => at.localName === "form") ?? closest(element, (at) => withField.has(at) && (withButton.has(at) || at === document.body));
  }
  function keysOf(fields) {
    const counts = /* @__PURE__ */ new Map();
    return fields.map((field) => {
      const name = field.getAttribute("name") || field.id || nameOf(field);
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return `${name}#${counts.get(name)}`;
    });
  }
  function describeField(field) {
    const text = fieldValue(field)?.trim() ?? "";
    const said = field.getAttribute("aria-invalid");
    return {
      handle: handleOf(field),
      value: JSON.stringify([text, checkedState(field), isList(field) ? choicesOf(field) : []]),
      hasText: !!text && !!isEditable(field) && field.type !== "password",
      shown: clickablesOf(field).length > 0,
      // Not the browser's own rules: a form that was saved and emptied breaks `required`.
      invalid: !!said && said !== "false" || !!field.validity?.customError
    };
  }
  function read2(handle) {
    const fields = selectAll(MAY_BE_FIELD).filter(isField);
    const buttons = selectAll(BUTTON);
    const [formOf, keys] = [formFinder(fields, buttons), keysOf(fields)];
    const lastButtons = new Map(buttons.map((button) => [formOf(button), button]));
    const [members, described] = [/* @__PURE__ */ new Map(), /* @__PURE__ */ new Map()];
    fields.forEach((field, at) => {
      const form2 = formOf(field);
      members.set(form2, [...members.get(form2) ?? [], keys[at]].slice(0, 5));
      const ids2 = ["aria-errormessage", "aria-describedby"].map((it) => field.getAttribute(it) ?? "");
      for (const id of ids2.join(" ").split(/\s+/).filter(Boolean)) {
        const note = field.getRootNode().getElementById(id);
        if (note) described.set(note, [keys[at]]);
      }
    });
    const placeOf3 = (node) => {
      if (closest(node, (at) => at.matches(ALERT))) return { place: "alert", fieldKeys: [] };
      const note = closest(node, (at) => described.has(at));
      if (note) return { place: "field", fieldKeys: described.get(note) };
      if (closest(node, (at) => isPressable(at) || isEditable(at) || at.localName === "option"))
        return { place: "control", fieldKeys: [] };
      const form2 = closest(node, (at) => members.has(at));
      const last = form2 && lastButtons.get(form2);
      const follows2 = last && last.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (!form2 || follows2 || closest(node, (at) => at.matches(STATUS)))
        return { place: "page", fieldKeys: [] };
      return { place: "field", fieldKeys: members.get(form2) };
    };
    const nodes2 = [...allTextNodes()].filter((node) => node.data.trim());
    const texts = nodes2.slice(0, MOST_TEXTS2).filter(isTextShown).map((node) => ({ text: wordsOf3(node), handle: textHandle(node), ...placeOf3(node) }));
    const asked = handle ? elementOf(handle) : null;
    if (asked) alertsSince = /* @__PURE__ */ new Map();
    for (const [node, text] of alertsSince ?? []) {
      if (text) texts.push({ text, handle: textHandle(node), place: "alert", fieldKeys: [] });
    }
    const form = asked && formOf(asked);
    return {
      document: documentId,
      fields: fields.map((field, at) => ({
        ...describeField(field),
        key: keys[at],
        inForm: !!form && (formOf(field) === form || contains(form, field))
      })),
      texts,
      complete: nodes2.length <= MOST_TEXTS2
    };
  }
  var readForms = ({ handle }) => withReadCache(() => read2(handle));

  // js/src/observer/freezeAnimations.ts
  var undo = [];
  function freezeAnimations() {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { caret-color: transparent !important }");
    for (const root of allRoots()) {
      root.adoptedStyleSheets.push(sheet);
      undo.push(() => {
        root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
      });
      for (const animation of root.getAnimations()) {
        if (animation.effect?.getComputedTiming().endTime !== Number.POSITIVE_INFINITY) continue;
        const { playbackRate, currentTime } = animation;
        Object.assign(animation, { playbackRate: 0, currentTime: 0 });
        undo.push(() => Object.assign(animation, { playbackRate, currentTime }));
      }
    }
  }
  function resumeAnimations() {
    for (const step of undo) step();
    undo = [];
  }

  // js/src/observer/hitTargetGuard.ts
  var DOWN = ["pointerdown", "mousedown"];
  var UP = ["pointerup", "mouseup"];
  var CLICKS = ["click", "dblclick", "auxclick", "contextmenu"];
  var TOUCHES = ["touchstart", "touchend"];
  var KEYS = ["keydown", "keypress", "keyup", "beforeinput"];
  var LONGEST_MS = 3e4;
  var foundTargets = /* @__PURE__ */ new WeakMap();
  var readings = /* @__PURE__ */ new WeakMap();
  var changes = 0;
  onMutation(() => changes++);
  var armed = null;
  function rememberTarget(element, query, point, isDragged = false) {
    foundTargets.set(element, { query, changes, hit: point && elementAt(...point), isDragged });
  }
  var wasPointedAt = (element) => !!foundTargets.get(element)?.query.target.at;
  var readingOf = (element) => `${checkedState(element)} ${fieldValue(element)}`;
  var rememberReading = (element) => readings.set(element, readingOf(element));
  var hasChanged = (element) => readings.has(element) && readings.get(element) !== readingOf(element);
  function inWords(element) {
    const thing = closest(element, isControl) ?? element;
    const isWholePage = thing === document.body || thing === document.documentElement;
    const name = isWholePage ? "" : nameOf(thing) || shownText(thing, 300);
    const role = roleOf(thing) || thing.localName;
    return name ? `${role} "${name.length > 80 ? `${name.slice(0, 79)}…` : name}"` : labelOf(thing);
  }
  function confirmed(element) {
    const found2 = foundTargets.get(element);
    flushMutations();
    if (!found2 || found2.changes === changes || found2.query.target.at)
      return element.isConnected ? element : null;
    const matches = find(found2.query).map((match) => match.element);
    const target = matches.includes(element) ? element : matches.length === 1 && !element.isConnected ? matches[0] : null;
    if (target) foundTargets.set(target, { ...found2, changes });
    return target;
  }
  function reportDelivery(delivery, more = {}) {
    armed.delivery = delivery;
    report({ inputResult: { action: armed.action, delivery, ...more } });
  }
  function stop(event, delivery, more) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!armed.stopping) reportDelivery(delivery, { ...more, final: true });
    if (delivery === "stopped" && armed.kind === "pointer") pressWasStopped();
    if (delivery === "pressed") targetMoved();
    armed.stopping = true;
  }
  function isOnTarget(hit) {
    const found2 = foundTargets.get(armed.element);
    return belongsTo(hit, armed.element, found2?.query.use) || hit === found2?.hit && (found2.isDragged || contains(armed.element, hit));
  }
  function onPointer(event, hit) {
    if (!armed) return;
    if (event.type === "pointerdown") {
      const target = armed.element && confirmed(armed.element);
      armed.element = target ?? armed.element;
      if (!target || !isOnTarget(hit) || cameBetween(hit, foundTargets.get(target)?.hit, target)) {
        const isReused = !target && armed.element && contains(armed.element, hit);
        return stop(event, armed.delivery ?? "stopped", {
          interceptedBy: inWords(hit) + (isReused ? ", no longer the one meant" : "")
        });
      }
      if (armed.unchanged.some(hasChanged))
        return stop(event, "stopped", { problem: "a field changed just before the click" });
      if (closest(hit, (element) => element.getRootNode().mode === "closed"))
        ask("count-all");
      return reportDelivery(armed.ends === "pointerdown" ? "reached" : "pressed");
    }
    if (armed.ends === "pointerdown") return;
    if (!isOnTarget(hit)) {
      armed.element = confirmed(armed.element) ?? armed.element;
      const isAround = contains(hit, armed.element) || !closest(hit, isControl);
      const isCaptured = contains(hit, armed.element) && armed.captured;
      if (!isOnTarget(hit) && !isCaptured)
        return stop(event, "pressed", isAround ? {} : { interceptedBy: inWords(hit) });
    }
    if (event.type === armed.ends) {
      reportDelivery("reached", { final: true });
      armed = null;
    }
  }
  function onTouch(event) {
    const tap = armed;
    if (event.type === "touchstart") tap.touchStart = event;
    else
      setTimeout(() => {
        const isTaken = event.defaultPrevented || tap.touchStart?.defaultPrevented;
        if (armed !== tap || tap.delivery !== "pressed" || !isTaken) return;
        reportDelivery("reached", { final: true });
        armed = null;
      });
  }
  function onKey(event) {
    if (!armed) return;
    const hit = focusedElement();
    if (armed.element && !armed.element.isConnected)
      armed.element = confirmed(armed.element) ?? armed.element;
    if (armed.kind === "text" && !(armed.element && contains(armed.element, hit))) {
      if (event.type !== "keyup")
        stop(event, armed.delivery ? "reached" : "stopped", { interceptedBy: inWords(hit) });
    } else if (!armed.delivery) reportDelivery("reached");
  }
  function onEvent(event) {
    if (!armed || !event.isTrusted) return;
    if (performance.now() > armed.until) return disarm();
    if (event.type === "gotpointercapture") armed.captured = true;
    const isKey = KEYS.includes(event.type);
    const isMove = event.type === "pointermove";
    if (armed.stopping && !isMove) return stop(event);
    if (isKey) return armed.kind === "text" || armed.kind === "key" ? onKey(event) : void 0;
    if (armed.kind !== (isMove ? "hover" : "pointer")) return;
    if (TOUCHES.includes(event.type)) return onTouch(event);
    if (!(isMove || event.type === "pointerdown" || CLICKS.includes(event.type))) return;
    const first = event.composedPath()[0];
    const deep = elementAt(event.clientX, event.clientY);
    const hit = deep && contains(first, deep) && !CLICKS.includes(event.type) ? deep : first;
    if (!isMove) return onPointer(event, isShadowed(first, deep) ? deep : hit);
    if (armed.element && isOnTarget(hit)) reportDelivery("reached", { final: true });
  }
  var isShadowed = (first, deep) => !!deep && deep.getRootNode() !== first.getRootNode() && contains(first, deep);
  function listenForInput() {
    for (const type of [...DOWN, ...UP, ...CLICKS, ...KEYS, "pointermove", "gotpointercapture"]) {
      addEventListener(type, onEvent, true);
    }
    for (const type of navigator.maxTouchPoints ? TOUCHES : [])
      addEventListener(type, onEvent, { capture: true, passive: false });
  }
  listenForInput();
  onReopen(listenForInput);
  function arm({ action, kind, ends, element, unchanged }) {
    armed = { action, kind, ends, element, unchanged, until: performance.now() + LONGEST_MS };
    if (kind !== "pointer" || ends === "pointerdown") ask("count-all");
  }
  function disarm() {
    armed = null;
  }
  function describeHitAt([x, y]) {
    const hit = elementAt(x, y);
    return hit && inWords(hit);
  }

  // js/src/observer/listElements.ts
  var MOST_CONTROLS2 = 500;
  var MOST_TEXTS3 = 300;
  function nearestFirst(elements2, most) {
    if (elements2.length <= most) return elements2;
    const distance = new Map(
      elements2.map((element) => [element, Math.abs(boxOf(element).top - innerHeight / 2)])
    );
    return elements2.sort((a, b) => distance.get(a) - distance.get(b)).slice(0, most);
  }
  var iconNameOf = (control) => (iconNamesFor(control)[0] ?? "").replace(/^./, (first) => first.toUpperCase());
  function listElements() {
    const isListed = (element) => isControl(element) ? element.localName !== "option" : element.localName !== "label" && looksClickable(element) && !closest(element, isControl) && shownText(element, 80).length < 80;
    const present = selectAll("body, body *, :host *").filter(
      (element) => isListed(element) && (isRendered(element) || element.labels?.length)
    );
    const controls = nearestFirst(present, MOST_CONTROLS2).filter(
      (element) => clickablesOf(element).length
    );
    const listed = controls.sort(inReadingOrder).map((element) => {
      const described = describe(element);
      return {
        element: { ...described, name: described.name || described.text || iconNameOf(element) },
        inside: placeOf(element),
        isText: false
      };
    });
    const taken = new Set(controls);
    const lines = /* @__PURE__ */ new Map();
    for (const node of allTextNodes()) {
      if (lines.size >= MOST_TEXTS3) break;
      if (!node.data.trim() || closest(node, (at) => taken.has(at.control ?? at)) || !isTextShown(node))
        continue;
      const { text, block } = lineAround(node);
      const role = roleOf(block) === "heading" ? "heading" : "text";
      lines.set(text, {
        element: { ...describe(block), role, name: text, text, checked: null },
        inside: null,
        isText: true
      });
    }
    return [...listed, ...lines.values()];
  }

  // js/src/observer/pageErrors.ts
  var channels = (colour) => (colour.match(/[\d.]+/g) ?? []).map(Number);
  function isRed2(colour) {
    const [red, green, blue, alpha = 1] = channels(colour);
    return colour.startsWith("rgb") && alpha > 0.5 && red > 110 && red > 2 * Math.max(green, blue);
  }
  var hasBackground = (element) => channels(styleOf(element).backgroundColor)[3] !== 0;
  var complaintsIn = cachedRead((root) => {
    const idsOf = (field) => (field.getAttribute("aria-errormessage") ?? field.getAttribute("aria-describedby"))?.split(" ");
    const fields = selectByMarkup("[aria-invalid=true]");
    return new Set(
      fields.flatMap((field) => {
        const all = (idsOf(field) ?? []).map((id) => root.getElementById(id)).filter(Boolean);
        return all.some((each) => isRed2(styleOf(each.firstElementChild ?? each).color)) ? [] : all;
      })
    );
  });
  function isErrorText(text) {
    const element = parentOf(text);
    const complaints = complaintsIn(text.getRootNode());
    if (closest(element, (at) => complaints.has(at))) return true;
    if (closest(element, (at) => hasRole(at, "cell"))) return false;
    const ground = closest(element, hasBackground);
    const isBanner = !!ground && ground.textContent.length < 500;
    return isRed2(styleOf(element).color) || isBanner && isRed2(styleOf(ground).backgroundColor);
  }

  // js/src/observer/listTree.ts
  var MOST_ITEMS2 = 2500;
  var MOST_OPTIONS = 1e3;
  var LONGEST_TEXT2 = 2e3;
  var LARGE_DOCUMENT = 5e3;
  var SCREENS_ABOVE = 3;
  var words2 = (list) => new Set(list.split(" "));
  var CELLS2 = words2("cell gridcell rowheader columnheader");
  var HOLDERS = words2(
    "alert alertdialog dialog grid heading listbox menu menubar navigation radiogroup row status table tablist tabpanel toolbar tree treegrid"
  );
  var NAMED_HOLDERS = words2("article complementary figure form group region search");
  var CODE = "code, pre, kbd, samp, var, tt";
  var READINGS = words2("progressbar meter");
  var ARIA_STATES = ["selected", "current", "invalid", "required", "readonly", "busy"];
  var nodeFor = (element, role, name = "", children = []) => ({ element, role, name, children });
  var isInView = ({ top: top2, bottom, left, right }) => bottom >= 0 && top2 <= innerHeight && right >= 0 && left <= innerWidth;
  var isLeaf = (node) => !node.children.length;
  var isText = (node) => node?.role === "text";
  function hintFor(element) {
    const inner = element.firstElementChild;
    const file = element.getAttribute("src") ?? element.getAttribute("href");
    const isFile = file && element.localName !== "a" && !file.startsWith("data:");
    const glyph = generatedBy(element).find(({ text }) => text && !/\p{Co}/u.test(text))?.text;
    const own = isFile ? file.split("?")[0].split(/[/#]/).at(-1) : glyph ?? (element.id || [...element.classList].slice(-2).join(" "));
    return inner && hintFor(inner) || own || "";
  }
  function statesOf(element) {
    const given = (name) => element.getAttribute(`aria-${name}`) ?? "false";
    const states = new Set(ARIA_STATES.filter((name) => !["", "false"].includes(given(name))));
    const details = element.localName === "summary" ? parentOf(element) : null;
    const expanded = details ? String(details.open) : element.getAttribute("aria-expanded");
    if (expanded) states.add(expanded === "true" ? "expanded" : "collapsed");
    if (isDisabled(element)) states.add("disabled");
    if (element.matches(":required")) states.add("required");
    if (element.matches("input:user-invalid, textarea:user-invalid, select:user-invalid"))
      states.add("invalid");
    if (element.readOnly) states.add("readonly");
    if (element.multiple) states.add("multiple");
    return [...states];
  }
  function withoutCaptions(nodes2, holderName) {
    const repeats = (node, name) => !!name && normalise(name) === normalise(node.name);
    const fieldName = (node) => node?.isControl && isField(node.element) && node.name;
    return nodes2.filter(
      (node, at) => !(/^(?:text|img|heading)$/.test(node.role) && isLeaf(node)) || !(at === 0 && nodes2.length > 1 && repeats(node, holderName) || node.role !== "heading" && [-1, 1].some((step) => repeats(node, fieldName(nodes2[at + step]))))
    );
  }
  function isRowLike(element, nodes2) {
    if (nodes2.length < 2 || nodes2.length > 12 || !nodes2.every(isLeaf) || isInline(element))
      return false;
    const isInput = (node) => isEditable(node.element) || node.role === "combobox";
    if (nodes2.some(isInput) || !nodes2.some((node) => isText(node) || node.role === "heading"))
      return false;
    return [element.previousElementSibling, element.nextElementSibling].some(
      (other) => other && signatureOf(other) === signatureOf(element) && (element.classList.length || element.localName !== "div" || !element.id)
    );
  }
  function asSentence(element, nodes2) {
    const first = nodes2.find((node) => isText(node) && hasLetters(node.name))?.text;
    const links = nodes2.filter((node) => !isText(node));
    if (!first || !links.length || !nodes2.every(isLeaf)) return null;
    if (!links.every((node) => node.role === "link" && isInline(node.element))) return null;
    const { text } = lineAround(first);
    if (!nodes2.every((node) => text.includes(node.name))) return null;
    return [{ ...nodeFor(element, "text", text.slice(0, LONGEST_TEXT2), links), text: first }];
  }
  var TreeReader = class {
    count = 0;
    hasSkipped = false;
    isLarge = document.getElementsByTagName("*").length > LARGE_DOCUMENT;
    /** Within a control, whose name has its text already, only other controls count. */
    content(parent, inControl) {
      const nodes2 = [];
      let run = [];
      let line = "";
      const endRun = () => {
        const name = squeeze(line).slice(0, LONGEST_TEXT2);
        if (run.length && (hasLetters(name) || /[^\p{P}|\s]/u.test(name) || !nodes2.length)) {
          const isOneElement = run.every((text) => parentOf(text) === parentOf(run[0]));
          const element = isOneElement ? parentOf(run[0]) : parent;
          nodes2.push({ ...nodeFor(element, "text", name), text: run[0] });
          this.count++;
        }
        [run, line] = [[], ""];
      };
      const walk = (element) => {
        for (const child of childrenOf(element)) {
          if (child instanceof Text && !inControl) {
            const isBlank = !child.data.trim();
            if (!isBlank && isTextShown(child)) run.push(child);
            if (isBlank || run.at(-1) === child) line += child.data;
          }
          if (!(child instanceof Element)) continue;
          if (this.isPartOfLine(child)) walk(child);
          else {
            const inner = this.nodesOf(child, inControl);
            if (inner.length || !isInline(child) || child.localName === "br") endRun();
            nodes2.push(...inner);
          }
        }
      };
      walk(parent);
      endRun();
      return nodes2;
    }
    isPartOfLine(element) {
      return isInline(element) && !!element.textContent.trim() && element.localName !== "label" && !roleOf(element) && !looksClickable(element);
    }
    /** Of a very long page, what is far from the view is skipped. */
    isTooFar(element) {
      if (!this.isLarge && this.count < MOST_ITEMS2) return false;
      const box = element.getBoundingClientRect();
      if (!box.height) return false;
      return this.count >= MOST_ITEMS2 ? !isInView(box) : box.bottom < -SCREENS_ABOVE * innerHeight;
    }
    nodesOf(element, inControl) {
      if (styleOf(element).display === "none" && !element.labels?.length) return [];
      if (this.isTooFar(element)) {
        const isFirst = !this.hasSkipped;
        this.hasSkipped = true;
        return isFirst ? [{ ...nodeFor(element, "group"), states: ["not read"] }] : [];
      }
      this.hasSkipped = false;
      const role = isDialog(element) && !roleOf(element) ? "dialog" : roleOf(element);
      const isHolder = HOLDERS.has(role) && element.localName !== "select";
      if (isControl(element) && !isHolder || READINGS.has(role)) return this.control(element, role);
      if (element.matches("iframe, frame"))
        return isShown(element) ? [nodeFor(element, "iframe", nameOf(element))] : [];
      if (role === "img") return inControl ? [] : this.picture(element, role);
      if (inControl) return this.content(element, true);
      const parts = withoutCaptions(this.content(element, false), givenNames(element)[0]);
      const nodes2 = element.localName !== "label" && asSentence(element, parts) || parts;
      const field = controlOf(element);
      if (field && clickablesOf(field).length) {
        const name = normalise(nameOf(field));
        return nodes2.filter((node) => !(isText(node) && name.includes(normalise(node.name))));
      }
      if (CELLS2.has(role)) return isShown(element) ? [this.cell(element, role, nodes2)] : nodes2;
      if (!nodes2.length) return this.picture(element, "img");
      return this.held(element, role, nodes2);
    }
    control(element, role) {
      if (!clickablesOf(element).length) return this.content(element, false);
      this.count++;
      const isWhole = isEditable(element) || element.localName === "select";
      const inner = isWhole ? [] : this.content(element, true);
      const name = nameOf(element);
      const node = { ...nodeFor(element, role || "button", name, inner), isControl: true };
      if (!(name || isField(element) || shownText(element, 20))) node.hint = hintFor(element);
      const refusal = isWhole && element.matches(":user-invalid") && element.matches(":focus");
      const said = refusal ? element.validationMessage : "";
      return said ? [node, { ...nodeFor(element, "text", said), states: ["error"] }] : [node];
    }
    /** Something with no text. It counts if it has a name, or was made to be clicked. */
    picture(element, role) {
      const acts3 = looksClickable(element) && !HOLDERS.has(roleOf(element));
      if (!(acts3 || element.matches("img, svg, [role=img], [title], [aria-label]"))) return [];
      const name = isShown(element) && nameOf(element);
      const isBox = !acts3 && roleOf(element) && roleOf(element) !== role;
      if (name === false || isBox || !(acts3 || name)) return [];
      this.count++;
      const node = nodeFor(element, acts3 ? "clickable" : role, name);
      return [{ ...node, hint: name ? void 0 : hintFor(element) }];
    }
    /** Each cell is one node, so that it can be counted to its column. */
    cell(element, role, nodes2) {
      const [only] = nodes2;
      if (nodes2.length === 1 && isLeaf(only)) return isText(only) ? { ...only, element, role } : only;
      if (nodes2.length) return nodeFor(element, role, "", nodes2);
      const icon = [...element.children].find(isShown);
      const name = squeeze(element.textContent) || element.ariaLabel || "";
      const hint = icon && !name ? hintFor(icon) : void 0;
      return { ...nodeFor(element, icon ? "img" : role, name), hint };
    }
    held(element, role, nodes2) {
      const name = squeeze(givenNames(element)[0] ?? "");
      const [only] = nodes2;
      const isOneText = nodes2.length === 1 && isText(only);
      if (isOneText && /^(?:heading|alert|status)$/.test(role)) return [{ ...only, element, role }];
      if (HOLDERS.has(role) || NAMED_HOLDERS.has(role) && (name || role === "article"))
        return [nodeFor(element, role, name, nodes2)];
      const isPlain = nodes2.every((node) => isText(node) && isLeaf(node) || node.role === "img");
      if (isPlain && looksClickable(element) && shownText(element, 100).length < 80) {
        const said = nodes2.map((node) => node.name).join(" ");
        return [{ ...nodeFor(element, "clickable", said), isControl: true }];
      }
      return isRowLike(element, nodes2) ? [nodeFor(element, "row", "", nodes2)] : nodes2;
    }
  };
  function elementOf2({ element, role, name, hint, isControl: acts3 }) {
    if (acts3) {
      const described = describe(element, /combobox|listbox/.test(role) ? "read" : "see");
      const text = isEditable(element) || element.localName === "select" ? "" : described.text;
      const chosen = element.localName === "select" ? [...element.selectedOptions].map((option) => option.label) : described.chosen.slice(0, described.widget === "file" ? void 0 : 1);
      return { ...described, ...valueFormatOf(element), role, name, text: hint ?? text, chosen };
    }
    return {
      handle: handleOf(element),
      role,
      name,
      box: plainBox(element.getBoundingClientRect()),
      text: hint ?? "",
      value: null,
      checked: null,
      mixed: false,
      chosen: [],
      widget: "other",
      listIsOpen: false,
      selfChanging: false
    };
  }
  function optionsIn(element) {
    const list = element.localName === "select" ? element : element.list;
    const options = [...list?.options ?? []].filter((option) => !option.hidden);
    return options.slice(0, MOST_OPTIONS).map((option) => option.label || option.value);
  }
  function hasCode({ element, name }) {
    const isIn = (code) => name.includes(squeeze(code.textContent));
    return !!element.closest(CODE) || [...element.querySelectorAll(CODE)].some(isIn);
  }
  function listTree() {
    const items = [];
    const add = (node, depth) => {
      const { element, text } = node;
      const acts3 = node.isControl || node.role === "clickable";
      const isError = text && hasWord(node.name) && isErrorText(text);
      items.push({
        element: elementOf2(node),
        depth,
        inside: acts3 ? placeOf(element) : null,
        states: node.states ?? (isError ? ["error"] : isText(node) ? [] : statesOf(element)),
        hasCode: !!node.name && hasCode(node),
        options: node.isControl ? optionsIn(element) : [],
        inView: isInView((clickablesOf(element)[0] ?? element).getBoundingClientRect())
      });
      for (const child of node.children) add(child, depth + 1);
    };
    const top2 = document.documentElement ? new TreeReader().content(document.documentElement, false) : [];
    for (const node of top2) add(node, 0);
    return items;
  }

  // js/src/observer/track.ts
  var DOWN2 = {
    near: "top",
    far: "bottom",
    scroll: "scrollTop",
    length: "scrollHeight",
    view: "clientHeight",
    overflow: "overflowY"
  };
  var ACROSS = {
    near: "left",
    far: "right",
    scroll: "scrollLeft",
    length: "scrollWidth",
    view: "clientWidth",
    overflow: "overflowX"
  };
  var PICTURES = /^(?:img|canvas|video|svg|iframe|textarea|select|object|embed)$/;
  var isRoot = (element) => element === document.scrollingElement;
  var overflows = (element, axis) => element[axis.length] > element[axis.view] + 2 && element[axis.view] > 0;
  var scrollsDown = (element) => overflows(element, DOWN2) && scrolls(styleOf(element).overflowY);
  var pathOf2 = (element) => [...lineage(element)].map((at) => at.localName).join("<");
  function trackOf(element, axis = DOWN2) {
    const set = (value) => element.scrollTo({ [axis.near]: value, behavior: "instant" });
    const home = element[axis.scroll];
    const most = () => element[axis.length] - element[axis.view];
    const style = styleOf(element);
    const isNegative = axis === DOWN2 ? style.flexDirection === "column-reverse" && /flex/.test(style.display) && !isRoot(element) : style.direction === "rtl";
    const isReversed = isNegative || home > 0 && home >= most() - 2;
    const track = {
      element,
      isDown: axis === DOWN2,
      name: `${axis.near} ${pathOf2(element)}`,
      view: () => element[axis.view],
      length: () => element[axis.length],
      position() {
        const scrolled2 = element[axis.scroll];
        return isNegative ? -scrolled2 : isReversed ? most() - scrolled2 : scrolled2;
      },
      isAtEnd: () => track.position() >= most() - 2,
      holds: (node) => isRoot(element) || !!closest(node, (at) => at === element),
      /** Also tells the page at once: a list that redraws in its handler need not wait a frame. */
      moveTo(position) {
        set(isNegative ? -position : isReversed ? most() - position : position);
        const event = new Event("scroll", { bubbles: isRoot(element) });
        (isRoot(element) ? document : element).dispatchEvent(event);
      },
      goHome: () => set(home),
      /** A function from a box on the screen, as the track stands now, to its place on the track. */
      ruler() {
        const near = isRoot(element) ? 0 : element.getBoundingClientRect()[axis.near];
        const [position, far] = [track.position(), near + track.view()];
        return (box) => {
          const start = position + (isReversed ? far - box[axis.far] : box[axis.near] - near);
          return { start, end: start + box[axis.far] - box[axis.near] };
        };
      },
      /** Texts, pictures and inner scrollers, in order. */
      drawn() {
        const [items, place] = [[], track.ruler()];
        const add = (box, text) => box.height && items.push({ ...place(box), text });
        const enter = (inner) => {
          const isSolid = PICTURES.test(inner.localName) || scrollsDown(inner);
          if (isSolid) add(inner.getBoundingClientRect(), "");
          return !isSolid && styleOf(inner).position !== "fixed";
        };
        for (const node of descendants(element, enter))
          if (node instanceof Text && node.data.trim()) add(textBox(node), node.data);
        return items.sort((a, b) => a.start - b.start);
      },
      /** The stretches with nothing drawn that are longer than `least`. `last` is what is drawn before one. */
      blanks(drawn, least) {
        const blanks = [];
        let [edge, last] = [0, null];
        for (const item of [...drawn, { start: track.length(), end: 0 }]) {
          if (item.start - edge > least) blanks.push({ start: edge, end: item.start, last });
          if (item.end > edge) [edge, last] = [item.end, item];
        }
        return blanks;
      },
      keepsRoom: (views) => track.blanks(track.drawn(), track.view() * views).length > 0
    };
    return track;
  }
  function findTracks(isKnown) {
    const root = document.scrollingElement;
    const elements2 = [...selectAll("*").filter((element) => element !== root), root].filter(Boolean);
    return [DOWN2, ACROSS].flatMap(
      (axis) => elements2.flatMap((element) => {
        if (!overflows(element, axis) || isKnown(element, axis === DOWN2)) return [];
        const overflow = isRoot(element) ? "auto" : styleOf(element)[axis.overflow];
        const moves = scrolls(overflow) || overflow === "hidden";
        if (!moves || element.matches("input, textarea, select")) return [];
        if (!isRoot(element) && !isShown(element)) return [];
        const track = trackOf(element, axis);
        return axis === DOWN2 && scrolls(overflow) || track.keepsRoom(2) ? [track] : [];
      })
    );
  }
  var trackAround = (element) => trackOf([...lineage(element)].slice(1).find(scrollsDown) ?? document.scrollingElement);

  // js/src/observer/scrollSearch.ts
  var MOST_TEXTS4 = 4e3;
  var LAZY_AFTER_MS = 800;
  var mutations = 0;
  onMutation(() => mutations++);
  var search = null;
  function scrollers({ use }) {
    const moves = (overflow) => scrolls(overflow) || use === "option" && overflow === "hidden";
    const overflows2 = (element) => element.scrollHeight > element.clientHeight + 20 && element.clientHeight > 0;
    const inner = selectAll("*").filter(
      (e) => overflows2(e) && moves(styleOf(e).overflowY) && isShown(e)
    );
    return [.../* @__PURE__ */ new Set([...inner, document.scrollingElement])].filter(
      (e) => !!e && overflows2(e)
    );
  }
  function drawnText3(scroller) {
    const origin = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
    const drawn = [];
    for (const node of descendants(scroller)) {
      if (!(node instanceof Text && node.data.trim())) continue;
      const box = textBox(node);
      if (!box.height) continue;
      const top2 = box.top - origin + scroller.scrollTop;
      if (drawn.push({ text: fold(node.data).trim(), top: top2 }) > MOST_TEXTS4) return null;
    }
    return drawn.sort((a, b) => a.top - b.top);
  }
  function isVirtual(scroller) {
    const tops = drawnText3(scroller)?.map(({ top: top2 }) => top2);
    const edges = [0, ...tops ?? [], scroller.scrollHeight];
    return !!tops && edges.some((top2, at) => top2 - edges[at - 1] > scroller.clientHeight * 1.5);
  }
  async function moveTo(scroller, position) {
    const before = mutations;
    scroller.scrollTo({ ...position, behavior: "instant" });
    (scroller === document.scrollingElement ? document : scroller).dispatchEvent(
      new Event("scroll", { bubbles: scroller === document.scrollingElement })
    );
    await Promise.resolve();
    for (let frames = 0; frames < 3; frames++) {
      flushMutations();
      if (mutations > before) break;
      await nextFrame();
    }
    for (let [frames, seen] = [0, before]; "left" in position && frames < 6; frames++) {
      if (seen === mutations) break;
      seen = mutations;
      await nextFrame();
      flushMutations();
    }
  }
  function estimate(scroller, { names: names2 = [], contains: contains2, inside, near }) {
    const shape = (text) => text.replace(/\d[\d,]*/g, "#");
    const numberIn = (text) => Number(
      text.match(/\d[\d,]*/g).at(-1).replaceAll(",", "")
    );
    const wanted = [...names2, ...inside?.names ?? [], near ?? contains2 ?? inside?.contains ?? ""].map(fold).find((name) => /\d/.test(name));
    const rows = wanted ? (drawnText3(scroller) ?? []).filter(({ text }) => shape(text) === shape(wanted)) : [];
    if (rows.length < 2) return null;
    const [first, last] = [rows[0], rows.at(-1)];
    const pitch = (last.top - first.top) / (numberIn(last.text) - numberIn(first.text));
    const top2 = first.top + (numberIn(wanted) - numberIn(first.text)) * pitch - scroller.clientHeight / 2;
    return Number.isFinite(top2) ? top2 : null;
  }
  function* stopsIn(scroller, target) {
    const home = scroller.scrollTop;
    for (let guesses = 0; guesses < 4; guesses++) {
      const top2 = estimate(scroller, target);
      if (top2 !== null) yield top2;
    }
    for (let top2 = 0; top2 < scroller.scrollHeight; ) {
      yield top2;
      const edge = scroller.scrollTop + scroller.clientHeight;
      const beyond = (drawnText3(scroller) ?? []).filter(
        (row) => row.top < edge + scroller.clientHeight
      );
      top2 = Math.max(top2 + scroller.clientHeight * 0.8, beyond.at(-1)?.top ?? 0);
    }
    yield home;
  }
  function hidesColumns(scroller) {
    if (sidewaysScrollerOf(scroller) !== scroller || !isShown(scroller)) return false;
    if (!drawnText3(scroller)?.length) return false;
    const track = trackOf(scroller, ACROSS);
    const [from, to] = [track.position(), track.position() + track.view()];
    return track.blanks(track.drawn(), 100).some(({ start, end }) => start < from || end > to + 40);
  }
  function* stopsAcross(scroller) {
    const [home, most] = [scroller.scrollLeft, scroller.scrollWidth - scroller.clientWidth];
    const ends = styleOf(scroller).direction === "rtl" ? [-most, 0] : [most, 0];
    const step = scroller.clientWidth / 2;
    let left = home;
    for (const end of [...ends, home]) {
      while (Math.abs(end - left) > 1) {
        left += Math.max(-step, Math.min(step, end - left));
        yield [scroller, { left }];
      }
    }
  }
  var hasRow = ({ target }) => target.inside || target.near;
  function gridsFor({ target: { inside, near }, use }) {
    const row = inside ?? (near && { names: [near] });
    return withReadCache(() => {
      const around = row ? [...regionsNamed(row).keys()].flatMap((part) => [
        sidewaysScrollerOf(part),
        someBelow(part, (at) => at.scrollWidth > at.clientWidth + 2 && hidesColumns(at))
      ]) : selectAll("*").filter((at) => at.scrollWidth > at.clientWidth + 2);
      return use === "option" ? [] : [...new Set(around)].filter(Boolean).filter(hidesColumns);
    });
  }
  function* stopsDown(scroller, query) {
    for (const top2 of stopsIn(scroller, query.target)) {
      yield [scroller, { top: top2 }];
      for (const grid of hasRow(query) ? gridsFor(query) : []) yield* stopsAcross(grid);
    }
  }
  function* stopsInOtherColumns(grid, query) {
    const down = trackAround(grid.firstElementChild ?? grid).element;
    const searched = [grid.scrollLeft];
    for (const stop2 of stopsAcross(grid)) {
      yield stop2;
      const isEnd = !grid.scrollLeft || Math.abs(grid.scrollLeft) + grid.clientWidth >= grid.scrollWidth - 2;
      const least = isEnd ? 2 : grid.clientWidth * 0.6;
      if (searched.some((left) => Math.abs(left - grid.scrollLeft) < least)) continue;
      searched.push(grid.scrollLeft);
      for (const own of hasRow(query) ? gridsFor(query) : []) yield* stopsAcross(own);
      if (isVirtual(down)) yield* stopsDown(down, query);
    }
  }
  function* stops(query) {
    const startedAt = performance.now();
    const scanned2 = /* @__PURE__ */ new WeakSet();
    const swept = /* @__PURE__ */ new WeakSet();
    while (true) {
      const grids = gridsFor({ ...query, target: {} }).filter((grid) => !swept.has(grid));
      for (const grid of grids.length ? gridsFor(query) : []) yield* stopsAcross(grid);
      for (const scroller of scrollers(query)) {
        if (!scanned2.has(scroller) && isVirtual(scroller)) {
          scanned2.add(scroller);
          yield* stopsDown(scroller, query);
        } else if (query.use !== "option" && performance.now() - startedAt > LAZY_AFTER_MS) {
          const atEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 2;
          const isMenuOpen = selectAll("[aria-haspopup][aria-expanded=true]").length > 0;
          if (!atEnd && !isMenuOpen && !scanned2.has(scroller))
            yield [scroller, { top: scroller.scrollHeight }];
        }
      }
      for (const grid of grids) {
        swept.add(grid);
        yield* stopsInOtherColumns(grid, query);
      }
      yield null;
    }
  }
  async function scrollToFind(query, action, milliseconds) {
    const key = JSON.stringify([query, action]);
    if (search?.key !== key) search = { key, stops: stops(query) };
    for (const end = performance.now() + milliseconds; performance.now() < end; ) {
      const stop2 = search.stops.next().value;
      if (!stop2) return;
      await moveTo(...stop2);
      if (find(query).length) {
        search = null;
        return;
      }
    }
  }

  // js/src/observer/settling.ts
  var LONGEST_OPENING_MS = 1e3;
  var MOST_CHANGED = 200;
  var changed2 = { action: 0, elements: /* @__PURE__ */ new Set() };
  onMutation((records) => {
    const { action, at } = lastInput();
    if (!action || performance.now() - at > LONGEST_OPENING_MS) return;
    if (changed2.action !== action) changed2 = { action, elements: /* @__PURE__ */ new Set() };
    for (const { type, target, addedNodes } of records)
      for (const node of type === "attributes" ? [target] : addedNodes)
        if (changed2.elements.size < MOST_CHANGED) changed2.elements.add(node);
  });
  function isOpening(layer) {
    if (!(layer instanceof Element) || !(isDialog(layer) || isBackdrop(layer))) return false;
    if (!isRendered(layer) || !openedByLastAction(layer)) return false;
    const dialog = isDialog(layer) ? layer : someBelow(layer, isDialog) ?? layer;
    const isRunning = ({ playState, effect }) => playState === "running" && Number.isFinite(effect.getComputedTiming().endTime);
    if ([...lineage(dialog)].some((at) => at.getAnimations().some(isRunning))) return true;
    return !(isDialog(dialog) && isShown(dialog)) && Number(ask("deferred")) > 0;
  }
  function awaitsPage(action, target) {
    const input2 = lastInput();
    if (!action || input2.action !== action) return false;
    const age = performance.now() - input2.at;
    if (input2.kind === "text") return Number(ask("debounced")) > 0;
    if (changed2.action !== action || age > LONGEST_OPENING_MS) return false;
    if (target && cameWithLastInput(target)) return false;
    const layers = [...changed2.elements].flatMap((at) => [at, at.firstChild, at.lastChild]);
    return layers.some((layer) => layer && !(target && contains(layer, target)) && isOpening(layer));
  }
  function showsProgress() {
    if (document.readyState !== "complete") return true;
    const marks = selectByMarkup("[aria-busy=true], [role=progressbar]:not([aria-valuenow])");
    if (marks.some(isShown)) return true;
    if (selectAll("*").some((element) => isControl(element) && isShown(element))) return false;
    return ask("scheduled") === "true" || document.getAnimations().length > 0;
  }

  // js/src/observer/pending.ts
  var answer = 0;
  performance.addEventListener("surefoot:pending", ({ detail }) => {
    answer = detail;
  });
  function askPending(question) {
    answer = 0;
    performance.dispatchEvent(new CustomEvent("surefoot:ask-pending", { detail: question }));
    return answer;
  }

  // js/src/observer/scan.ts
  var STEP = 0.9;
  var IDLE_STOPS = 12;
  var THROTTLE_MS = 300;
  var MARGIN = 2;
  var mutations2 = 0;
  onMutation((records) => {
    mutations2 += records.length;
  });
  function mutationCount() {
    flushMutations();
    return mutations2;
  }
  var pause = (milliseconds) => new Promise((resolve2) => setTimeout(resolve2, milliseconds));
  function nextTask() {
    const { port1, port2 } = new MessageChannel();
    return new Promise((resolve2) => {
      port1.onmessage = resolve2;
      port2.postMessage(0);
    });
  }
  function uniqueTexts(drawn) {
    const places = /* @__PURE__ */ new Map();
    for (const { text, start } of drawn) places.set(text, places.has(text) ? null : start);
    return new Map(
      [...places].filter(([text, start]) => text && start !== null)
    );
  }
  function scanOf(track, loadsMore) {
    const firstLength = track.length();
    let [drawn, drawnAt] = [track.drawn(), mutationCount()];
    let [stops2, uselessPauses, awaitsTimers] = [0, 0, false];
    const scan = {
      track,
      isDone: false,
      /** It takes rows out of the document once they have left the view. */
      dropsRows: false,
      /** Rows change their places as it scrolls, so a place does not tell one from another. */
      shiftsRows: false,
      /** How often it grew at its end. */
      growths: 0,
      /** All before this position has been searched. */
      reached: 0,
      /** Whether the stop is part of the pass from start to end. */
      isInOrder: false,
      visit,
      around,
      whole
    };
    function reread() {
      if (drawnAt === mutationCount()) return false;
      const earlier = drawn;
      [drawn, drawnAt] = [track.drawn(), mutations2];
      const [was, is] = [uniqueTexts(earlier), uniqueTexts(drawn)];
      const [from, to] = [track.position(), track.position() + track.view()];
      const lost = [...was].filter(([text]) => !is.has(text));
      const moved = [...was].filter(([text, start]) => Math.abs((is.get(text) ?? start) - start) > 2);
      const left = earlier.filter(({ end }) => end < from).length;
      const hasFewerBehind = drawn.filter(({ end }) => end < from).length < left - 1;
      const hasLostUnseen = lost.filter(([, start]) => start < from || start > to).length > 1;
      scan.dropsRows ||= hasFewerBehind || hasLostUnseen;
      scan.shiftsRows ||= moved.some(([, start]) => Math.abs(start - from) < track.view() / 8);
      return lost.length > 1 || [...is.keys()].filter((text) => !was.has(text)).length > 1 || earlier.length !== drawn.length || earlier.filter((item, at) => Math.abs(item.start - drawn[at].start) > 2).length > 1;
    }
    function isUnfilled() {
      const [from, view] = [track.position(), track.view()];
      const overlap = ({ start, end }) => Math.min(end, from + view) - Math.max(start, from);
      return track.blanks(drawn, view / 2).some((blank) => overlap(blank) > view / 2);
    }
    async function* awaitWork(withTimers) {
      const isAtWork = () => askPending("scrollRequests") || withTimers && askPending("scrollTimers");
      while (isAtWork()) {
        while (isAtWork()) yield await pause(4).then(() => false);
        await nextFrame();
      }
    }
    async function move(position) {
      askPending("scrolling");
      track.moveTo(position);
      await nextTask();
      let changed3 = reread();
      const isDrawn = () => changed3 && !isUnfilled() && !track.isAtEnd();
      for (let frames = 0; frames < 2 && !isDrawn(); frames++) {
        await nextFrame();
        await nextTask();
        changed3 = reread() || changed3;
      }
      askPending("scrolled");
      return changed3;
    }
    async function* repeat() {
      askPending("scrolling");
      await pause(THROTTLE_MS);
      const changed3 = await move(track.position());
      yield* awaitWork(true);
      return reread() || changed3;
    }
    async function* visit(position) {
      let changed3 = await move(position);
      yield* awaitWork(false);
      changed3 = reread() || changed3;
      const isTest = Number.isInteger(Math.log2(++stops2));
      const isDue = !scan.isInOrder || isUnfilled() || track.isAtEnd();
      if (isDue || isTest || awaitsTimers || !changed3) {
        const length = track.length();
        yield* awaitWork(true);
        const isLate2 = reread();
        awaitsTimers ||= isLate2 && changed3 && !isDue && length === track.length();
        changed3 ||= isLate2;
      }
      if (isUnfilled() && uselessPauses < (scan.dropsRows ? 3 : 1)) {
        const isLate2 = yield* repeat();
        uselessPauses = isLate2 ? 0 : uselessPauses + 1;
        changed3 ||= isLate2;
      }
      yield true;
      return changed3;
    }
    async function* advance(stride) {
      const [from, view] = [track.position(), track.view()];
      const blank = track.blanks(drawn, view).find(({ end }) => end > from + view);
      const edge = blank?.last?.start ?? 0;
      if (edge < from + view / 5) return yield* visit(from + view * STEP * stride);
      if (edge > from + view * 4) return yield* visit(Math.min(from + view * STEP * stride, edge));
      const isStillDrawn = () => drawn.some(({ text, start }) => text === blank.last.text && Math.abs(start - edge) < 40);
      let changed3 = yield* visit(Math.floor(edge));
      for (let back = 1; back < 4 && !isStillDrawn(); back++)
        changed3 = (yield* visit(edge - (edge - from) * back / 4)) || changed3;
      return changed3;
    }
    async function* around(position) {
      if (position > track.length()) return false;
      yield* visit(Math.max(0, position - MARGIN * track.view()));
      const end = position + MARGIN * track.view();
      for (let turns = 0; turns < 30 && track.position() < end && !track.isAtEnd(); turns++)
        yield* advance(1);
      return track.position() >= end;
    }
    async function* whole() {
      scan.isInOrder = true;
      let length = track.length();
      let [idle, changedAt, awaitedTimers] = [0, 0, awaitsTimers];
      yield* visit(0);
      while (loadsMore || track.position() + track.view() < firstLength - 2) {
        const from = track.position();
        const stride = from < changedAt ? 1 : 2 ** Math.max(0, idle - IDLE_STOPS);
        const changed3 = track.isAtEnd() ? yield* repeat() : yield* advance(stride);
        const hasGrown = track.length() > length + 2;
        length = track.length();
        idle = changed3 ? 0 : idle + 1;
        if (hasGrown) scan.growths++;
        if (awaitsTimers && !awaitedTimers) {
          awaitedTimers = true;
          yield* visit(0);
        } else if (changed3 && stride > 1 && !hasGrown) {
          changedAt = track.position();
          yield* visit(from);
        } else if (track.position() <= from && !hasGrown) {
          yield true;
          if (track.isAtEnd()) break;
          yield* visit(from + track.view());
          if (track.position() <= from) break;
        }
        scan.reached = track.position();
      }
      scan.isDone = true;
    }
    return scan;
  }

  // js/src/observer/survey.ts
  var MOST_DESCRIBED = 5;
  var GUESSES = 3;
  var survey = null;
  var isCounted = (query) => query?.use === "count";
  var elementsFor = (query) => find(query).map(({ element }) => element);
  var stuckAround = (element) => closest(element, (at) => /sticky|fixed/.test(styleOf(at).position));
  function placeOf2(element) {
    const track = trackAround(element);
    return { track: track.name, position: track.ruler()(boxOf(element)).start };
  }
  function bestMatchesOf(query, elements2) {
    const described = elements2.slice(0, MOST_DESCRIBED).map((each) => describeFor(each, query));
    return { count: elements2.length, elements: described, place: placeOf2(elements2.at(-1)) };
  }
  function noteRowEnds(scan, at, elements2) {
    const { track } = scan;
    const [from, place] = [track.position() || Number.NEGATIVE_INFINITY, track.ruler()];
    const boxes = elements2.filter((element) => isRowOf(scan, element)).map((element) => place(boxOf(element))).filter(({ end }) => end > from);
    const first = boxes.reduce((least, box) => Math.min(least, box.start), Number.POSITIVE_INFINITY);
    const kept = (scan.rowEnds[at] ?? []).filter((end) => end <= Math.max(from, first + 1));
    scan.rowEnds[at] = [...kept, ...boxes.map(({ end }) => end)];
  }
  function isRowOf({ track }, element) {
    if (!track.holds(element)) return false;
    const stuck = stuckAround(element);
    const isBar = stuck && stuck !== track.element && track.holds(stuck);
    if (!isBar) return true;
    const { start, end } = track.ruler()(boxOf(stuck));
    return styleOf(stuck).position === "sticky" && end - start > track.view() / 2;
  }
  var dropsRows = () => survey.scans.some((scan) => scan.dropsRows);
  function search2(scan) {
    flushMutations();
    withReadCache(() => {
      for (const [at, query] of survey.queries.entries()) {
        if (!query || survey.bestMatches[at] && !isCounted(query)) continue;
        if (query.target.nth && dropsRows()) continue;
        const elements2 = elementsFor(query);
        if (isCounted(query) && scan?.isInOrder) noteRowEnds(scan, at, elements2);
        if (elements2.length > (survey.bestMatches[at]?.count ?? 0))
          survey.bestMatches[at] = bestMatchesOf(query, elements2);
      }
    });
  }
  async function* stopsOf(scan) {
    const { track } = scan;
    for (const [at, query] of survey.queries.entries()) {
      if (!query || survey.bestMatches[at] || !track.isDown || !track.keepsRoom(2)) continue;
      for (let guesses = 0; guesses < GUESSES; guesses++) {
        const top2 = estimate(track.element, query.target);
        if (top2 !== null && top2 < track.length() - 2 * track.view()) yield* scan.visit(top2);
      }
      const place = survey.places[at];
      if (place?.track === track.name) scan.visited[at] = yield* scan.around(place.position);
    }
    yield* scan.whole();
  }
  function addScans() {
    const isKnown = (element, isDown) => survey.scans.some(({ track }) => track.element === element && track.isDown === isDown);
    for (const track of findTracks(isKnown)) {
      if (!survey.loadsMore && !track.keepsRoom(1)) continue;
      const scan = Object.assign(scanOf(track, survey.loadsMore), {
        rowEnds: [],
        visited: []
      });
      scan.stops = stopsOf(scan);
      survey.scans.push(scan);
    }
  }
  var unfinished = () => survey.scans.filter(({ isDone, track }) => !isDone && track.element.isConnected);
  function nextScan() {
    if (!unfinished().length && survey.scans.length) addScans();
    return unfinished().sort((a, b) => a.growths - b.growths)[0];
  }
  function hasPassed(at) {
    const place = survey.places[at];
    if (!place) return false;
    const scans = survey.scans.filter(({ track }) => track.name === place.track);
    const isPast = ({ isDone, visited, reached, track }) => isDone || visited[at] || reached > place.position + MARGIN * track.view();
    return scans.length ? scans.every(isPast) : place.track === "top html";
  }
  function countOf(query, at) {
    const windowed = survey.scans.filter((scan) => scan.dropsRows);
    const counted = windowed.filter((scan) => scan.rowEnds[at]?.length);
    const isNested = (scan) => counted.some((other) => other !== scan && other.track.holds(scan.track.element));
    if (counted.some((scan) => scan.shiftsRows || isNested(scan))) return null;
    const others = elementsFor(query).filter((each) => !windowed.some((scan) => isRowOf(scan, each)));
    return counted.reduce((sum, scan) => sum + scan.rowEnds[at].length, others.length);
  }
  function answerTo(query, at) {
    if (!query) return null;
    const best = survey.bestMatches[at] ?? { count: 0, elements: [] };
    const count = isCounted(query) ? countOf(query, at) : best.count;
    const isUnsure = count === null || !!query.target.nth && dropsRows();
    return {
      ...best,
      count: Math.max(count ?? 0, best.count),
      isUnsure,
      hasPassed: hasPassed(at),
      inUnfinished: unfinished().some(({ track, rowEnds }) => {
        return rowEnds[at]?.length || elementsFor(query).some(track.holds);
      })
    };
  }
  var isAllFound = () => survey.queries.every((query, at) => !query || survey.bestMatches[at] && !isCounted(query));
  function progress() {
    flushMutations();
    return {
      answers: withReadCache(() => survey.queries.map(answerTo)),
      isDone: !unfinished().length,
      hasTracks: survey.scans.length > 0,
      isGrowing: unfinished().every((scan) => scan.growths > 2)
    };
  }
  var surveyCalls = {
    /** What the document still means to do by itself. */
    pendingWork: () => ({
      timers: askPending("timers"),
      rounds: askPending("rounds"),
      busy: selectByMarkup("[aria-busy=true]").some(isShown)
    }),
    /** Search what is drawn, and scroll nothing yet. `places` are from an earlier load. */
    beginSurvey({ queries, places, loadsMore }) {
      survey = { queries, places, loadsMore, bestMatches: [], scans: [], current: null };
      search2(null);
      if (!isAllFound()) addScans();
      return progress();
    },
    async continueSurvey({ milliseconds }) {
      const end = performance.now() + milliseconds;
      let scan = survey.isMidStop ? survey.current : nextScan();
      while (scan && !isAllFound() && performance.now() < end) {
        const isInner = scan.track.element !== document.scrollingElement || window !== top;
        if (scan !== survey.current && isInner && survey.loadsMore)
          scan.track.element.scrollIntoView({ block: "nearest", behavior: "instant" });
        survey.current = scan;
        const { value: isStop, done } = await scan.stops.next();
        survey.isMidStop = !isStop && !done;
        if (survey.isMidStop) continue;
        search2(scan);
        scan = nextScan();
      }
      return progress();
    },
    /** Put every track back where it stood. */
    endSurvey() {
      for (const { track } of survey?.scans ?? []) track.goHome();
      survey = null;
    }
  };

  // js/src/observer/main.ts
  var MOST_DESCRIBED2 = 5;
  var LONGEST_PAUSE_MS = 250;
  var LONGEST_SETTLING_MS = 40;
  var lookedFor = 0;
  var inputTarget = null;
  function loadingPause({ targetOptions, isTop }) {
    if (!(isTop ? isLoading() : document.readyState === "loading")) return null;
    const pause2 = targetOptions ? LONGEST_PAUSE_MS : Math.min(10 * lookedFor, LONGEST_PAUSE_MS);
    return pause2 ? after(isTop ? "load" : "DOMContentLoaded", pause2) : null;
  }
  function answer2(query, pickNth) {
    if (!query) return { matches: [], reply: { count: 0, elements: [] } };
    let matches;
    try {
      matches = find(query, pickNth);
    } catch (error) {
      if (error.name !== "SyntaxError") throw error;
      return {
        matches: [],
        reply: { count: 0, elements: [], incompleteBecause: "its CSS selector is not valid" }
      };
    }
    const most = pickNth ? MOST_DESCRIBED2 : Math.max(MOST_DESCRIBED2, query.target.nth ?? 0);
    const isListed = matches.length > 1 && query.use !== "see" && query.use !== "count";
    const elements2 = matches.slice(0, most).map(({ element }) => {
      if (query.handle) rememberReading(element);
      return {
        ...describeFor(element, query),
        place: isListed ? placeOf(element) : null,
        changedBy: query.handle || query.use === "see" ? changedBy(element) : null,
        ...valueFormatOf(element)
      };
    });
    const { rank, isPinned: isPinned2 } = matches[0] ?? {};
    return { matches, reply: { count: matches.length, rank, isPinned: isPinned2, elements: elements2 } };
  }
  function describeFrames(frames, queries) {
    return frames.map((frame) => ({
      handle: handleOf(frame),
      ...viewportOf(frame),
      queries: queries.map((query) => query && queryForFrame(query, frame))
    }));
  }
  async function checkTarget(element, query, how) {
    const outcome = await checkActionability(element, {
      use: query.use,
      at: query.target.at,
      ...how
    });
    rememberTarget(element, query, outcome.point, !!how.drag);
    return { ...outcome, box: clickableBox(element) };
  }
  async function prefetchLook(queries) {
    if (isLoading() || startedTimer()) return null;
    const answers3 = withReadCache(() => queries.map((query) => answer2(query, true)));
    const [{ matches }] = answers3;
    if (matches.length !== 1) return null;
    const actionability = await checkTarget(matches[0].element, queries[0], {
      option: null,
      inPlace: true
    });
    return actionability.point ? { found: answers3.map(({ reply }) => reply), actionability } : null;
  }
  var calls = {
    async look({
      queries,
      targetOptions,
      prefetch,
      action,
      heard,
      isTop
    }) {
      if (heard) heardElsewhere(action);
      disarm();
      await loadingPause({ targetOptions, isTop });
      if (targetOptions && isSettling()) await waitWhile(isSettling, LONGEST_SETTLING_MS);
      const began = performance.now();
      flushMutations();
      noteLook();
      const frames = shownFrames();
      const isWholePage = isTop && frames.length === 0;
      const answersTo = (some) => withReadCache(() => some.map((query) => answer2(query, isWholePage)));
      let answers3 = answersTo(queries);
      lookedFor = performance.now() - began;
      let actionability = null;
      if (targetOptions && isWholePage && answers3[0].matches.length === 1) {
        actionability = await checkTarget(answers3[0].matches[0].element, queries[0], targetOptions);
        if (targetOptions.steady) answers3 = [answers3[0], ...answersTo(queries.slice(1))];
      }
      const mayEnd = isWholePage && answers3.every(({ matches }) => matches.length);
      const target = targetOptions && answers3[0].matches[0]?.element;
      const isTargetNew = !!target && cameWithLastInput(target);
      const isMissing = answers3.some(({ matches }) => !matches.length);
      takeSnapshot(target || void 0);
      return {
        settling: awaitsPage(action, target),
        showsProgress: !action && isTop && (isMissing || !!targetOptions && !actionability?.point) && showsProgress(),
        isTargetNew,
        prefetch: prefetch.length && mayEnd ? await prefetchLook(prefetch) : null,
        document: documentId,
        url: location.href,
        title: document.title,
        parsing: document.readyState === "loading",
        loading: isLoading(),
        seconds: lookedFor / 1e3,
        found: answers3.map(({ reply }) => reply),
        actionability,
        frames: describeFrames(frames, queries),
        effects: effectsOf(action)
      };
    },
    checkActionability({
      handle,
      query,
      ...targetOptions
    }) {
      const element = elementOf(handle);
      return element ? checkTarget(element, query, targetOptions) : { blockedBy: "was replaced" };
    },
    checkThroughFrame({ handle, point }) {
      const frame = elementOf(handle);
      return frame ? { ...checkThroughFrame(frame, point), ...viewportOf(frame) } : { blockedBy: "was replaced" };
    },
    overlayContent: () => ({
      document: documentId,
      text: document.body ? shownText(document.body, 400) : "",
      controls: document.body ? controlsIn(document.body) : []
    }),
    /** Start counting effects and guard the input. For text and options, also do the page's part. */
    async arm({
      action,
      kind,
      ends,
      handle,
      unchanged,
      text,
      otherWay,
      inParts,
      option,
      barrier
    }) {
      const isHere = handle?.startsWith(`${documentId}:`);
      const known2 = isHere ? elementOf(handle, { orRemoved: true }) : null;
      const found2 = known2 && confirmed(known2);
      const element = found2 && fieldFor(found2, inParts);
      inputTarget = element;
      beginAction(action, kind === "text" || kind === "option" ? element : null);
      noteInput({ action, kind, barrier, element: kind === "key" ? focusedElement() : element });
      if (barrier) ask(barrier);
      const fields = unchanged.map((field) => elementOf(field)).filter(Boolean);
      if (isHere && !element) return { problem: "the target changed just before the input" };
      if (fields.some(hasChanged)) return { problem: "a field changed just before the input" };
      let prepared = {};
      const onSet = () => report({ inputResult: { action, delivery: "reached", final: true } });
      if (element && kind === "text")
        prepared = await prepareText(element, { text, otherWay, inParts }, onSet);
      if (element && kind === "option") prepared = chooseOption(element, option, onSet);
      if (!prepared.problem && !prepared.locked)
        arm({ action, kind, ends, element, unchanged: fields });
      return prepared;
    },
    focusSegment: ({ index: index2 }) => focusSegment(inputTarget, index2),
    paste: ({ text }) => pasteInto(inputTarget, text),
    copy: () => copyFrom(inputTarget),
    sliderValue: ({ before }) => sliderValue(inputTarget, before),
    /** Also serves as a barrier: every report of the input has been sent when this answers. */
    disarm({ point }) {
      disarm();
      return point ? describeHitAt(point) : null;
    },
    scrollToFind: ({ query, action, milliseconds }) => scrollToFind(query, action, milliseconds),
    /** Where to let go of a drag. Null if the place was given as a point. */
    dropSpot({ handle, dragged: dragged2 }) {
      const element = elementOf(handle);
      return element && !wasPointedAt(element) ? dropSpot(element, elementOf(dragged2)) : null;
    },
    pauseDrag,
    freezeAnimations,
    resumeAnimations,
    readForms,
    listElements: () => withReadCache(listElements),
    listTree: () => withReadCache(listTree),
    suggestTargets({ handle, use }) {
      const element = elementOf(handle);
      return element ? withReadCache(() => targetsFor(element, [use])) : [];
    },
    errorTexts: (args) => withReadCache(() => errorTexts(args)),
    stillness,
    ...surveyCalls
  };
  exposeCalls(calls, { adoptRoot, elementOf, maskSecrets, recordSnapshots });

  // js/src/recorder/drops.ts
  var MOST_LEVELS10 = 4;
  var MOST_ROWS = 200;
  function rowsAround(element) {
    for (const own of [...lineage(element)].slice(0, MOST_LEVELS10)) {
      const isAlike = (at) => at !== own && at.localName === own.localName && at.classList[0] === own.classList[0];
      const others = [...parentOf(own)?.children ?? []].slice(0, MOST_ROWS).filter(isAlike);
      if (others.length && shownText(own, 20))
        return { own, others: others.map((at) => [at, at.getBoundingClientRect()]) };
    }
    return { own: element, others: [] };
  }
  var holds = (box, x, y) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  function droppedOn({ own, others }, dragged2, x, y) {
    const [row] = others.find(([at, box]) => at.isConnected && holds(box, x, y)) ?? [];
    if (row && !contains(row, dragged2) && row.getBoundingClientRect().height < innerHeight / 3)
      return row;
    const text = shownText(own, 200);
    const isDragged = (at) => contains(dragged2, at) || [...lineage(at)].some((one) => isCopy(one, own, text));
    return document.elementsFromPoint(x, y).find((at) => !isDragged(at)) ?? document.documentElement;
  }
  var isCopy = (element, own, text) => element === own || !!text && !contains(element, own) && shownText(element, 200) === text;

  // js/src/recorder/firstFields.ts
  var MOST_FIELDS = 300;
  var url = "";
  var names = /* @__PURE__ */ new Set();
  function noteFirstFields() {
    if (url === location.href) return;
    url = location.href;
    const fields = selectAll("input, textarea, select, button, [role], [contenteditable]").filter(
      (element) => isField(element) && clickablesOf(element).length
    );
    names = new Set(fields.slice(0, MOST_FIELDS).map(nameOf));
  }
  var cameWithPage = (field) => names.has(nameOf(field)) && !closest(field, isDialog);

  // js/src/observer/hovering.ts
  var REVEALING = ["display", "visibility", "opacity"];
  function fits(element, selector) {
    try {
      return element.matches(selector);
    } catch {
      return false;
    }
  }
  function revealerOf(element) {
    const sheets = allRoots().flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]);
    for (const rule of sheets.flatMap((sheet) => [...styleRules(sheet)])) {
      if (!rule.selectorText.includes(":hover")) continue;
      if (!REVEALING.some((name) => rule.style.getPropertyValue(name))) continue;
      for (const selector of rule.selectorText.split(",")) {
        const [outer, inner] = selector.split(":hover");
        const revealed = inner && closest(element, (at) => fits(at, selector));
        const hovered3 = revealed && closest(revealed, (at) => at !== revealed && fits(at, outer));
        if (hovered3 && contains(hovered3, element)) return hovered3;
      }
    }
    return null;
  }

  // js/src/recorder/hovers.ts
  var HID = /display:\s*none|visibility:\s*hidden/;
  var shownBy = /* @__PURE__ */ new WeakMap();
  var hovered2 = null;
  function notePointer(event) {
    const [over] = event.composedPath();
    hovered2 = event.buttons || over.matches?.("html, body") ? null : over;
  }
  onMutation((records) => {
    const isParsed = document.readyState !== "loading";
    const byHover = hovered2 && isParsed && Number(ask("cause")) === HOVER_CAUSE;
    for (const { addedNodes, attributeName, oldValue, target } of records) {
      const wasHidden = attributeName === "hidden" ? oldValue !== null : attributeName === "style" && HID.test(oldValue ?? "");
      for (const node of wasHidden ? [target] : addedNodes) {
        if (byHover && !contains(node, hovered2)) shownBy.set(node, hovered2);
        else shownBy.delete(node);
      }
    }
  });
  var cameByHover = (node) => closest(node, (at) => shownBy.has(at));
  function hoverFor(element) {
    const came = cameByHover(element);
    const source = came && shownBy.get(came);
    return source?.isConnected ? source : revealerOf(element);
  }

  // js/src/recorder/keys.ts
  var NO_KEY = /^(?:Control|Alt|Meta|Shift|CapsLock|Dead|Process|Unidentified|AltGraph)$/;
  var EDITING_CHORDS = /^(?:[acvxyzbiu]|Arrow\w+|Backspace|Delete|Home|End|Insert)$/i;
  var BROWSER_CHORDS = /^(?:[-+=0lnqrtw]|Tab|F\d+|Page\w+)$/i;
  var BROWSER_KEYS = /^(?:F\d+|Page\w+|Home|End| )$/;
  var isTickBox = (element) => !!element?.matches("input:is([type=checkbox], [type=radio])");
  function isShortcut({ key, altKey }, isText2) {
    const edits = isText2 && (EDITING_CHORDS.test(key) || altKey && key.length === 1);
    return !edits && !BROWSER_CHORDS.test(key);
  }
  function arrowPicks(key, focused) {
    if (!focused || isTickBox(focused)) return false;
    return isEditable(focused) ? isList(focused) && /Up|Down/.test(key) : isControl(focused);
  }
  function recordingRuleFor(event, focused) {
    const { key, ctrlKey, metaKey, altKey } = event;
    const isText2 = !!focused && isEditable(focused);
    if (NO_KEY.test(key)) return null;
    if ((ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph"))
      return isShortcut(event, isText2) ? "effect" : null;
    if (focused?.localName === "select") return null;
    if (key === "Enter") return isText2 ? "always" : "effect";
    if (key === "Escape" || key === "Tab") return "effect";
    if (key.startsWith("Arrow")) return arrowPicks(key, focused) ? "always" : null;
    return isText2 || isTickBox(focused) || BROWSER_KEYS.test(key) ? null : "effect";
  }

  // js/src/recorder/pageText.ts
  var MOST_NODES6 = 1500;
  var LONGEST_LINE = 300;
  var MESSAGES = "output, [role=alert], [role=status], [aria-live=polite], [aria-live=assertive], [class*=toast i], [class*=snackbar i], [class~=success], [class*=-success], [class~=flash]";
  var PROMINENT = `${MESSAGES}, h1, h2, h3, [role=heading], dialog, [role=dialog], [role=menu]`;
  var MOST_CHANGES_AN_INPUT = 3;
  var restless = /* @__PURE__ */ new WeakSet();
  var changes2 = /* @__PURE__ */ new WeakMap();
  function noteInput2() {
    changes2 = /* @__PURE__ */ new WeakMap();
  }
  onMutation((records) => {
    if (document.readyState === "loading") return;
    const texts = records.filter(({ type }) => type !== "attributes");
    const holders = texts.map(({ target }) => target instanceof Text ? parentOf(target) : target);
    for (const holder of new Set(holders.filter(Boolean))) {
      changes2.set(holder, (changes2.get(holder) ?? 0) + 1);
      if (changes2.get(holder) > MOST_CHANGES_AN_INPUT) restless.add(holder);
    }
  });
  function kindOf2(node) {
    const isPassing = cameByHover(node) || closest(node, (at) => roleOf(at) === "tooltip");
    if (isPassing || restless.has(parentOf(node))) return "restless";
    if (closest(node, (at) => roleOf(at) === "heading")) return "heading";
    const holder = closest(node, (at) => at.matches(MESSAGES));
    if (holder && holder.textContent.length < LONGEST_LINE && roleOf(holder) !== "button")
      return "message";
    return closest(node, (at) => isControl(at) || at.localName === "label") ? "control" : "text";
  }
  var isLayer = (element) => isDialog(element) || /^(?:menu|listbox)$/.test(roleOf(element)) && closest(element, floats);
  function nodesToRead() {
    const isWords = (node) => node instanceof Text && !!node.data.trim();
    const all = allTextNodes().filter(isWords);
    if (all.length <= MOST_NODES6) return all;
    const prominent = selectAll(PROMINENT).flatMap((element) => [...descendants(element)]);
    return prominent.filter(isWords).slice(-MOST_NODES6);
  }
  function pageText() {
    const lines = /* @__PURE__ */ new Map();
    for (const node of nodesToRead()) {
      if (!isTextShown(node) || closest(node, isEditable)) continue;
      const { text, block } = lineAround(node);
      const key = `${handleOf(block)} ${text}`;
      if (text.length <= LONGEST_LINE && !lines.has(key))
        lines.set(key, {
          text,
          kind: kindOf2(node),
          holder: handleOf(block),
          floats: !!closest(node, isLayer)
        });
    }
    return { url: location.href, isTop: window === top, lines: [...lines.values()] };
  }

  // js/src/recorder/workedElement.ts
  var workedAt = (x, y) => workedBy(elementAt(x, y) ?? document.documentElement);
  function workedBy(hit) {
    const control = closest(hit, (at) => isControl(at) || at.control);
    const clickable = closest(hit, looksClickable);
    const isInner = control && clickable && !isPressable(control) && contains(control, clickable);
    return control?.control ?? (isInner ? clickable : control) ?? clickable ?? hit;
  }

  // js/src/recorder/main.ts
  var DRAG_PIXELS = 12;
  var PAGE_TEXT_MS = 60;
  var SECRET_WORDS = /passw|passphrase|passcode|secret|token|api.?key|private.?key|one-time-code|cc-number|cc-csc|\b(?:pin|cvv|cvc|otp)\b/i;
  var isOneLine2 = (field) => field.localName === "input";
  var wasPassword = /* @__PURE__ */ new WeakSet();
  var firstValues = /* @__PURE__ */ new WeakMap();
  var filled = /* @__PURE__ */ new Set();
  var pressed = null;
  var typing = null;
  var dragged = null;
  var lastPageText = "";
  var pageTextTimer = null;
  var pageTextCost = 0;
  function reportPageText() {
    clearTimeout(pageTextTimer);
    pageTextTimer = null;
    if (document.readyState === "loading") return;
    flushMutations();
    for (const field of filled) {
      if (fieldValue(field)) continue;
      filled.delete(field);
      reportAction({ kind: "emptied", handle: handleOf(field) });
    }
    const started = performance.now();
    const now = pageText();
    pageTextCost = performance.now() - started;
    const json = JSON.stringify(now);
    if (json !== lastPageText) report({ pageText: { ...now, document: documentId } });
    lastPageText = json;
  }
  function reportPageTextSoon() {
    pageTextTimer ??= setTimeout(reportPageText, Math.max(PAGE_TEXT_MS, 5 * pageTextCost));
  }
  function identify(element, ...uses) {
    reportPageText();
    return { handle: handleOf(element), targets: targetsFor(element, uses), name: nameOf(element) };
  }
  var reportAction = (recorded) => report({ recorded });
  function isSecret(field) {
    const hints = ["autocomplete", "name", "id"].map((name) => field.getAttribute(name));
    return field.type === "password" || wasPassword.has(field) || (getComputedStyle(field).webkitTextSecurity ?? "none") !== "none" || SECRET_WORDS.test([...hints, nameOf(field)].join(" "));
  }
  function beginningOf(field, value) {
    if (!firstValues.has(field)) firstValues.set(field, value);
    const cameFilled = (other) => isEditable(other) && (firstValues.get(other) ?? other.value);
    const fields = field.form ? [...field.form.querySelectorAll("input, textarea")] : [field];
    return {
      earlier: firstValues.get(field),
      inFilledForm: fields.some(cameFilled),
      cameWithPage: cameWithPage(field)
    };
  }
  function clickOn(element) {
    const state = isCheckable(element) ? checkedState(element) : null;
    if (state !== null && !/^menuitem/.test(roleOf(element))) {
      const on = state !== true || roleOf(element) === "radio";
      return { kind: "toggle", on, ...identify(element, "toggle"), ...beginningOf(element, state) };
    }
    const isMadeForIt = isPressable(element) || !isControl(element) && looksClickable(element);
    return { kind: "click", needsEffect: !isMadeForIt, ...identify(element, "click") };
  }
  var modifiersOf = (event) => ["Control", "Alt", "Meta", "Shift"].filter((key) => event.getModifierState(key));
  function onPointerDown(event) {
    const element = workedAt(event.clientX, event.clientY);
    typing = pressed = null;
    const revealer = (isControl(element) || looksClickable(element)) && hoverFor(element);
    if (revealer)
      reportAction({ kind: "hover", ...identify(closest(revealer, isControl) ?? revealer, "click") });
    if (isTickBox(element) || isFileInput(element) || element.closest("select")) return;
    if (element.localName === "iframe" || event.button > 2) return;
    const recorded = event.button ? { kind: "click", needsEffect: true, ...identify(element, "click") } : clickOn(element);
    const [box, rows] = [element.getBoundingClientRect(), rowsAround(element)];
    pressed = { element, recorded, x: event.clientX, y: event.clientY, box, rows };
    if (isEditable(element)) beginningOf(element, fieldValue(element));
  }
  function onPointerUp(event) {
    const began = pressed;
    pressed = null;
    if (!began) return;
    const moved = Math.hypot(event.clientX - began.x, event.clientY - began.y) > DRAG_PIXELS;
    const end = workedAt(event.clientX, event.clientY);
    const { x, y } = began.element.getBoundingClientRect();
    const followed = Math.hypot(x - began.box.x, y - began.box.y) > DRAG_PIXELS;
    if (!moved || contains(began.element, end) && !followed) {
      reportAction({ ...began.recorded, button: event.button, modifiers: modifiersOf(event) });
    } else if (getSelection().isCollapsed && !isEditable(began.element)) {
      reportDrag(began, event, !followed);
    }
  }
  function reportDrag({ element, recorded, rows }, at, needsEffect) {
    const { handle, targets } = recorded;
    const end = workedBy(droppedOn(rows, element, at.clientX, at.clientY));
    reportAction({ kind: "drag", handle, targets, to: targetsFor(end, ["click"]), needsEffect });
  }
  function onClick2(event) {
    const [element] = event.composedPath();
    if (element instanceof Element && isTickBox(element)) {
      const start = beginningOf(element, !element.checked);
      reportAction({
        kind: "toggle",
        on: element.checked,
        ...identify(element, "toggle"),
        ...start
      });
    }
  }
  function beginTyping(field) {
    if (typing?.field === field) return;
    const value = fieldValue(field);
    const recorded = {
      kind: "type",
      ...identify(field, "type", "read"),
      ...beginningOf(field, value)
    };
    typing = { field, value, recorded };
  }
  function reportText() {
    const text = fieldValue(typing.field);
    if (text !== typing.value)
      reportAction({ ...typing.recorded, text, secret: isSecret(typing.field) });
    typing.value = text;
    if (text) filled.add(typing.field);
    else filled.delete(typing.field);
  }
  function onInput(event) {
    const [first] = event.composedPath();
    const field = isControl(first) ? first : focusedElement();
    if (!field) return;
    if (field.localName === "select") {
      const chosen = [...field.selectedOptions].at(-1);
      const start = beginningOf(field, "");
      if (chosen)
        reportAction({
          kind: "select",
          option: chosen.label,
          ...identify(field, "select"),
          ...start
        });
    } else if (isFileInput(field)) {
      if (field.files.length)
        reportAction({ kind: "upload", file: field.files[0].name, ...identify(field, "upload") });
    } else if (isEditable(field)) {
      if (/^insert(?:LineBreak|Paragraph)$/.test(event.inputType)) reportAction({ kind: "newline" });
      if (typing?.field !== field) {
        beginTyping(field);
        typing.value = null;
      }
      reportText();
    }
  }
  function clicksByKey(event, focused) {
    const presses = event.key === "Enter" || event.key === " " && roleOf(focused) !== "link";
    return presses && isPressable(focused) && !isTickBox(focused) && !modifiersOf(event).length;
  }
  function onKeyDown(event) {
    if (event.isComposing || !event.key) return;
    const focused = focusedElement();
    const isText2 = !!focused && isEditable(focused);
    if (focused && clicksByKey(event, focused)) {
      if (!event.repeat && !isFileInput(focused)) reportAction(clickOn(focused));
      return;
    }
    const rule = recordingRuleFor(event, focused);
    if (!rule) {
      if (isText2) beginTyping(focused);
      return;
    }
    const keys = [...modifiersOf(event), event.key === " " ? "Space" : event.key].join("+");
    reportPageText();
    const field = isText2 && event.key !== "Tab" ? identify(focused, "click") : {};
    reportAction({ kind: "press", keys, needsEffect: rule === "effect", ...field });
    if (isText2 && (isOneLine2(focused) || event.key !== "Enter")) typing = null;
  }
  var listeners = {
    pointerdown: onPointerDown,
    pointerup: onPointerUp,
    click: onClick2,
    dblclick: () => reportAction({ kind: "double" }),
    dragstart() {
      dragged = pressed;
    },
    drop(event) {
      if (dragged) reportDrag(dragged, event, false);
      dragged = pressed = null;
    },
    focusin() {
      const field = focusedElement();
      if (field?.localName === "select") beginningOf(field, fieldValue(field));
    },
    keydown: onKeyDown,
    beforeinput() {
      const field = focusedElement();
      if (field && isEditable(field)) beginTyping(field);
    },
    input: onInput,
    // Some editors take the key themselves, and the browser then sends no `input`.
    keyup() {
      if (typing?.field.isContentEditable && typing.field === focusedElement() && fieldValue(typing.field))
        reportText();
    }
  };
  function onEvent2(event) {
    if (!event.isTrusted) return;
    noteInput2();
    noteFirstFields();
    listeners[event.type](event);
  }
  function onShown() {
    lastPageText = "";
    reportPageText();
  }
  function listen2() {
    for (const type of Object.keys(listeners)) addEventListener(type, onEvent2, true);
    for (const type of ["pointerover", "pointerdown"])
      addEventListener(type, notePointer, true);
    for (const type of ["DOMContentLoaded", "pageshow", "popstate", "hashchange"])
      addEventListener(type, onShown, true);
    for (const type of ["transitionend", "animationend", "toggle"])
      addEventListener(type, reportPageTextSoon, true);
    globalThis.navigation?.addEventListener("currententrychange", reportPageTextSoon);
  }
  onMutation((records) => {
    for (const { attributeName, oldValue, target } of records)
      if (attributeName === "type" && oldValue === "password") wasPassword.add(target);
    reportPageTextSoon();
  });
  listen2();
  onReopen(listen2);
  reportPageTextSoon();
})();
