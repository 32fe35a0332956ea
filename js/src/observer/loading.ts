// Whether the document is still arriving, and waiting for it.

// An image that never arrives must not hold every step back.
const LONGEST_LOAD_WAIT_MS = 2000;

export function isLoading() {
  if (document.readyState !== "interactive") return document.readyState === "loading";
  const [timing] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return performance.now() - (timing?.domInteractive ?? 0) < LONGEST_LOAD_WAIT_MS;
}

/** Resolves once the page's own handlers of this event have run, or after so long. */
export function after(type: string, milliseconds: number) {
  return new Promise<void>((resolve) => {
    addEventListener(type, () => setTimeout(resolve), { once: true });
    setTimeout(resolve, milliseconds);
  });
}

/** Resolves once the test is false, or after so long. */
export async function waitWhile(test: () => boolean, milliseconds: number) {
  const end = performance.now() + milliseconds;
  while (test() && performance.now() < end) await new Promise((resolve) => setTimeout(resolve));
}
