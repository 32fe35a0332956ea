// Questions to hooks/startup.js about work that the page has yet to do.

let answer = 0;
performance.addEventListener("surefoot:pending", ({ detail }) => {
  answer = detail;
});

/** A count, which is 0 in a document without that hook. */
export function askPending(question) {
  answer = 0;
  performance.dispatchEvent(new CustomEvent("surefoot:ask-pending", { detail: question }));
  return answer;
}
