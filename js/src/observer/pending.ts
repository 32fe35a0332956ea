// Questions to hooks/startup.ts about work that the page has yet to do.

let answer = 0;
performance.addEventListener("surefoot:pending", ({ detail }: CustomEventInit<number>) => {
  answer = detail!;
});

/** A count, which is 0 in a document without that hook. */
export function askPending(
  question: "timers" | "rounds" | "scrolling" | "scrolled" | "scrollRequests" | "scrollTimers",
) {
  answer = 0;
  performance.dispatchEvent(new CustomEvent("surefoot:ask-pending", { detail: question }));
  return answer;
}
