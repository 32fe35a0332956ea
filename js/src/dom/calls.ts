// How `BrowserPage.call` reaches a script in its isolated world.

/** Each of `calls` takes and returns plain JSON. `helpers` are for DevTools, and may not. */
export function exposeCalls(calls: Record<string, (args: never) => unknown>, helpers = {}): void {
  const call = async (name: string, args: never) => {
    const called = calls[name];
    if (!called) throw new Error(`there is no call "${name}"`);
    return JSON.stringify((await called(args)) ?? null);
  };
  Object.assign(globalThis, { surefoot: { call, ...helpers } });
}
