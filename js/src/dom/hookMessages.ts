// Messages to and from the hooks in the page's world.

import type { Barrier } from "../wire";

/** What the hooks say without being asked. */
type Notice = "heard" | "reacted" | "spread" | "held" | "unprompted" | "sent" | "root";

/** What hooks/questions.ts answers. A number begins that action, and a barrier is raised. */
type Question =
  | "cause"
  | "timers"
  | "settling"
  | "deferred"
  | "debounced"
  | "focusing"
  | "scheduled"
  | "interval"
  | "late"
  | "listen"
  | "hear"
  | "count-all"
  | Barrier
  | `${number}`;

const answers = new Map<string, string>();
const subscribers = new Map<string, (words: string[]) => void>();

performance.addEventListener("surefoot:said", ({ detail }: CustomEventInit<unknown>) => {
  const [word, ...rest] = String(detail).split(" ");
  answers.set(word, rest.join(" "));
  subscribers.get(word)?.(rest);
});

export function onSaid(word: Notice, subscriber: (words: string[]) => void) {
  subscribers.set(word, subscriber);
}

/** The hooks answer before this returns. Undefined if they are not in this document. */
export function ask(word: Question) {
  answers.delete(word);
  performance.dispatchEvent(new CustomEvent("surefoot:ask", { detail: word }));
  return answers.get(word);
}

/** The words of the hooks' answer about one element. None if they cannot see it. */
export function askAbout(element: Element, word: "listeners" | "edit") {
  answers.delete(word);
  element.dispatchEvent(new Event(`surefoot:${word}`, { composed: true }));
  return answers.get(word)?.split(" ") ?? [];
}

/** Keys are heard "near" (on an element), "far" (on the document or window), or by "none". */
export function listenersOn(field: Element) {
  const [keys = "near", input] = askAbout(field, "listeners");
  return { keys, hearsInput: input === "true" };
}
