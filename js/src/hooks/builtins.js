// The hooks run in the page's own world, before its scripts. They keep their own copies of the
// built-ins, which a page may replace.

export const apply = Reflect.apply;
export const CustomEvent = window.CustomEvent;
export const FocusEvent = window.FocusEvent;
export const NativePromise = window.Promise;

export const unbound =
  (method) =>
  (self, ...rest) =>
    apply(method, self, rest);

export const dispatch = unbound(EventTarget.prototype.dispatchEvent);
export const listen = unbound(EventTarget.prototype.addEventListener);
export const weakAdd = unbound(WeakSet.prototype.add);
export const weakHas = unbound(WeakSet.prototype.has);
export const weakGet = unbound(WeakMap.prototype.get);
export const weakSet = unbound(WeakMap.prototype.set);

// Both worlds see this event target, and `document.open()` does not clear its listeners.
export const bus = performance;
export const now = bus.now.bind(bus);
export const tell = (text) => dispatch(bus, new CustomEvent("surefoot:said", { detail: text }));

/** The page's scripts have run already, so some of its listeners and timers are not known. */
export const late = document.readyState !== "loading" && location.protocol !== "about:";

export function wrap(owner, name, around) {
  if (typeof owner?.[name] === "function") owner[name] = new Proxy(owner[name], { apply: around });
}

export function wrapSetter(owner, name, around) {
  const found = Reflect.getOwnPropertyDescriptor(owner, name);
  Reflect.defineProperty(owner, name, { ...found, set: new Proxy(found.set, { apply: around }) });
}
