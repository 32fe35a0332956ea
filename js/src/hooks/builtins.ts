// The hooks run in the page's own world, before its scripts. They keep their own copies of the
// built-ins, which a page may replace.

/** A proxy trap for calls of a built-in method. `Args` is what the page is expected to pass. */
export type Trap<Self, Args = unknown[], Result = unknown> = (
  method: () => Result,
  self: Self,
  rest: Args,
) => unknown;

/** An object whose members are looked up by name. */
export type Members<Member> = Record<string, Member>;

type Callable = (...rest: never[]) => unknown;

export const apply: <Result>(
  method: (...rest: never[]) => Result,
  self: unknown,
  rest: ArrayLike<unknown>,
) => Result = Reflect.apply;
export const CustomEvent = window.CustomEvent;
export const FocusEvent = window.FocusEvent;
export const NativePromise = window.Promise;

export const unbound =
  <Args extends unknown[], Result>(method: (...rest: Args) => Result) =>
  (self: object | string, ...rest: Args): Result =>
    apply(method as Callable, self, rest) as Result;

export const dispatch = unbound(EventTarget.prototype.dispatchEvent);
export const listen = unbound(EventTarget.prototype.addEventListener) as <Heard extends Event>(
  target: EventTarget,
  type: string,
  listener: (event: Heard) => void,
  options?: boolean | AddEventListenerOptions,
) => void;
export const weakAdd = unbound(WeakSet.prototype.add);
export const weakHas = unbound(WeakSet.prototype.has);
export const weakGet: <Value>(map: WeakMap<object, Value>, key: object) => Value | undefined =
  unbound(WeakMap.prototype.get);
export const weakSet: <Value>(map: WeakMap<object, Value>, key: object, value: Value) => void =
  unbound(WeakMap.prototype.set);

// Both worlds see this event target, and `document.open()` does not clear its listeners.
export const sharedTarget = performance;
export const now = sharedTarget.now.bind(sharedTarget);
export const tell = (text: string) =>
  dispatch(sharedTarget, new CustomEvent("surefoot:said", { detail: text }));

/** The page's scripts have run already, so some of its listeners and timers are not known. */
export const late = document.readyState !== "loading" && location.protocol !== "about:";

export function wrap<Self extends object, Args extends unknown[] = unknown[], Result = unknown>(
  owner: Self | undefined,
  name: string,
  around: Trap<Self, Args, Result>,
) {
  if (typeof (owner as Members<unknown> | undefined)?.[name] === "function")
    (owner as Members<unknown>)[name] = new Proxy((owner as Members<() => Result>)[name], {
      apply: around,
    });
}

export function wrapSetter<Self extends object>(owner: Self, name: string, around: Trap<Self>) {
  const found = Reflect.getOwnPropertyDescriptor(owner, name) as { set: () => void };
  Reflect.defineProperty(owner, name, { ...found, set: new Proxy(found.set, { apply: around }) });
}
