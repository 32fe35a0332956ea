// The sweep's scripts, for an isolated world that the page cannot alter.
import { prepareScreenshot } from "./freeze";
import { badSelectors, inspect } from "./inspect";
import { resetPage } from "./settle";

// What surefoot/tools/sweep calls by name.
Object.assign(globalThis, { badSelectors, inspect, pose: prepareScreenshot, leave: resetPage });
