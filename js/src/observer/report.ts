// Messages to Python.

import type { PageReport } from "../wire";

declare global {
  /** The binding that takes a report to Python. The timeline's world has none. */
  var surefootReport: ((json: string) => void) | undefined;
}

export function report(message: PageReport) {
  globalThis.surefootReport?.(JSON.stringify(message));
}
