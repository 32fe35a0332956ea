// Effects that neither a MutationObserver nor the network shows.

import type { Reaction } from "../wire";
import { CHANGED, captureCause, reacted, withCause } from "./attribution";
import { barrierNow } from "./barrier";
import {
  apply,
  listen,
  type Members,
  NativePromise,
  type Trap,
  wrap,
  wrapSetter,
} from "./builtins";

const { construct: instantiate, getOwnPropertyDescriptor } = Reflect;
const { Animation } = window;

/** What goes on when the browser has answered is still behind the barrier. */
function followed(answer: unknown) {
  if (typeof answer !== "object" || !barrierNow()) return answer;
  if (answer instanceof Animation) {
    withCause(answer.finished).catch(() => {});
    listen(answer, "finish", captureCause());
  }
  return answer instanceof NativePromise ? withCause(answer) : answer;
}

function notice(
  owner: object | undefined,
  names: string[],
  how: Reaction,
  options?: { confined: boolean },
) {
  const noticing: Trap<object> = (method, self, rest) => {
    reacted(how, options);
    return followed(apply(method, self, rest));
  };
  for (const name of owner ? names : []) {
    const found = getOwnPropertyDescriptor(owner as object, name);
    if (found) (found.set ? wrapSetter : wrap)(owner as object, name, noticing);
  }
}

type Constructor = new (...given: unknown[]) => object;
/** The page's classes by name. Some exist only in a secure context. */
declare const window: Window & { Animation: typeof globalThis.Animation } & Members<
    Constructor | undefined
  >;

const proto = (name: string): object | undefined => window[name]?.prototype;
for (const name of ["Worker", "SharedWorker", "WebSocket", "EventSource"]) {
  const construct: ProxyHandler<Constructor>["construct"] = (made, given, as) => {
    reacted("a connection opened");
    return instantiate(made, given, as);
  };
  if (window[name]) window[name] = new Proxy(window[name], { construct });
}
// The browser answers these later, and the handler goes on from there.
const WAITS = "the page began some work";
notice(proto("LockManager"), ["request"], WAITS);
notice(proto("SubtleCrypto"), ["digest", "sign", "encrypt", "importKey", "generateKey"], WAITS);
notice(proto("SubtleCrypto"), ["deriveBits", "deriveKey"], WAITS);
notice(proto("FileReader"), ["readAsText", "readAsDataURL", "readAsArrayBuffer"], WAITS);
notice(proto("Blob"), ["text", "arrayBuffer"], WAITS);
notice(proto("Geolocation"), ["getCurrentPosition"], WAITS);
notice(proto("CredentialsContainer"), ["get", "create"], WAITS);
const STORED = "storage changed";
notice(proto("IDBObjectStore"), ["add", "put", "delete", "clear"], STORED);
notice(proto("IDBFactory"), ["open", "deleteDatabase"], STORED);
notice(proto("IDBDatabase"), ["transaction"], STORED);
notice(proto("CacheStorage"), ["open", "delete"], STORED);
notice(proto("Cache"), ["put", "add", "delete"], STORED);
notice(proto("CookieStore"), ["set", "delete"], STORED);
notice(proto("Document"), ["cookie"], STORED);
notice(proto("Storage"), ["setItem", "removeItem", "clear"], STORED);
notice(proto("Clipboard"), ["write", "writeText"], "the clipboard changed");
notice(proto("HTMLInputElement"), ["showPicker"], CHANGED);
notice(proto("HTMLImageElement"), ["src"], CHANGED);
notice(proto("HTMLMediaElement"), ["play", "pause", "muted", "volume", "currentTime"], CHANGED);
notice(proto("HTMLFormElement"), ["submit", "reset"], CHANGED);
notice(proto("HTMLElement"), ["click", "showPopover", "hidePopover"], CHANGED);
notice(proto("Element"), ["animate", "requestFullscreen"], CHANGED);
notice(proto("Document"), ["execCommand", "startViewTransition", "adoptedStyleSheets"], CHANGED);
notice(proto("CSSStyleSheet"), ["insertRule", "deleteRule", "replace", "replaceSync"], CHANGED);
notice(proto("StyleSheet"), ["disabled"], CHANGED);
notice(proto("CanvasRenderingContext2D"), ["clearRect", "fillRect", "fillText"], CHANGED);
notice(proto("CanvasRenderingContext2D"), ["fill", "stroke", "drawImage"], CHANGED);
notice(window, ["print", "open"], CHANGED);
// These move the focus or the view, and no content.
const VIEW = { confined: true };
notice(proto("HTMLInputElement"), ["select"], CHANGED, VIEW);
notice(proto("HTMLTextAreaElement"), ["select"], CHANGED, VIEW);
notice(proto("HTMLElement"), ["focus"], CHANGED, VIEW);
notice(proto("Element"), ["scrollTop", "scrollLeft"], CHANGED, VIEW);
notice(proto("Element"), ["scrollIntoView", "scrollTo", "scrollBy"], CHANGED, VIEW);
notice(window, ["scrollTo", "scrollBy"], CHANGED, VIEW);
