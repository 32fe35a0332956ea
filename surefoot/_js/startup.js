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
  var late = document.readyState !== "loading" && location.protocol !== "about:";
  function wrap(owner, name, around) {
    if (typeof owner?.[name] === "function")
      owner[name] = new Proxy(owner[name], {
        apply: around
      });
  }

  // js/src/hooks/startup.ts
  var STARTUP_MS = 3e3;
  var GROWING_MS = 8e3;
  var MOST_CANCELS = 4;
  var FOLLOWS_MS = 30;
  var LONGEST_CHAIN = 5;
  var { Error: PageError } = window;
  var replace = unbound(String.prototype.replace);
  var then = unbound(Promise.prototype.then);
  var startTimer = setTimeout.bind(window);
  var elements = document.getElementsByTagName("*");
  var sites = /* @__PURE__ */ Object.create(null);
  var armedWith = /* @__PURE__ */ new WeakMap();
  var open = /* @__PURE__ */ Object.create(null);
  var requests = 0;
  var inBackground = false;
  var following = { link: 0, until: 0 };
  function currentSite() {
    const limit = PageError.stackTraceLimit;
    PageError.stackTraceLimit = 12;
    const stack = replace(`${new PageError().stack}`, /\n\s+at async .*/g, "");
    PageError.stackTraceLimit = limit;
    sites[stack] ??= { since: now(), runs: 0, cancels: 0, size: 0, isBackground: false };
    return sites[stack];
  }
  function begin(key, work) {
    const follows = !inBackground && !work.site.isBackground && now() < following.until;
    const isScrolls = following.link > 0 && (window.event?.type === "scroll" || work.site.isPutOff);
    const link = isScrolls ? 1 : follows ? following.link : 0;
    work.site.isPutOff = false;
    open[key] = { ...work, link: work.isInterval ? 0 : link };
    return open[key];
  }
  function end(key) {
    const link = open[key]?.link;
    delete open[key];
    if (link && link < LONGEST_CHAIN) following = { link: link + 1, until: now() + FOLLOWS_MS };
  }
  function timerSite(callback, delay) {
    if (typeof callback !== "function") return currentSite();
    const last = weakGet(armedWith, callback);
    const site = last?.delay === delay ? last.site : currentSite();
    weakSet(armedWith, callback, { delay, site });
    return site;
  }
  function hookTimer(name, isInterval) {
    wrap(window, name, (method, self, rest) => {
      const callback = rest[0];
      const delay = +rest[1] || 0;
      if (delay > STARTUP_MS) return apply(method, self, rest);
      const site = timerSite(callback, delay);
      const run = function(...given) {
        site.runs++;
        site.size = elements.length;
        work.due += delay;
        inBackground = isInterval || site.isBackground;
        try {
          return typeof callback === "function" ? apply(callback, this, given) : void 0;
        } finally {
          inBackground = false;
          if (!isInterval) end(id);
        }
      };
      if (typeof callback === "function") rest[0] = run;
      const id = apply(method, self, rest);
      if (typeof callback !== "function") {
        if (isInterval) return id;
        startTimer(run, delay);
      }
      const repeats = isInterval || site.runs > 0 || site.cancels >= MOST_CANCELS;
      const work = begin(id, {
        site,
        isTimer: true,
        isInterval,
        repeats,
        due: now() + delay
      });
      return id;
    });
  }
  hookTimer("setTimeout", false);
  hookTimer("setInterval", true);
  function forgetTimer(method, self, rest) {
    const work = open[rest[0]];
    if (work) {
      work.site.cancels++;
      work.site.isPutOff = work.link === 1;
    }
    delete open[rest[0]];
    return apply(method, self, rest);
  }
  wrap(window, "clearTimeout", forgetTimer);
  wrap(window, "clearInterval", forgetTimer);
  function beginRequest() {
    const key = `request ${++requests}`;
    begin(key, { site: currentSite() });
    return () => end(key);
  }
  function untilSettled(method, self, rest) {
    const promise = apply(method, self, rest);
    const ended = beginRequest();
    const fulfilled = (value) => {
      ended();
      return value;
    };
    return then(promise, fulfilled, (error) => {
      throw fulfilled(error);
    });
  }
  wrap(window, "fetch", untilSettled);
  wrap(Response.prototype, "json", untilSettled);
  wrap(Response.prototype, "text", untilSettled);
  wrap(XMLHttpRequest.prototype, "send", (method, self, rest) => {
    const sent = apply(method, self, rest);
    if (self.readyState !== 4) listen(self, "loadend", beginRequest(), { once: true });
    return sent;
  });
  function count(fits) {
    let total = 0;
    for (const key in open) if (fits(open[key])) total++;
    return total;
  }
  function isEarlyRound({ repeats, site, due }) {
    const isGrowing = site.runs > 0 && elements.length > site.size;
    const until = site.since + (isGrowing ? GROWING_MS : STARTUP_MS) + FOLLOWS_MS;
    return repeats && due <= until && now() <= until + STARTUP_MS;
  }
  var answers = {
    timers: () => count((work) => work.isTimer && !work.repeats),
    rounds: () => count(isEarlyRound),
    /** What is under way although no scroll set it off is the page's own, now and later. */
    scrolling() {
      for (const key in open) if (!open[key].link) open[key].site.isBackground = true;
      following = { link: 1, until: Number.POSITIVE_INFINITY };
      return 0;
    },
    scrolled() {
      if (following.link === 1) following.until = 0;
      return 0;
    },
    scrollRequests: () => count((work) => work.link && !work.isTimer),
    scrollTimers: () => count((work) => work.link && work.isTimer)
  };
  listen(
    sharedTarget,
    "surefoot:ask-pending",
    ({ detail }) => dispatch(sharedTarget, new CustomEvent("surefoot:pending", { detail: answers[detail]() }))
  );
})();
