// Effects that neither a MutationObserver nor the network shows.
import { apply } from "./builtins.js";
import { CHANGED, reacted } from "./causes.js";

const { construct: instantiate, getOwnPropertyDescriptor, defineProperty } = Reflect;

function notice(owner, names, how) {
  for (const name of names) {
    const found = owner && getOwnPropertyDescriptor(owner, name);
    const slot = found?.set ? "set" : "value";
    if (typeof found?.[slot] !== "function") continue;
    const noticing = (method, self, rest) => {
      reacted(how);
      return apply(method, self, rest);
    };
    defineProperty(owner, name, {
      ...found,
      [slot]: new Proxy(found[slot], { apply: noticing }),
    });
  }
}

const proto = (name) => window[name]?.prototype;
for (const name of ["Worker", "MessagePort", "BroadcastChannel", "ServiceWorker"]) {
  notice(proto(name), ["postMessage"], "a message was posted");
}
for (const name of ["Worker", "SharedWorker", "WebSocket", "EventSource"]) {
  const construct = (made, given, as) => {
    reacted("a connection opened");
    return instantiate(made, given, as);
  };
  if (window[name]) window[name] = new Proxy(window[name], { construct });
}
notice(window, ["postMessage"], "a message was posted");
notice(proto("RTCDataChannel"), ["send"], "a message was posted");
notice(proto("Scheduler"), ["postTask"], "a timer started");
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
notice(proto("HTMLInputElement"), ["value", "valueAsNumber", "checked"], CHANGED);
notice(proto("HTMLInputElement"), ["stepUp", "stepDown", "select", "showPicker"], CHANGED);
notice(proto("HTMLTextAreaElement"), ["value", "setRangeText", "select"], CHANGED);
notice(proto("HTMLSelectElement"), ["value", "selectedIndex"], CHANGED);
notice(proto("HTMLOptionElement"), ["selected"], CHANGED);
notice(proto("HTMLImageElement"), ["src"], CHANGED);
notice(proto("HTMLMediaElement"), ["play", "pause", "muted", "volume", "currentTime"], CHANGED);
notice(proto("HTMLFormElement"), ["submit", "reset"], CHANGED);
notice(proto("HTMLElement"), ["focus", "click", "showPopover", "hidePopover"], CHANGED);
notice(proto("Element"), ["animate", "requestFullscreen", "scrollTop", "scrollLeft"], CHANGED);
notice(proto("Element"), ["scrollIntoView", "scrollTo", "scrollBy"], CHANGED);
notice(proto("Document"), ["execCommand", "startViewTransition", "adoptedStyleSheets"], CHANGED);
notice(proto("CSSStyleSheet"), ["insertRule", "deleteRule", "replace", "replaceSync"], CHANGED);
notice(proto("StyleSheet"), ["disabled"], CHANGED);
notice(proto("CanvasRenderingContext2D"), ["clearRect", "fillRect", "fillText"], CHANGED);
notice(proto("CanvasRenderingContext2D"), ["fill", "stroke", "drawImage"], CHANGED);
notice(window, ["scrollTo", "scrollBy", "print", "open"], CHANGED);
