import { verifyEventReport } from "@kubekinds/core-v1/internal";
import { verifySeries } from "@kubekinds/events-v1/internal";
import type { RuleContext } from "@kubekinds/runtime/internal";
import { isEqual, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IEvent } from "../../generated/types.js";

/** The series is all that can change, and the server checks it only when it does. The rest is as in the core API. */
export function checkEventUpdate(next: Stored<IEvent>, previous: Stored<IEvent>, context: RuleContext): void {
  if (next.eventTime) verifyEventReport(next, "reportingController", context);
  if (next.series && !isEqual(next.series, previous.series)) context.within("series", next.series, verifySeries);
}
