// Runs in the page's own world, before its scripts. It notes the timers that are worth waiting
// for, and says so by cancelling the "surefoot:idle" event. Callbacks are never wrapped.
export {};

type Method = (...args: unknown[]) => number;

const LONGEST_TIMEOUT = 2000;
const LONGEST_INTERVAL = 1000;
const REPEAT_BUDGET = 500; // A timer that keeps coming back is a poll, and is followed this long.
const { setTimeout: later, clearTimeout: cancel } = window;
const { apply } = Reflect;
const { toString: sourceOf } = Function.prototype;
const pending: Record<number, number> = Object.create(null);
const spent: Record<string, number> = Object.create(null);
let count = 0;

const release = (id: number) => {
  if (pending[id] === undefined) return;
  cancel(pending[id]);
  delete pending[id];
  count -= 1;
};

const note = (id: number, callback: unknown, delay: number, repeats: boolean) => {
  if (delay > (repeats ? LONGEST_INTERVAL : LONGEST_TIMEOUT)) return;
  const source: string = typeof callback === "function" ? apply(sourceOf, callback, []) : "";
  const key = `${delay} ${source}`;
  // Sleeps share one native callback, so a short chain of them is not yet a poll.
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

const spy = (
  owner: object,
  name: string,
  after: (result: number, args: unknown[], self: unknown) => void,
) => {
  (owner as Record<string, Method>)[name] = new Proxy((owner as Record<string, Method>)[name], {
    apply(original, self, args) {
      const result = apply(original, self, args);
      after(result, args, self);
      return result;
    },
  });
};

spy(window, "setTimeout", (id, args) => note(id, args[0], +(args[1] as number) || 0, false));
spy(window, "setInterval", (id, args) => note(id, args[0], +(args[1] as number) || 0, true));
for (const name of ["clearTimeout", "clearInterval"]) {
  spy(window, name, (_, args) => typeof args[0] === "number" && release(args[0]));
}

let watchesScroll = false;
let watchesHash = false;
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
