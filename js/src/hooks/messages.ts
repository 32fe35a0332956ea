// A message within the page carries its cause on. One that leaves it may be a write.

import { currentCause, enter, reacted } from "./attribution";
import { barrierNow, holdBack } from "./barrier";
import { apply, listen, weakGet, weakSet, wrap } from "./builtins";

const POSTED = "a message was posted";

/** For each port whose other end is in this page, that end. */
const otherEnds = new WeakMap<object, MessagePort | null>();
/** For each receiver, the cause of the message that is on its way. */
const causes = new WeakMap<object, number>();

export function onOwnMessage({ currentTarget }: Event) {
  const cause = weakGet(causes, currentTarget as EventTarget) as number;
  weakSet(causes, currentTarget as EventTarget, 0);
  if (cause > 0) enter(cause);
}

function posted(receiver: EventTarget) {
  const cause = currentCause();
  if (cause > 0) weakSet(causes, receiver, cause);
}

// Frameworks put off their drawing by a message to themselves.
window.MessageChannel = new Proxy(MessageChannel, {
  construct(made, given, as) {
    const channel: MessageChannel = Reflect.construct(made, given, as);
    const { port1, port2 } = channel;
    weakSet(otherEnds, port1, port2);
    weakSet(otherEnds, port2, port1);
    listen(port1, "message", onOwnMessage);
    listen(port2, "message", onOwnMessage);
    return channel;
  },
});

/** The second argument of `postMessage`: a list of what is transferred, or options that hold one. */
type Transfer = object[] & { transfer?: object[] };

function forgetTransferred(options: Transfer) {
  const list = options?.transfer ?? options;
  for (let at = 0; typeof list === "object" && at < list?.length; at++) {
    const kept = weakGet(otherEnds, list[at]);
    if (kept) weakSet(otherEnds, kept, null);
  }
}

function onPost(method: () => void, self: object, rest: [unknown, Transfer]) {
  reacted(POSTED);
  forgetTransferred(rest[1]);
  const otherEnd = weakGet(otherEnds, self);
  if (otherEnd) posted(otherEnd);
  else if (barrierNow()) return void holdBack("a message to a worker or channel");
  return apply(method, self, rest);
}
for (const name of ["Worker", "MessagePort", "BroadcastChannel", "ServiceWorker"] as const) {
  wrap(window[name]?.prototype, "postMessage", onPost);
}
wrap(window.RTCDataChannel?.prototype, "send", onPost);
wrap(window, "postMessage", (method, self, rest) => {
  reacted(POSTED);
  if (barrierNow()) posted(window);
  return apply(method, self, rest);
});
