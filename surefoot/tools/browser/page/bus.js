// Messages to and from the hooks in the page's world, and to Python.

const answers = new Map();
const subscribers = new Map();

performance.addEventListener("surefoot:said", ({ detail }) => {
  const [word, ...rest] = String(detail).split(" ");
  answers.set(word, rest.join(" "));
  subscribers.get(word)?.(rest);
});

export function onSaid(word, subscriber) {
  subscribers.set(word, subscriber);
}

/** The hooks answer before this returns. Undefined if they are not in this document. */
export function ask(word) {
  answers.delete(word);
  performance.dispatchEvent(new CustomEvent("surefoot:ask", { detail: word }));
  return answers.get(word);
}

export function listensToKeys(element) {
  answers.delete("keys");
  element.dispatchEvent(new Event("surefoot:keys", { composed: true }));
  return answers.get("keys") !== "false";
}

export function report(message) {
  globalThis.surefootReport?.(JSON.stringify(message));
}
