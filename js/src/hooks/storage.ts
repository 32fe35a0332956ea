// Behind the barrier a page may note something new, such as that its banner was closed. It may not
// change or remove what it had stored, such as a cart.

import { captureCause } from "./attribution";
import { type Barrier, barrierNow, holdBack } from "./barrier";
import { apply, listen, unbound, wrap, wrapSetter } from "./builtins";

const getItem = unbound(Storage.prototype.getItem);
const addedBehindBarrier: Record<string, Barrier | null> = Object.create(null);

function isStrict() {
  const barrier = barrierNow();
  return !!barrier && !barrier.lenient;
}

function isHeld(entry: string, exists: boolean) {
  if (!exists) addedBehindBarrier[entry] = barrierNow();
  if (addedBehindBarrier[entry] === barrierNow()) return false;
  holdBack(`a change to ${entry}`);
  return true;
}

for (const name of ["setItem", "removeItem"]) {
  wrap(Storage.prototype, name, (method, self, rest: [string, unknown]) => {
    if (!isStrict()) return apply(method, self, rest);
    const old = getItem(self, rest[0]);
    const isSame = name === "setItem" && old === `${rest[1]}`;
    if (isSame || !isHeld(`the stored "${rest[0]}"`, old !== null)) apply(method, self, rest);
  });
}
wrap(Storage.prototype, "clear", (method, self, rest) =>
  isStrict() && isHeld("the page's storage", true) ? undefined : apply(method, self, rest),
);

wrapSetter(Document.prototype, "cookie", (set, self, rest) => {
  const name = `${rest[0]}`.split("=")[0].trim();
  if (!(isStrict() && isHeld(`the cookie "${name}"`, `; ${self.cookie}`.includes(`; ${name}=`))))
    apply(set, self, rest);
});

for (const name of ["put", "delete", "clear"]) {
  wrap(window.IDBObjectStore?.prototype, name, (method, self, rest) => {
    const request = apply(method, self, rest);
    if (isStrict() && isHeld(`the stored "${self.name}"`, true)) self.transaction.abort();
    return request;
  });
}

function followed(method: () => IDBRequest, self: object, rest: unknown[]) {
  const request = apply(method, self, rest);
  if (barrierNow()) listen(request, "success", captureCause());
  return request;
}
wrap(window.IDBFactory?.prototype, "open", followed);
for (const name of ["get", "getAll", "openCursor"]) {
  wrap(window.IDBObjectStore?.prototype, name, followed);
}
