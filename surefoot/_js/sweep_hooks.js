// Generated from js/src by `npm run build`. Do not edit.
(() => {
  // js/src/sweep/hooks.js
  (() => {
    const LONGEST_TIMEOUT = 2e3;
    const LONGEST_INTERVAL = 1e3;
    const REPEAT_BUDGET = 500;
    const { setTimeout: later, clearTimeout: cancel } = window;
    const { apply } = Reflect;
    const { toString: sourceOf } = Function.prototype;
    const pending = /* @__PURE__ */ Object.create(null);
    const spent = /* @__PURE__ */ Object.create(null);
    let count = 0;
    const release = (id) => {
      if (pending[id] === void 0) return;
      cancel(pending[id]);
      delete pending[id];
      count -= 1;
    };
    const note = (id, callback, delay, repeats) => {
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
    const spy = (owner, name, after) => {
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
    let watchesScroll = false;
    addEventListener("surefoot:idle", (event) => count > 0 && event.preventDefault());
    addEventListener("surefoot:ignores-scroll", (event) => watchesScroll && event.preventDefault());
    spy(IntersectionObserver.prototype, "observe", () => {
      watchesScroll = true;
    });
    spy(EventTarget.prototype, "addEventListener", (_, args, self) => {
      watchesScroll ||= args[0] === "scroll" && (!self || self === window || self === document);
    });
  })();
})();
