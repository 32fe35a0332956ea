// A request is announced with its cause, and its reply carries that cause on.
import { apply, listen, tell, unbound, weakGet, weakSet, wrap } from "./builtins.js";
import { current, currentCause, enter } from "./causes.js";

const { Request, URL } = window;
const then = unbound(Promise.prototype.then);

function carried(promise) {
  const inherited = current.cause;
  const settled = (value) => {
    enter(inherited);
    return value;
  };
  return then(promise, settled, (error) => {
    throw settled(error);
  });
}

function sending(method, url) {
  if (currentCause() <= 0) return;
  try {
    tell(`sent ${current.cause} ${method} ${new URL(url, document.baseURI).href}`);
  } catch {
    // The call itself reports a bad URL to the page.
  }
}
wrap(window, "fetch", (method, self, rest) => {
  const request = rest[0] instanceof Request ? rest[0] : { method: "GET", url: rest[0] };
  sending(rest[1]?.method ?? request.method, request.url);
  return carried(apply(method, self, rest));
});
for (const name of ["json", "text"]) {
  wrap(Response.prototype, name, (method, self, rest) => carried(apply(method, self, rest)));
}
const opened = new WeakMap();
wrap(XMLHttpRequest.prototype, "open", (method, self, rest) => {
  weakSet(opened, self, rest);
  return apply(method, self, rest);
});
wrap(XMLHttpRequest.prototype, "send", (method, self, rest) => {
  const inherited = current.cause;
  const request = weakGet(opened, self);
  if (request) sending(request[0], request[1]);
  listen(self, "readystatechange", () => enter(inherited), true);
  return apply(method, self, rest);
});
wrap(Navigator.prototype, "sendBeacon", (method, self, rest) => {
  sending("BEACON", rest[0]);
  return apply(method, self, rest);
});
wrap(WebSocket.prototype, "send", (method, self, rest) => {
  sending("SOCKET", self.url);
  return apply(method, self, rest);
});
