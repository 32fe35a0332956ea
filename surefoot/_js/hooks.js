// Generated from js/src by `npm run build`. Do not edit.
(() => {
  // js/src/hooks/builtins.ts
  var apply = Reflect.apply;
  var CustomEvent = window.CustomEvent;
  var FocusEvent = window.FocusEvent;
  var NativePromise = window.Promise;
  var unbound = (method) => (self, ...rest) => apply(method, self, rest);
  var dispatch = unbound(EventTarget.prototype.dispatchEvent);
  var listen = unbound(EventTarget.prototype.addEventListener);
  var weakAdd = unbound(WeakSet.prototype.add);
  var weakHas = unbound(WeakSet.prototype.has);
  var weakGet = unbound(WeakMap.prototype.get);
  var weakSet = unbound(WeakMap.prototype.set);
  var sharedTarget = performance;
  var now = sharedTarget.now.bind(sharedTarget);
  var tell = (text) => dispatch(sharedTarget, new CustomEvent("surefoot:said", { detail: text }));
  var late = document.readyState !== "loading" && location.protocol !== "about:";
  function wrap(owner, name, around) {
    if (typeof owner?.[name] === "function")
      owner[name] = new Proxy(owner[name], {
        apply: around
      });
  }
  function wrapSetter(owner, name, around) {
    const found = Reflect.getOwnPropertyDescriptor(owner, name);
    Reflect.defineProperty(owner, name, { ...found, set: new Proxy(found.set, { apply: around }) });
  }

  // js/src/hooks/attribution.ts
  var UNKNOWN = 0;
  var HOVER = -1;
  var OWN = -2;
  var CHANGED = "the page changed";
  var current = {
    action: 0,
    actedAt: Number.NEGATIVE_INFINITY,
    /** When an event of the action last came. */
    heardAt: 0,
    cause: UNKNOWN,
    everyEventCounts: false,
    /** A press that no known listener takes. Anything done while it is dispatched proves one. */
    unheardPress: null,
    /** An event with a cause of its own, and the cause of the task that goes on after it. */
    nested: null,
    told: /* @__PURE__ */ Object.create(null)
  };
  function beginAction(action) {
    current.action = action;
    current.actedAt = now();
    current.cause = UNKNOWN;
    current.everyEventCounts = false;
    current.unheardPress = current.nested = null;
    current.told = /* @__PURE__ */ Object.create(null);
  }
  var post = unbound(MessagePort.prototype.postMessage);
  var expiry = new MessageChannel();
  var expiring = 0;
  expiry.port1.onmessage = () => {
    if (--expiring) return;
    current.cause = UNKNOWN;
    current.nested = null;
  };
  function enter(cause) {
    current.cause = cause;
    current.nested = null;
    expiring++;
    post(expiry.port2, 0);
  }
  function enterDuring(event, cause) {
    const outer = currentCause();
    enter(cause);
    current.nested = { event, outer };
  }
  function captureCause() {
    const { action } = current;
    const cause = currentCause();
    return () => enter(cause === UNKNOWN && action !== current.action ? OWN : cause);
  }
  var then = unbound(Promise.prototype.then);
  function withCause(promise) {
    const resume = captureCause();
    const settled = (value) => {
      resume();
      return value;
    };
    return then(promise, settled, (error) => {
      throw settled(error);
    });
  }
  function heard() {
    current.heardAt = now();
    enter(current.action);
    if (!current.told.heard) tell("heard");
    current.told.heard = true;
  }
  function currentCause() {
    if (current.nested && !current.nested.event.eventPhase) enter(current.nested.outer);
    if (current.unheardPress?.eventPhase && !current.nested) heard();
    return current.cause;
  }
  function reacted(how, { confined = false } = {}) {
    if (current.action === 0 || currentCause() !== current.action) return;
    if (!confined && !current.told.spread) tell("spread");
    current.told.spread ||= !confined;
    if (!current.told[how]) tell(`reacted ${how}`);
    current.told[how] = true;
  }

  // js/src/hooks/barrier.ts
  var BARRIER_MS = 3e3;
  var TASK_MS = 100;
  var barriers = /* @__PURE__ */ Object.create(null);
  function raiseBarrier(lenient) {
    const ends = now() + BARRIER_MS;
    barriers[current.action] = { lenient, ends, lasts: ends };
  }
  function barrierOf(cause) {
    const barrier = barriers[cause];
    return barrier && now() < barrier.lasts ? barrier : null;
  }
  var barrierNow = () => barrierOf(currentCause());
  function extendBarrier(delay) {
    const barrier = barrierNow();
    const due = now() + delay + TASK_MS;
    if (barrier && now() < barrier.ends && due > barrier.lasts) barrier.lasts = due;
  }
  var holdBack = (what) => tell(`held ${what}`);

  // js/src/hooks/roots.ts
  var closedHosts = /* @__PURE__ */ new WeakSet();
  var createComment = unbound(Document.prototype.createComment);
  var append = unbound(Node.prototype.appendChild);
  var remove = unbound(Node.prototype.removeChild);
  wrap(Element.prototype, "attachShadow", (method, host, rest) => {
    const root = apply(method, host, rest);
    if (root.mode === "closed") weakAdd(closedHosts, host);
    const marker = createComment(document, "");
    dispatch(sharedTarget, new FocusEvent("surefoot:marker", { relatedTarget: marker }));
    append(root, marker);
    tell("root");
    remove(root, marker);
    return root;
  });

  // js/src/hooks/listeners.ts
  var PRESSES = [
    "pointerdown",
    "mousedown",
    "pointerup",
    "mouseup",
    "click",
    "dblclick",
    "auxclick",
    "contextmenu",
    "touchstart",
    "touchend"
  ];
  var KEYS = ["keydown", "keypress", "keyup"];
  var listening = /* @__PURE__ */ Object.create(null);
  for (const type of [...PRESSES, ...KEYS, "input"]) listening[type] = /* @__PURE__ */ new WeakSet();
  wrap(EventTarget.prototype, "addEventListener", (method, self, rest) => {
    const owners = typeof rest[0] === "string" && listening[rest[0]];
    if (owners) weakAdd(owners, self ?? window);
    return apply(method, self, rest);
  });
  function nearestListener(event, types) {
    const path = event.composedPath();
    for (let at = 0; at < path.length; at++) {
      for (let t = 0; t < types.length; t++) {
        if (weakHas(listening[types[t]], path[at]) || path[at][`on${types[t]}`]) return path[at];
      }
    }
    return null;
  }
  function isPartlyHidden(event) {
    const path = event.composedPath();
    for (let at = 0; at < path.length; at++) if (weakHas(closedHosts, path[at])) return true;
    return late;
  }

  // js/src/hooks/messages.ts
  var POSTED = "a message was posted";
  var otherEnds = /* @__PURE__ */ new WeakMap();
  var causes = /* @__PURE__ */ new WeakMap();
  function onOwnMessage({ currentTarget }) {
    const cause = weakGet(causes, currentTarget);
    weakSet(causes, currentTarget, 0);
    if (cause > 0) enter(cause);
  }
  function posted(receiver) {
    const cause = currentCause();
    if (cause > 0) weakSet(causes, receiver, cause);
  }
  window.MessageChannel = new Proxy(MessageChannel, {
    construct(made, given, as) {
      const channel = Reflect.construct(made, given, as);
      const { port1, port2 } = channel;
      weakSet(otherEnds, port1, port2);
      weakSet(otherEnds, port2, port1);
      listen(port1, "message", onOwnMessage);
      listen(port2, "message", onOwnMessage);
      return channel;
    }
  });
  function forgetTransferred(options) {
    const list = options?.transfer ?? options;
    for (let at = 0; typeof list === "object" && at < list?.length; at++) {
      const kept = weakGet(otherEnds, list[at]);
      if (kept) weakSet(otherEnds, kept, null);
    }
  }
  function onPost(method, self, rest) {
    reacted(POSTED);
    forgetTransferred(rest[1]);
    const otherEnd = weakGet(otherEnds, self);
    if (otherEnd) posted(otherEnd);
    else if (barrierNow()) return void holdBack("a message to a worker or channel");
    return apply(method, self, rest);
  }
  for (const name of ["Worker", "MessagePort", "BroadcastChannel", "ServiceWorker"]) {
    wrap(window[name]?.prototype, "postMessage", onPost);
  }
  wrap(window.RTCDataChannel?.prototype, "send", onPost);
  wrap(window, "postMessage", (method, self, rest) => {
    reacted(POSTED);
    if (barrierNow()) posted(window);
    return apply(method, self, rest);
  });

  // js/src/hooks/requests.ts
  var { DOMException: DOMException2, Event, Request, Response, URL, setTimeout } = window;
  var open = unbound(XMLHttpRequest.prototype.open);
  var attribute = unbound(Element.prototype.getAttribute);
  function resolved(url) {
    try {
      return new URL(url, document.baseURI);
    } catch {
      return null;
    }
  }
  function heldBy(method, url) {
    const barrier = barrierNow();
    const to = barrier && resolved(url);
    if (!to || to.protocol === "data:" || to.protocol === "blob:") return null;
    holdBack(`${`${method}`.toUpperCase()} ${to.pathname}`);
    return barrier;
  }
  function sending(method, url) {
    const cause = currentCause();
    if (cause <= 0) return null;
    const barrier = heldBy(method, url);
    const to = !barrier && resolved(url);
    if (to) tell(`sent ${cause} ${method} ${to.href}`);
    return barrier;
  }
  wrap(window, "fetch", (method, self, rest) => {
    const request = rest[0] instanceof Request ? rest[0] : { method: "GET", url: rest[0] };
    const barrier = sending(rest[1]?.method ?? request.method, request.url);
    if (!barrier) return withCause(apply(method, self, rest));
    const answer = (resolve, reject) => barrier.lenient ? resolve(Response.json({})) : reject(new TypeError("Failed to fetch"));
    return withCause(new NativePromise((resolve, reject) => setTimeout(answer, 0, resolve, reject)));
  });
  for (const name of ["json", "text"]) {
    wrap(
      Response.prototype,
      name,
      (method, self, rest) => withCause(apply(method, self, rest))
    );
  }
  var opened = /* @__PURE__ */ new WeakMap();
  wrap(XMLHttpRequest.prototype, "open", (method, self, rest) => {
    weakSet(opened, self, rest);
    return apply(method, self, rest);
  });
  wrap(XMLHttpRequest.prototype, "send", (method, self, rest) => {
    const request = weakGet(opened, self);
    const barrier = request && sending(request[0], request[1]);
    if (barrier) {
      const waits = request.length > 2 && !request[2];
      if (waits && !barrier.lenient) throw new DOMException2("Failed to load", "NetworkError");
      open(self, "GET", barrier.lenient ? "data:application/json,{}" : "blob:held-back", !waits);
    }
    listen(self, "readystatechange", captureCause(), true);
    return apply(method, self, rest);
  });
  wrap(
    Navigator.prototype,
    "sendBeacon",
    (method, self, rest) => sending("BEACON", rest[0]) ? false : apply(method, self, rest)
  );
  wrap(
    WebSocket.prototype,
    "send",
    (method, self, rest) => sending("SOCKET", self.url) ? void 0 : apply(method, self, rest)
  );
  function isFormHeld(form, button) {
    const said = (name) => (button && attribute(button, `form${name}`)) ?? attribute(form, name);
    const method = (said("method") ?? "get").toLowerCase();
    return method !== "dialog" && !!heldBy(method, said("action") ?? "");
  }
  wrap(
    HTMLFormElement.prototype,
    "submit",
    (method, self, rest) => isFormHeld(self) ? void 0 : apply(method, self, rest)
  );
  function onSubmit(event) {
    if (!barrierNow()) return;
    const stop = () => {
      if (!event.defaultPrevented && isFormHeld(event.target, event.submitter))
        event.preventDefault();
    };
    listen(event.target, "submit", stop, { once: true });
  }
  wrapSetter(HTMLImageElement.prototype, "src", (set, self, rest) => {
    if (self.isConnected || !barrierNow()) return apply(set, self, rest);
    const resume = captureCause();
    setTimeout(() => {
      resume();
      if (self.isConnected || !heldBy("GET", rest[0])) apply(set, self, rest);
      else dispatch(self, new Event("error"));
    });
  });

  // js/src/hooks/values.ts
  var edits = /* @__PURE__ */ new WeakMap();
  var stateOf = (field2) => `${field2.checked} ${field2.selectedIndex} ${field2.value}`;
  function editing(method, self, rest) {
    if (!current.action) return apply(method, self, rest);
    const field2 = self.localName === "option" ? self.closest("select") ?? self : self;
    const before = stateOf(field2);
    const answer = apply(method, self, rest);
    const isChanged = stateOf(field2) !== before;
    if (isChanged) weakSet(edits, field2, `${currentCause()} ${current.action} ${now()}`);
    reacted(CHANGED, { confined: !isChanged || !field2.isConnected || field2.matches(":focus") });
    return answer;
  }
  for (const [owner, setters, methods] of [
    [HTMLInputElement, ["value", "valueAsNumber", "checked"], ["stepUp", "stepDown", "setRangeText"]],
    [HTMLTextAreaElement, ["value"], ["setRangeText"]],
    [HTMLSelectElement, ["value", "selectedIndex"], []],
    [HTMLOptionElement, ["selected"], []]
  ]) {
    for (const name of setters) wrapSetter(owner.prototype, name, editing);
    for (const name of methods) wrap(owner.prototype, name, editing);
  }
  function onEditQuestion(event) {
    const edit = weakGet(edits, event.composedPath()[0]);
    if (edit) tell(`edit ${edit}`);
  }

  // js/src/hooks/input.ts
  var matches = unbound(Element.prototype.matches);
  var ACTS_BY_ITSELF = "a[href], area, summary, label, input, select, option, textarea, video, audio, form button, [form], [popovertarget], [commandfor], [contenteditable], [draggable=true]";
  function actsByItself(event) {
    const path = event.composedPath();
    for (let at = 0; at < path.length; at++) {
      if (path[at].nodeType === 1 && matches(path[at], ACTS_BY_ITSELF)) return true;
    }
    return false;
  }
  var hasListener = (event) => isPartlyHidden(event) || nearestListener(event, [event.type]);
  var lastPress = "";
  var closing = { action: 0, path: [] };
  function tellParents() {
    for (let frame = frameElement; frame; frame = frame.ownerDocument.defaultView.frameElement) {
      const { performance: performance2 } = frame.ownerDocument.defaultView;
      dispatch(performance2, new CustomEvent("surefoot:ask", { detail: "hear" }));
    }
  }
  function onPress(event) {
    if (!event.isTrusted) return;
    lastPress = event.type;
    if (barrierOf(current.action)) {
      closing = { action: current.action, path: event.composedPath() };
      tellParents();
    }
    if (current.everyEventCounts || actsByItself(event) || hasListener(event)) heard();
    else {
      current.unheardPress = event;
      enter(UNKNOWN);
    }
  }
  function onHover(event) {
    if (!event.isTrusted) return;
    const isScripts = current.told[CHANGED] || lastPress !== "mousedown";
    const movedByScript = current.cause === current.action && isScripts && event instanceof FocusEvent;
    if (barrierNow() && event.type !== "pointermove") onHoverBehindBarrier(event);
    else if (current.everyEventCounts) heard();
    else if (!movedByScript) enter(HOVER);
  }
  function onHoverBehindBarrier(event) {
    const [target] = event.composedPath();
    if (event.type !== "focus" && target.nodeType === 1 && matches(target, ":read-write"))
      enterDuring(event, HOVER);
  }
  function onClosed(event) {
    const isOverlay = closing.action === current.action || closing.path.includes(event.target);
    if (event.isTrusted && isOverlay && barrierOf(closing.action)) enter(closing.action);
  }
  function onChange(event) {
    const { type, localName } = event.composedPath()[0];
    const isText = localName === "textarea" || type !== "checkbox" && type !== "radio";
    if (isText && localName !== "select") onHover(event);
  }
  var lastMessages = /* @__PURE__ */ new WeakMap();
  function onMessage(event) {
    const { source } = event;
    if (!source || source === window) return onOwnMessage(event);
    const { action, actedAt } = current;
    const earlier = weakGet(lastMessages, source);
    const at = now();
    const continues = earlier && at - earlier.at < 2e3 && (earlier.isRecurring || earlier.action !== action);
    weakSet(lastMessages, source, { at, action, isRecurring: !!continues });
    if (!continues && at - actedAt < 1e3) enter(action);
  }
  function onNavigate({ userInitiated, destination }) {
    if (!current.unheardPress || userInitiated || destination.sameDocument) return;
    if (currentCause() !== HOVER && !current.told.heard) tell("unprompted");
  }
  if (window.navigation && window === top) listen(window.navigation, "navigate", onNavigate);
  function onListenersQuestion(event) {
    if (isPartlyHidden(event)) return tell("listeners near false");
    const nearest = nearestListener(event, KEYS);
    const keys = nearest ? nearest.nodeType === 1 ? "near" : "far" : "none";
    tell(`listeners ${keys} ${nearestListener(event, ["input"]) === event.composedPath()[0]}`);
  }
  function listenToInput() {
    const add = (types, listener) => {
      for (let at = 0; at < types.length; at++) listen(window, types[at], listener, true);
    };
    add(PRESSES, onPress);
    add(KEYS, onPress);
    add(["beforeinput", "dragstart", "drop"], onPress);
    add(["pointerover", "pointerout", "pointermove", "blur", "focus"], onHover);
    add(["focusout"], (event) => barrierNow() && onHover(event));
    add(["change"], onChange);
    add(["message"], onMessage);
    add(["transitionend", "animationend", "cancel", "close", "toggle"], onClosed);
    add(["hashchange", "popstate"], onClosed);
    add(["submit"], onSubmit);
    add(["surefoot:edit"], onEditQuestion);
    add(["surefoot:listeners"], onListenersQuestion);
  }
  listenToInput();

  // js/src/hooks/timers.ts
  var SHORT_MS = 1500;
  var DEBOUNCE_MS = 1e3;
  var FOCUS_MS = 50;
  var timeouts = /* @__PURE__ */ Object.create(null);
  var intervals = /* @__PURE__ */ Object.create(null);
  function countTimeouts(fits) {
    let count = 0;
    for (const id in timeouts) if (fits(timeouts[id])) count++;
    return count;
  }
  var isShort = ({ delay, isInterval }) => !isInterval && delay <= SHORT_MS;
  var shortTimers = () => countTimeouts(isShort);
  var focusTimers = () => countTimeouts((timer) => timer.cause === HOVER && isShort(timer) && timer.delay <= FOCUS_MS);
  var debounceTimers = () => countTimeouts(
    ({ cause, delay, due }) => cause === current.action && delay <= DEBOUNCE_MS && due <= current.heardAt + SHORT_MS
  );
  function hasTimers() {
    for (const _ in intervals) return true;
    return countTimeouts(() => true) > 0;
  }
  var actionsTimers = (longest) => countTimeouts(
    ({ cause, delay, isInterval }) => cause > 0 && cause === current.action && !isInterval && delay <= longest
  );
  function hasIntervalToRun() {
    for (const id in intervals) if (intervals[id] !== current.action) return true;
    return false;
  }
  var STARTERS = ["setTimeout", "setInterval", "requestAnimationFrame", "requestIdleCallback"];
  for (const name of [...STARTERS, "postTask"]) {
    const repeats = name === "setInterval";
    wrap(
      name === "postTask" ? window.Scheduler?.prototype : window,
      name,
      (method, self, rest) => {
        reacted("a timer started");
        const callback = rest[0];
        if (typeof callback !== "function") return apply(method, self, rest);
        const cause = currentCause() === UNKNOWN ? OWN : current.cause;
        if (name === "setTimeout") extendBarrier(Number(rest[1]) || 0);
        const isTimed = repeats || name === "setTimeout";
        const delay = isTimed ? Number(rest[1]) || 0 : 0;
        rest[0] = function(...given) {
          if (isTimed) delete timeouts[id];
          if (repeats) intervals[id] = current.action;
          enter(repeats && cause !== current.action && !barrierOf(cause) ? OWN : cause);
          return apply(callback, this, given);
        };
        const id = apply(method, self, rest);
        if (isTimed) timeouts[id] = { cause, delay, due: now() + delay, isInterval: repeats };
        if (repeats) intervals[id] = current.action;
        return id;
      }
    );
  }
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (method, self, rest) => {
      delete timeouts[rest[0]];
      delete intervals[rest[0]];
      return apply(method, self, rest);
    });
  }

  // js/src/hooks/questions.ts
  var SETTLING_MS = 30;
  var DEFERRED_MS = 800;
  listen(sharedTarget, "surefoot:ask", ({ detail }) => {
    if (detail === "cause") tell(`cause ${currentCause()}`);
    else if (detail === "timers") tell(`timers ${shortTimers()}`);
    else if (detail === "settling") tell(`settling ${actionsTimers(SETTLING_MS)}`);
    else if (detail === "deferred") tell(`deferred ${actionsTimers(DEFERRED_MS)}`);
    else if (detail === "debounced") tell(`debounced ${debounceTimers()}`);
    else if (detail === "focusing") tell(`focusing ${focusTimers()}`);
    else if (detail === "scheduled") tell(`scheduled ${hasTimers()}`);
    else if (detail === "interval") tell(`interval ${hasIntervalToRun()}`);
    else if (detail === "late") tell(`late ${late}`);
    else if (detail === "listen") listenToInput();
    else if (detail === "hear") heard();
    else if (detail === "count-all") current.everyEventCounts = true;
    else if (detail === "strict" || detail === "lenient") raiseBarrier(detail === "lenient");
    else beginAction(+detail);
  });

  // js/src/hooks/storage.ts
  var getItem = unbound(Storage.prototype.getItem);
  var addedBehindBarrier = /* @__PURE__ */ Object.create(null);
  function isStrict() {
    const barrier = barrierNow();
    return !!barrier && !barrier.lenient;
  }
  function isHeld(entry, exists) {
    if (!exists) addedBehindBarrier[entry] = barrierNow();
    if (addedBehindBarrier[entry] === barrierNow()) return false;
    holdBack(`a change to ${entry}`);
    return true;
  }
  for (const name of ["setItem", "removeItem"]) {
    wrap(Storage.prototype, name, (method, self, rest) => {
      if (!isStrict()) return apply(method, self, rest);
      const old = getItem(self, rest[0]);
      const isSame = name === "setItem" && old === `${rest[1]}`;
      if (isSame || !isHeld(`the stored "${rest[0]}"`, old !== null)) apply(method, self, rest);
    });
  }
  wrap(
    Storage.prototype,
    "clear",
    (method, self, rest) => isStrict() && isHeld("the page's storage", true) ? void 0 : apply(method, self, rest)
  );
  wrapSetter(Document.prototype, "cookie", (set, self, rest) => {
    const name = `${rest[0]}`.split("=")[0].trim();
    if (!(isStrict() && isHeld(`the cookie "${name}"`, `; ${self.cookie}`.includes(`; ${name}=`))))
      apply(set, self, rest);
  });
  for (const name of ["put", "delete", "clear"]) {
    wrap(window.IDBObjectStore?.prototype, name, (method, self, rest) => {
      const request = apply(method, self, rest);
      if (isStrict() && isHeld(`the stored "${self.name}"`, true)) self.transaction.abort();
      return request;
    });
  }
  function followed(method, self, rest) {
    const request = apply(method, self, rest);
    if (barrierNow()) listen(request, "success", captureCause());
    return request;
  }
  wrap(window.IDBFactory?.prototype, "open", followed);
  for (const name of ["get", "getAll", "openCursor"]) {
    wrap(window.IDBObjectStore?.prototype, name, followed);
  }

  // js/src/hooks/sideEffects.ts
  var { construct: instantiate, getOwnPropertyDescriptor } = Reflect;
  var { Animation } = window;
  function followed2(answer) {
    if (typeof answer !== "object" || !barrierNow()) return answer;
    if (answer instanceof Animation) {
      withCause(answer.finished).catch(() => {
      });
      listen(answer, "finish", captureCause());
    }
    return answer instanceof NativePromise ? withCause(answer) : answer;
  }
  function notice(owner, names, how, options) {
    const noticing = (method, self, rest) => {
      reacted(how, options);
      return followed2(apply(method, self, rest));
    };
    for (const name of owner ? names : []) {
      const found = getOwnPropertyDescriptor(owner, name);
      if (found) (found.set ? wrapSetter : wrap)(owner, name, noticing);
    }
  }
  var proto = (name) => window[name]?.prototype;
  for (const name of ["Worker", "SharedWorker", "WebSocket", "EventSource"]) {
    const construct = (made, given, as) => {
      reacted("a connection opened");
      return instantiate(made, given, as);
    };
    if (window[name]) window[name] = new Proxy(window[name], { construct });
  }
  var WAITS = "the page began some work";
  notice(proto("LockManager"), ["request"], WAITS);
  notice(proto("SubtleCrypto"), ["digest", "sign", "encrypt", "importKey", "generateKey"], WAITS);
  notice(proto("SubtleCrypto"), ["deriveBits", "deriveKey"], WAITS);
  notice(proto("FileReader"), ["readAsText", "readAsDataURL", "readAsArrayBuffer"], WAITS);
  notice(proto("Blob"), ["text", "arrayBuffer"], WAITS);
  notice(proto("Geolocation"), ["getCurrentPosition"], WAITS);
  notice(proto("CredentialsContainer"), ["get", "create"], WAITS);
  var STORED = "storage changed";
  notice(proto("IDBObjectStore"), ["add", "put", "delete", "clear"], STORED);
  notice(proto("IDBFactory"), ["open", "deleteDatabase"], STORED);
  notice(proto("IDBDatabase"), ["transaction"], STORED);
  notice(proto("CacheStorage"), ["open", "delete"], STORED);
  notice(proto("Cache"), ["put", "add", "delete"], STORED);
  notice(proto("CookieStore"), ["set", "delete"], STORED);
  notice(proto("Document"), ["cookie"], STORED);
  notice(proto("Storage"), ["setItem", "removeItem", "clear"], STORED);
  notice(proto("Clipboard"), ["write", "writeText"], "the clipboard changed");
  notice(proto("HTMLInputElement"), ["showPicker"], CHANGED);
  notice(proto("HTMLImageElement"), ["src"], CHANGED);
  notice(proto("HTMLMediaElement"), ["play", "pause", "muted", "volume", "currentTime"], CHANGED);
  notice(proto("HTMLFormElement"), ["submit", "reset"], CHANGED);
  notice(proto("HTMLElement"), ["click", "showPopover", "hidePopover"], CHANGED);
  notice(proto("Element"), ["animate", "requestFullscreen"], CHANGED);
  notice(proto("Document"), ["execCommand", "startViewTransition", "adoptedStyleSheets"], CHANGED);
  notice(proto("CSSStyleSheet"), ["insertRule", "deleteRule", "replace", "replaceSync"], CHANGED);
  notice(proto("StyleSheet"), ["disabled"], CHANGED);
  notice(proto("CanvasRenderingContext2D"), ["clearRect", "fillRect", "fillText"], CHANGED);
  notice(proto("CanvasRenderingContext2D"), ["fill", "stroke", "drawImage"], CHANGED);
  notice(window, ["print", "open"], CHANGED);
  var VIEW = { confined: true };
  notice(proto("HTMLInputElement"), ["select"], CHANGED, VIEW);
  notice(proto("HTMLTextAreaElement"), ["select"], CHANGED, VIEW);
  notice(proto("HTMLElement"), ["focus"], CHANGED, VIEW);
  notice(proto("Element"), ["scrollTop", "scrollLeft"], CHANGED, VIEW);
  notice(proto("Element"), ["scrollIntoView", "scrollTo", "scrollBy"], CHANGED, VIEW);
  notice(window, ["scrollTo", "scrollBy"], CHANGED, VIEW);

  // js/src/hooks/filePicker.ts
  var ACTIVATION_MS = 5e3;
  var field;
  function handleFor(file) {
    const permission = async ({ mode = "read" } = {}) => mode === "read" ? "granted" : "denied";
    const own = {
      kind: "file",
      name: file.name,
      getFile: async () => file,
      queryPermission: permission,
      requestPermission: permission
    };
    return Object.setPrototypeOf(own, FileSystemFileHandle.prototype);
  }
  wrap(window, "showOpenFilePicker", (method, self, rest) => {
    if (now() - current.actedAt > ACTIVATION_MS) return apply(method, self, rest);
    const resume = captureCause();
    return new NativePromise((resolve, reject) => {
      field = document.createElement("input");
      field.type = "file";
      listen(field, "change", () => {
        resume();
        reacted(CHANGED);
        resolve([handleFor(field.files[0])]);
      });
      listen(field, "cancel", () => reject(new DOMException("No file was chosen.", "AbortError")));
      field.click();
    });
  });
})();
