// The sweep's scripts, for an isolated world that the page cannot alter.
import { exposeCalls } from "../dom/calls";
import { violations } from "./accessibility";
import { prepareScreenshot } from "./freeze";
import { badSelectors, inspect } from "./inspect";
import { resetPage } from "./settle";

exposeCalls({ badSelectors, inspect, prepareScreenshot, resetPage, violations });
