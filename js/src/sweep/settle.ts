// Letting a page finish what it has begun, and leaving it as it was found.
import { unrollShell } from "./shell";
import { all, nextFrame, pageSays } from "./tree";

// The script is loaded afresh for each call, so what must last for the document is global.
declare global {
  var changingMs: number | undefined;
  var scrolls: number | undefined;
  var scrolledTo: number | undefined;
  var unrolls: number | undefined;
}

const LONGEST_CHANGING_MS = 1000; // A page that changes in every frame is not waited for longer.
const MOST_SCREENS = 30;
const MOST_UNROLLS = 3; // A feed grows with each.

const waitForIdle = async (until: number) => {
  let changed = false;
  const observer = new MutationObserver(() => {
    changed = true;
  });
  observer.observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  for (let again = true; again && performance.now() < until; ) {
    const start = performance.now();
    const idle = pageSays("idle");
    changed = false;
    await (idle ? nextFrame() : new Promise((resolve) => setTimeout(resolve, 25)));
    if (idle && changed)
      globalThis.changingMs = (globalThis.changingMs ?? 0) + performance.now() - start;
    again =
      !idle ||
      !pageSays("idle") ||
      (changed && (globalThis.changingMs as number) < LONGEST_CHANGING_MS);
  }
  observer.disconnect();
};

// Makes the page load what it would load for a person who read it to the end.
const loadLazyContent = async (until: number) => {
  const lazy = all<HTMLImageElement>("img[loading=lazy], iframe[loading=lazy]").filter((e) =>
    e.checkVisibility(),
  );
  for (const element of lazy) element.loading = "eager";
  const height = document.scrollingElement?.scrollHeight ?? 0;
  const scrolled = globalThis.scrolledTo ?? 0;
  // Twice at most: a feed that grows as it is read has no end.
  if (height <= Math.max(innerHeight, scrolled) || globalThis.scrolls === 2) return lazy.length > 0;
  if (pageSays("ignores-scroll")) return lazy.length > 0;
  globalThis.scrolls = (globalThis.scrolls ?? 0) + 1;
  globalThis.scrolledTo = height;
  const end = Math.min(height, MOST_SCREENS * innerHeight);
  for (let top = innerHeight; top < end && performance.now() < until; top += innerHeight) {
    scrollTo({ top, behavior: "instant" });
    await nextFrame();
    await nextFrame();
  }
  scrollTo({ top: 0, behavior: "instant" });
  return true;
};

export const settle = async (milliseconds: number, unroll: boolean) => {
  const until = performance.now() + milliseconds;
  await waitForIdle(until);
  if (await loadLazyContent(until)) await waitForIdle(until);
  while (unroll && (globalThis.unrolls ?? 0) < MOST_UNROLLS && unrollShell()) {
    globalThis.unrolls = (globalThis.unrolls ?? 0) + 1;
    await loadLazyContent(until);
    await waitForIdle(until);
  }
};

// Stops the page, and puts its storage back, so that the next route in this tab starts afresh.
export const resetPage = (itemsByOrigin: Record<string, { name: string; value: string }[]>) => {
  const restore = () => {
    sessionStorage.clear();
    localStorage.clear();
    for (const { name, value } of itemsByOrigin[origin] ?? []) localStorage.setItem(name, value);
  };
  stop();
  const newest = setTimeout(() => {});
  for (let id = newest; id > 0 && id > newest - 100_000; id -= 1) clearTimeout(id);
  if (origin === "null") return;
  restore();
  addEventListener("pagehide", restore);
};
