// The only script that runs in the page's own world. It follows each task back to its cause, so
// that an action's effects can be told from what the page was doing anyway, and it hands closed
// shadow roots to the isolated world. It runs before the page's scripts and keeps its own copies
// of the built-ins, which a page may replace.
(() => {
  const installed = Symbol.for("surefoot.hooks");
  if (window[installed]) return;
  Object.defineProperty(window, installed, { value: true });

  const { apply, construct: instantiate, getOwnPropertyDescriptor, defineProperty } = Reflect;
  const { CustomEvent, FocusEvent, URL, Request } = window;
  const unbound = (method) => {
    return (self, ...rest) => apply(method, self, rest);
  };
  const dispatch = unbound(EventTarget.prototype.dispatchEvent);
  const listen = unbound(EventTarget.prototype.addEventListener);
  const then = unbound(Promise.prototype.then);
  const post = unbound(MessagePort.prototype.postMessage);
  const weakAdd = unbound(WeakSet.prototype.add);
  const weakHas = unbound(WeakSet.prototype.has);
  const weakGet = unbound(WeakMap.prototype.get);
  const weakSet = unbound(WeakMap.prototype.set);
  const late = document.readyState !== "loading" && location.protocol !== "about:";

  // Both worlds see this event target, and `document.open()` does not clear its listeners.
  const bus = performance;
  const now = bus.now.bind(bus);
  const tell = (text) => dispatch(bus, new CustomEvent("surefoot:said", { detail: text }));

  // A cause is the number of the action that a task descends from, or one of these.
  const UNKNOWN = 0;
  const HOVER = -1;
  const OWN = -2;
  let action = 0;
  let actedAt = Number.NEGATIVE_INFINITY;
  let everyEventCounts = false;
  let cause = UNKNOWN;
  let told = Object.create(null);

  // A cause lasts through the microtasks of its task, which only a later task can outlive.
  const expiry = new MessageChannel();
  let expiring = 0;
  expiry.port1.onmessage = () => {
    if (--expiring === 0) cause = UNKNOWN;
  };
  function enter(next) {
    cause = next;
    expiring++;
    post(expiry.port2, 0);
  }

  // Whatever happens while a press is being dispatched is proof of a listener that was not known.
  let unheardPress = null;
  function currentCause() {
    if (unheardPress?.eventPhase) heard();
    return cause;
  }

  function reacted(how) {
    if (action === 0 || currentCause() !== action || told[how]) return;
    told[how] = true;
    tell(`reacted ${how}`);
  }

  function wrap(owner, name, around) {
    if (typeof owner?.[name] === "function")
      owner[name] = new Proxy(owner[name], { apply: around });
  }

  function notice(owner, names, how) {
    for (const name of names) {
      const found = owner && getOwnPropertyDescriptor(owner, name);
      const slot = found?.set ? "set" : "value";
      if (typeof found?.[slot] !== "function") continue;
      const noticing = (method, self, rest) => {
        reacted(how);
        return apply(method, self, rest);
      };
      defineProperty(owner, name, {
        ...found,
        [slot]: new Proxy(found[slot], { apply: noticing }),
      });
    }
  }

  // Timers and replies carry the cause of the task that asked for them.
  let shortTimers = 0;
  const waiting = Object.create(null);
  const forgetTimer = (id) => {
    if (waiting[id]) shortTimers--;
    delete waiting[id];
  };
  for (const name of [
    "setTimeout",
    "setInterval",
    "requestAnimationFrame",
    "requestIdleCallback",
  ]) {
    wrap(window, name, (method, self, rest) => {
      reacted("a timer started");
      const callback = rest[0];
      if (typeof callback !== "function") return apply(method, self, rest);
      const inherited = cause === UNKNOWN ? OWN : cause;
      const isShort = name === "setTimeout" && !(rest[1] > 1500);
      rest[0] = function (...given) {
        if (isShort) forgetTimer(id);
        enter(inherited);
        return apply(callback, this, given);
      };
      const id = apply(method, self, rest);
      if (isShort) {
        waiting[id] = true;
        shortTimers++;
      }
      return id;
    });
  }
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (method, self, rest) => {
      forgetTimer(rest[0]);
      return apply(method, self, rest);
    });
  }

  function carried(promise) {
    const inherited = cause;
    const settled = (value) => {
      enter(inherited);
      return value;
    };
    return then(promise, settled, (error) => {
      throw settled(error);
    });
  }

  function sending(method, url) {
    if (currentCause() <= 0) return;
    try {
      tell(`sent ${cause} ${method} ${new URL(url, document.baseURI).href}`);
    } catch {
      // The call itself reports a bad URL to the page.
    }
  }
  wrap(window, "fetch", (method, self, rest) => {
    const request = rest[0] instanceof Request ? rest[0] : { method: "GET", url: rest[0] };
    sending(rest[1]?.method ?? request.method, request.url);
    return carried(apply(method, self, rest));
  });
  for (const name of ["json", "text"]) {
    wrap(Response.prototype, name, (method, self, rest) => carried(apply(method, self, rest)));
  }
  const opened = new WeakMap();
  wrap(XMLHttpRequest.prototype, "open", (method, self, rest) => {
    weakSet(opened, self, rest);
    return apply(method, self, rest);
  });
  wrap(XMLHttpRequest.prototype, "send", (method, self, rest) => {
    const inherited = cause;
    const request = weakGet(opened, self);
    if (request) sending(request[0], request[1]);
    listen(self, "readystatechange", () => enter(inherited), true);
    return apply(method, self, rest);
  });
  wrap(Navigator.prototype, "sendBeacon", (method, self, rest) => {
    sending("POST", rest[0]);
    return apply(method, self, rest);
  });
  wrap(WebSocket.prototype, "send", (method, self, rest) => {
    sending("SOCKET", self.url);
    return apply(method, self, rest);
  });

  // Effects that neither a MutationObserver nor the network shows.
  const proto = (name) => window[name]?.prototype;
  for (const name of ["Worker", "MessagePort", "BroadcastChannel", "ServiceWorker"]) {
    notice(proto(name), ["postMessage"], "a message was posted");
  }
  for (const name of ["Worker", "SharedWorker", "WebSocket", "EventSource"]) {
    const construct = (made, given, as) => {
      reacted("a connection opened");
      return instantiate(made, given, as);
    };
    if (window[name]) window[name] = new Proxy(window[name], { construct });
  }
  notice(window, ["postMessage"], "a message was posted");
  notice(proto("RTCDataChannel"), ["send"], "a message was posted");
  notice(proto("Scheduler"), ["postTask"], "a timer started");
  const STORED = "storage changed";
  notice(proto("IDBObjectStore"), ["add", "put", "delete", "clear"], STORED);
  notice(proto("IDBFactory"), ["open", "deleteDatabase"], STORED);
  notice(proto("IDBDatabase"), ["transaction"], STORED);
  notice(proto("CacheStorage"), ["open", "delete"], STORED);
  notice(proto("Cache"), ["put", "add", "delete"], STORED);
  notice(proto("CookieStore"), ["set", "delete"], STORED);
  notice(proto("Document"), ["cookie"], STORED);
  notice(proto("Storage"), ["setItem", "removeItem", "clear"], STORED);
  notice(proto("Clipboard"), ["write", "writeText"], "the clipboard changed");
  const CHANGED = "the page changed";
  notice(proto("HTMLInputElement"), ["value", "valueAsNumber", "checked"], CHANGED);
  notice(proto("HTMLInputElement"), ["stepUp", "stepDown", "select", "showPicker"], CHANGED);
  notice(proto("HTMLTextAreaElement"), ["value", "setRangeText", "select"], CHANGED);
  notice(proto("HTMLSelectElement"), ["value", "selectedIndex"], CHANGED);
  notice(proto("HTMLOptionElement"), ["selected"], CHANGED);
  notice(proto("HTMLImageElement"), ["src"], CHANGED);
  notice(proto("HTMLMediaElement"), ["play", "pause", "muted", "volume", "currentTime"], CHANGED);
  notice(proto("HTMLFormElement"), ["submit", "reset"], CHANGED);
  notice(proto("HTMLElement"), ["focus", "click", "showPopover", "hidePopover"], CHANGED);
  notice(proto("Element"), ["animate", "requestFullscreen", "scrollTop", "scrollLeft"], CHANGED);
  notice(proto("Element"), ["scrollIntoView", "scrollTo", "scrollBy"], CHANGED);
  notice(proto("Document"), ["execCommand", "startViewTransition", "adoptedStyleSheets"], CHANGED);
  notice(proto("CSSStyleSheet"), ["insertRule", "deleteRule", "replace", "replaceSync"], CHANGED);
  notice(proto("StyleSheet"), ["disabled"], CHANGED);
  notice(proto("CanvasRenderingContext2D"), ["clearRect", "fillRect", "fillText"], CHANGED);
  notice(proto("CanvasRenderingContext2D"), ["fill", "stroke", "drawImage"], CHANGED);
  notice(window, ["scrollTo", "scrollBy", "print", "open"], CHANGED);

  // An input that no listener hears has no effect, whatever else the page does meanwhile.
  const PRESSES = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];
  PRESSES.push("dblclick", "auxclick", "contextmenu");
  const KEYS = ["keydown", "keypress", "keyup"];
  const listening = Object.create(null);
  for (const type of [...PRESSES, ...KEYS]) listening[type] = new WeakSet();
  wrap(EventTarget.prototype, "addEventListener", (method, self, rest) => {
    const owners = typeof rest[0] === "string" && listening[rest[0]];
    if (owners) weakAdd(owners, self ?? window);
    return apply(method, self, rest);
  });
  const closedHosts = new WeakSet();
  const matches = unbound(Element.prototype.matches);
  const ACTS_BY_ITSELF =
    "a[href], area, summary, label, input, select, option, textarea, video, audio, form button, " +
    "[form], [popovertarget], [commandfor], [contenteditable], [draggable=true]";

  function hasListener(event, types) {
    const path = event.composedPath();
    for (let at = 0; at < path.length; at++) {
      if (late || weakHas(closedHosts, path[at])) return true;
      for (let t = 0; t < types.length; t++) {
        if (weakHas(listening[types[t]], path[at]) || path[at][`on${types[t]}`]) return true;
      }
    }
    return false;
  }

  function actsByItself(event) {
    const path = event.composedPath();
    for (let at = 0; at < path.length; at++) {
      if (path[at].nodeType === 1 && matches(path[at], ACTS_BY_ITSELF)) return true;
    }
    return false;
  }

  function heard() {
    enter(action);
    if (!told.heard) tell("heard");
    told.heard = true;
  }

  let lastPress = "";
  function onPress(event) {
    if (!event.isTrusted) return;
    lastPress = event.type;
    if (everyEventCounts || hasListener(event, [event.type]) || actsByItself(event)) heard();
    else {
      unheardPress = event;
      enter(UNKNOWN);
    }
  }
  const onHover = (event) => {
    if (!event.isTrusted) return;
    // The browser moves the focus right after the mouse goes down. Any other move is a script's.
    const isScripts = told[CHANGED] || lastPress !== "mousedown";
    const movedByScript = cause === action && isScripts && event instanceof FocusEvent;
    if (everyEventCounts) heard();
    else if (!movedByScript) enter(HOVER);
  };
  const onChange = (event) => {
    // A text field reports its change on losing the focus. That is the earlier step's doing.
    const { type, localName } = event.composedPath()[0];
    const isText = localName === "textarea" || (type !== "checkbox" && type !== "radio");
    if (isText && localName !== "select") onHover(event);
  };
  // A message from another frame is the action's doing, unless that frame is always talking.
  const lastMessages = new WeakMap();
  function onMessage({ source }) {
    if (!source || source === window) return;
    const earlier = weakGet(lastMessages, source);
    const at = now();
    const isChatter = earlier?.isChatter ?? false;
    const continues = earlier && at - earlier.at < 2000 && (isChatter || earlier.action !== action);
    weakSet(lastMessages, source, { at, action, isChatter: !!continues });
    if (!continues && at - actedAt < 1000) enter(action);
  }
  const onKeyQuestion = (event) => tell(`keys ${hasListener(event, KEYS)}`);

  function listenToInput() {
    const hovers = ["pointerover", "pointerout", "pointermove", "blur", "focus"];
    const add = (types, listener) => {
      for (let at = 0; at < types.length; at++) listen(window, types[at], listener, true);
    };
    add(PRESSES, onPress);
    add(KEYS, onPress);
    add(["beforeinput", "dragstart", "drop"], onPress);
    add(hovers, onHover);
    add(["change"], onChange);
    add(["message"], onMessage);
    add(["surefoot:keys"], onKeyQuestion);
  }
  listenToInput();

  // Objects do not cross between worlds, but nodes do: the other world keeps hold of a marker,
  // and asks for its root once the marker is inside.
  const createComment = unbound(Document.prototype.createComment);
  const append = unbound(Node.prototype.appendChild);
  const remove = unbound(Node.prototype.removeChild);
  wrap(Element.prototype, "attachShadow", (method, host, rest) => {
    const root = apply(method, host, rest);
    if (root.mode === "closed") weakAdd(closedHosts, host);
    const marker = createComment(document, "");
    dispatch(bus, new FocusEvent("surefoot:marker", { relatedTarget: marker }));
    append(root, marker);
    tell("root");
    remove(root, marker);
    return root;
  });

  listen(bus, "surefoot:ask", ({ detail }) => {
    if (detail === "cause") tell(`cause ${currentCause()}`);
    else if (detail === "timers") tell(`timers ${shortTimers}`);
    else if (detail === "late") tell(`late ${late}`);
    else if (detail === "listen") listenToInput();
    else if (detail === "hear") heard();
    else if (detail === "count-all") everyEventCounts = true;
    else {
      action = +detail;
      actedAt = now();
      everyEventCounts = false;
      cause = UNKNOWN;
      told = Object.create(null);
    }
  });
})();
