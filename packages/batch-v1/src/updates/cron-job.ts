import { cronSchedule } from "@kubekinds/batch-v1/internal";
import type { RuleContext } from "@kubekinds/runtime/internal";
import type { Ratcheting, Stored } from "@kubekinds/runtime/internal/updates";
import type { ICronJobSpec } from "../../generated/types.js";

type Spec = Stored<ICronJobSpec>;

export function checkCronJobSpecUpdate(next: Spec, previous: Spec, context: RuleContext, ratcheting: Ratcheting): void {
  if (next.timeZone === previous.timeZone) ratcheting.skip({ field: "timeZone" });
  // A schedule may go on naming its zone with TZ or CRON_TZ, but not beside timeZone.
  const zoneless = /^(?:CRON_)?TZ=\S* +(.*)$/s.exec(next.schedule ?? "")?.[1];
  if (zoneless === undefined || !previous.schedule?.includes("TZ") || next.timeZone !== undefined) return;
  ratcheting.skip({ field: "schedule" });
  context.within("schedule", zoneless, cronSchedule);
}
