// What the isolated world may ask of the hooks. Its side is js/src/dom/hookMessages.ts.

import { beginAction, current, currentCause, heard } from "./attribution";
import { raiseBarrier } from "./barrier";
import { late, listen, sharedTarget, tell } from "./builtins";
import { listenToInput } from "./input";
import {
  actionsTimers,
  debounceTimers,
  focusTimers,
  hasIntervalToRun,
  hasTimers,
  shortTimers,
} from "./timers";

const SETTLING_MS = 30;
const DEFERRED_MS = 800;

listen(sharedTarget, "surefoot:ask", ({ detail }: CustomEvent<string>) => {
  if (detail === "cause") tell(`cause ${currentCause()}`);
  else if (detail === "timers") tell(`timers ${shortTimers()}`);
  else if (detail === "settling") tell(`settling ${actionsTimers(SETTLING_MS)}`);
  else if (detail === "deferred") tell(`deferred ${actionsTimers(DEFERRED_MS)}`);
  else if (detail === "debounced") tell(`debounced ${debounceTimers()}`);
  else if (detail === "focusing") tell(`focusing ${focusTimers()}`);
  else if (detail === "scheduled") tell(`scheduled ${hasTimers()}`);
  else if (detail === "interval") tell(`interval ${hasIntervalToRun()}`);
  else if (detail === "late") tell(`late ${late}`);
  else if (detail === "listen") listenToInput();
  else if (detail === "hear") heard();
  else if (detail === "count-all") current.everyEventCounts = true;
  else if (detail === "strict" || detail === "lenient") raiseBarrier(detail === "lenient");
  else beginAction(+detail);
});
