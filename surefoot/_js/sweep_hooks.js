// Generated from js/src by `npm run build`. Do not edit.
(() => {
  // js/src/sweep/hooks.ts
  var LONGEST_TIMEOUT = 2e3;
  var LONGEST_INTERVAL = 1e3;
  var REPEAT_BUDGET = 500;
  var { setTimeout: later, clearTimeout: cancel } = window;
  var { apply } = Reflect;
  var { toString: sourceOf } = Function.prototype;
  var pending = /* @__PURE__ */ Object.create(null);
  var spent = /* @__PURE__ */ Object.create(null);
  var count = 0;
  var release = (id) => {
    if (pending[id] === void 0) return;
    cancel(pending[id]);
    delete pending[id];
    count -= 1;
  };
  var note = (id, callback, delay, repeats) => {
    if (delay > (repeats ? LONGEST_INTERVAL : LONGEST_TIMEOUT)) return;
    const source = typeof callback === "function" ? apply(sourceOf, callback, []) : "";
    const key = `${delay} ${source}`;
    const budget = source.includes("[native code]") ? 2 * REPEAT_BUDGET : REPEAT_BUDGET;
    const before = spent[key] ?? 0;
    if (before > budget) return;
    const hold = repeats && delay < REPEAT_BUDGET ? REPEAT_BUDGET : delay;
    count += 1;
    pending[id] = later(() => {
      spent[key] = before + Math.max(hold, 20);
      release(id);
    }, hold);
  };
  var spy = (owner, name, after) => {
    owner[name] = new Proxy(owner[name], {
      apply(original, self, args) {
        const result = apply(original, self, args);
        after(result, args, self);
        return result;
      }
    });
  };
  spy(window, "setTimeout", (id, args) => note(id, args[0], +args[1] || 0, false));
  spy(window, "setInterval", (id, args) => note(id, args[0], +args[1] || 0, true));
  for (const name of ["clearTimeout", "clearInterval"]) {
    spy(window, name, (_, args) => typeof args[0] === "number" && release(args[0]));
  }
  var watchesScroll = false;
  var watchesHash = false;
  addEventListener("surefoot:idle", (event) => count > 0 && event.preventDefault());
  addEventListener("surefoot:ignores-scroll", (event) => watchesScroll && event.preventDefault());
  addEventListener("surefoot:ignores-hash", (event) => {
    if (watchesHash || window.onhashchange) event.preventDefault();
  });
  spy(IntersectionObserver.prototype, "observe", () => {
    watchesScroll = true;
  });
  spy(EventTarget.prototype, "addEventListener", (_, args, self) => {
    watchesHash ||= args[0] === "hashchange";
    watchesScroll ||= args[0] === "scroll" && (!self || self === window || self === document);
  });
})();
