// A request is announced with its cause, and its reply carries that cause on. Behind the barrier
// it fails as if the network were down.

import { captureCause, currentCause, withCause } from "./attribution";
import { barrierNow, holdBack } from "./barrier";
import {
  apply,
  dispatch,
  listen,
  NativePromise,
  tell,
  unbound,
  weakGet,
  weakSet,
  wrap,
  wrapSetter,
} from "./builtins";

const { DOMException, Event, Request, Response, URL, setTimeout } = window;
const open = unbound(XMLHttpRequest.prototype.open);
const attribute = unbound(Element.prototype.getAttribute);

function resolved(url: unknown) {
  try {
    return new URL(url as string, document.baseURI);
  } catch {
    return null; // The call itself reports a bad URL to the page.
  }
}

/** The barrier that holds this request back, if one does. */
function heldBy(method: unknown, url: unknown) {
  const barrier = barrierNow();
  const to = barrier && resolved(url);
  if (!to || to.protocol === "data:" || to.protocol === "blob:") return null;
  holdBack(`${`${method}`.toUpperCase()} ${to.pathname}`);
  return barrier;
}

/** Announces the request, unless it is held back. */
function sending(method: unknown, url: unknown) {
  const cause = currentCause();
  if (cause <= 0) return null;
  const barrier = heldBy(method, url);
  const to = !barrier && resolved(url);
  if (to) tell(`sent ${cause} ${method} ${to.href}`);
  return barrier;
}

wrap(window, "fetch", (method: () => Promise<Response>, self, rest: Parameters<typeof fetch>) => {
  const request = rest[0] instanceof Request ? rest[0] : { method: "GET", url: rest[0] };
  const barrier = sending(rest[1]?.method ?? request.method, request.url);
  if (!barrier) return withCause(apply(method, self, rest));
  // In a later task, since a page may try again at once, and for ever.
  const answer = (resolve: (reply: Response) => void, reject: (error: Error) => void) =>
    barrier.lenient ? resolve(Response.json({})) : reject(new TypeError("Failed to fetch"));
  return withCause(new NativePromise((resolve, reject) => setTimeout(answer, 0, resolve, reject)));
});
for (const name of ["json", "text"]) {
  wrap(Response.prototype, name, (method: () => Promise<unknown>, self, rest) =>
    withCause(apply(method, self, rest)),
  );
}

const opened = new WeakMap<XMLHttpRequest, unknown[]>();
wrap(XMLHttpRequest.prototype, "open", (method, self, rest) => {
  weakSet(opened, self, rest);
  return apply(method, self, rest);
});
wrap(XMLHttpRequest.prototype, "send", (method, self, rest) => {
  const request = weakGet(opened, self);
  const barrier = request && sending(request[0], request[1]);
  if (barrier) {
    const waits = request.length > 2 && !request[2];
    if (waits && !barrier.lenient) throw new DOMException("Failed to load", "NetworkError");
    open(self, "GET", barrier.lenient ? "data:application/json,{}" : "blob:held-back", !waits);
  }
  listen(self, "readystatechange", captureCause(), true);
  return apply(method, self, rest);
});

wrap(Navigator.prototype, "sendBeacon", (method, self, rest) =>
  sending("BEACON", rest[0]) ? false : apply(method, self, rest),
);
wrap(WebSocket.prototype, "send", (method, self, rest) =>
  sending("SOCKET", self.url) ? undefined : apply(method, self, rest),
);

function isFormHeld(form: EventTarget, button?: HTMLElement | null) {
  const said = (name: string) =>
    (button && attribute(button, `form${name}`)) ?? attribute(form, name);
  const method = (said("method") ?? "get").toLowerCase();
  return method !== "dialog" && !!heldBy(method, said("action") ?? "");
}
wrap(HTMLFormElement.prototype, "submit", (method, self, rest) =>
  isFormHeld(self) ? undefined : apply(method, self, rest),
);

/** The form's own handlers go first, since they may close the overlay with no request. */
export function onSubmit(event: SubmitEvent) {
  if (!barrierNow()) return;
  const stop = () => {
    if (!event.defaultPrevented && isFormHeld(event.target as EventTarget, event.submitter))
      event.preventDefault();
  };
  listen(event.target as EventTarget, "submit", stop, { once: true });
}

// Pictures still load. One that is never put on the page is only there to send its request.
wrapSetter(HTMLImageElement.prototype, "src", (set, self, rest) => {
  if (self.isConnected || !barrierNow()) return apply(set, self, rest);
  const resume = captureCause();
  setTimeout(() => {
    resume();
    if (self.isConnected || !heldBy("GET", rest[0])) apply(set, self, rest);
    else dispatch(self, new Event("error"));
  });
});
