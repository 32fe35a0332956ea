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

/** The words of the hooks' answer about one element. None if they cannot see it. */
export function askAbout(element, word) {
  answers.delete(word);
  element.dispatchEvent(new Event(`surefoot:${word}`, { composed: true }));
  return answers.get(word)?.split(" ") ?? [];
}

/** Keys are heard "near" (on an element), "far" (on the document or window), or by "none". */
export function listenersOn(field) {
  const [keys = "near", input] = askAbout(field, "listeners");
  return { keys, hearsInput: input === "true" };
}

export function report(message) {
  globalThis.surefootReport?.(JSON.stringify(message));
}
