import { isStored } from "@kubekinds/apimachinery/internal";
import { verifyClusterEventNamespace, verifyEventReport } from "@kubekinds/core-v1/internal";
import { allowOnly, type Exemption, inRange, maxSize, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IEvent, IEventSeries } from "../../generated/types.js";

const ONLY_READ = "on a new event; it only shows what the core API wrote";

export function verifySeries({ count, lastObservedTime }: Wire<IEventSeries>, context: RuleContext): void {
  if (count == null) context.required("count");
  inRange(count, context, 2, undefined, "count");
  if (!lastObservedTime) context.required("lastObservedTime");
}

function forbidCoreFields(event: Wire<IEvent>, context: RuleContext): void {
  for (const field of ["deprecatedCount", "deprecatedFirstTimestamp", "deprecatedLastTimestamp"] as const)
    if (event[field]) context.forbidden(field, ONLY_READ);
  if (event.deprecatedSource?.component || event.deprecatedSource?.host)
    context.forbidden("deprecatedSource", ONLY_READ);
}

export function checkEvent(event: Wire<IEvent>, context: RuleContext): void {
  if (isStored(event.metadata)) return;
  if (!event.eventTime) context.required("eventTime");
  if (event.type) allowOnly(event.type, context, ["Normal", "Warning"], "type");
  else context.required("type");
  verifyEventReport(event, "reportingController", context);
  maxSize(event.note, context, 1024, "note");
  if (event.series) context.within("series", event.series, verifySeries);
  forbidCoreFields(event, context);
  if (!event.regarding?.namespace)
    verifyClusterEventNamespace(event.metadata?.namespace, ["default", "kube-system"], "regarding", context);
}

/** A stored event may have come through the core API, which takes any name, such as one made from "system:node". */
export function exemptEvent({ metadata }: Wire<IEvent>): Exemption[] {
  return isStored(metadata) ? [{ path: "metadata.name" }] : [];
}
