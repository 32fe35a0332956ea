// Work that the page has yet to do: its start-up timers, and what a scroll has set off.
// Only a document that is read for absence gets this. Its other side is js/src/observer/pending.ts.
import {
  apply,
  CustomEvent,
  dispatch,
  listen,
  now,
  sharedTarget,
  unbound,
  weakGet,
  weakSet,
  wrap,
} from "./builtins";

const STARTUP_MS = 3000;
/** A poll whose rounds add to the page may be drawing a list in parts. */
const GROWING_MS = 8000;
/** A timer that is put off this often is a watchdog. */
const MOST_CANCELS = 4;
/** Work that begins this soon after other work has ended goes on from it. */
const FOLLOWS_MS = 30;
const LONGEST_CHAIN = 5;

/** A place in the page's code that starts work. */
interface Site {
  since: number;
  runs: number;
  cancels: number;
  /** How many elements the page had when it last ran. */
  size: number;
  isBackground: boolean;
  isPutOff?: boolean;
}

/** A timer or a request that has not ended. Only a timer has the optional fields. */
interface Work {
  site: Site;
  /** Its place in the chain that a scroll set off, or 0. */
  link: number;
  isTimer?: boolean;
  isInterval?: boolean;
  repeats?: boolean;
  due?: number;
}

declare global {
  interface ErrorConstructor {
    stackTraceLimit: number;
  }
}

const { Error: PageError } = window;
const replace = unbound<[RegExp, string], string>(String.prototype.replace);
const then = unbound(Promise.prototype.then);
const startTimer = setTimeout.bind(window);
const elements = document.getElementsByTagName("*");

/** The places in the page's code that start work, by call stack. */
const sites: Record<string, Site> = Object.create(null);
const armedWith = new WeakMap<object, { delay: number; site: Site }>();
const open: Record<string, Work> = Object.create(null);
let requests = 0;
let inBackground = false;
/** Work that begins before `until` is taken for this link in the chain that a scroll set off. */
let following = { link: 0, until: 0 };

function currentSite() {
  const limit = PageError.stackTraceLimit;
  PageError.stackTraceLimit = 12;
  const stack = replace(`${new PageError().stack}`, /\n\s+at async .*/g, "");
  PageError.stackTraceLimit = limit;
  sites[stack] ??= { since: now(), runs: 0, cancels: 0, size: 0, isBackground: false };
  return sites[stack];
}

function begin(key: string | number, work: Omit<Work, "link">) {
  const follows = !inBackground && !work.site.isBackground && now() < following.until;
  // The browser's own scroll event comes a frame late, and may start a debounce afresh.
  const isScrolls = following.link > 0 && (window.event?.type === "scroll" || work.site.isPutOff);
  const link = isScrolls ? 1 : follows ? following.link : 0;
  work.site.isPutOff = false;
  open[key] = { ...work, link: work.isInterval ? 0 : link };
  return open[key];
}

function end(key: string | number) {
  const link = open[key]?.link;
  delete open[key];
  if (link && link < LONGEST_CHAIN) following = { link: link + 1, until: now() + FOLLOWS_MS };
}

function timerSite(callback: unknown, delay: number) {
  if (typeof callback !== "function") return currentSite();
  const last = weakGet(armedWith, callback);
  const site = last?.delay === delay ? last.site : currentSite();
  weakSet(armedWith, callback, { delay, site });
  return site;
}

function hookTimer(name: string, isInterval: boolean) {
  wrap(window, name, (method: () => number, self, rest: [string | (() => unknown), number]) => {
    const callback = rest[0];
    const delay = +rest[1] || 0;
    if (delay > STARTUP_MS) return apply(method, self, rest);
    const site = timerSite(callback, delay);
    const run = function (this: unknown, ...given: unknown[]) {
      site.runs++;
      site.size = elements.length;
      work.due += delay;
      inBackground = isInterval || site.isBackground;
      try {
        return typeof callback === "function" ? apply(callback, this, given) : undefined;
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
      due: now() + delay,
    }) as Required<Work>;
    return id;
  });
}
hookTimer("setTimeout", false);
hookTimer("setInterval", true);

function forgetTimer(method: () => void, self: Window, rest: [number]) {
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

/** Gives the function that ends it. */
function beginRequest() {
  const key = `request ${++requests}`;
  begin(key, { site: currentSite() });
  return () => end(key);
}

function untilSettled(method: () => Promise<unknown>, self: object, rest: unknown[]) {
  const promise = apply(method, self, rest);
  const ended = beginRequest();
  const fulfilled = (value: unknown) => {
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

function count(fits: (work: Work) => unknown) {
  let total = 0;
  for (const key in open) if (fits(open[key])) total++;
  return total;
}

/** A poll's first rounds cannot be told from a start that takes several tries. */
function isEarlyRound({ repeats, site, due }: Work) {
  const isGrowing = site.runs > 0 && elements.length > site.size;
  const until = site.since + (isGrowing ? GROWING_MS : STARTUP_MS) + FOLLOWS_MS;
  return repeats && (due as number) <= until && now() <= until + STARTUP_MS;
}

const answers = {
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
  scrollTimers: () => count((work) => work.link && work.isTimer),
};

listen(sharedTarget, "surefoot:ask-pending", ({ detail }: CustomEvent<keyof typeof answers>) =>
  dispatch(sharedTarget, new CustomEvent("surefoot:pending", { detail: answers[detail]() })),
);
