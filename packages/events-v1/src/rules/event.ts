import { isStored } from "@kubekinds/apimachinery/internal";
import { verifyClusterEventNamespace, verifyEventReport } from "@kubekinds/core-v1/internal";
import { allowOnly, inRange, maxSize, type Report, type Wire, withdraw } from "@kubekinds/runtime/internal";
import type { IEvent, IEventSeries } from "../../generated/types.js";

const ONLY_READ = "on a new event; it only shows what the core API wrote";

function verifySeries({ count, lastObservedTime }: Wire<IEventSeries>, report: Report): void {
  if (count == null) report.required("count");
  inRange(count, report, 2, undefined, "count");
  if (!lastObservedTime) report.required("lastObservedTime");
}

function forbidCoreFields(event: Wire<IEvent>, report: Report): void {
  for (const field of ["deprecatedCount", "deprecatedFirstTimestamp", "deprecatedLastTimestamp"] as const)
    if (event[field]) report.forbidden(field, ONLY_READ);
  if (event.deprecatedSource?.component || event.deprecatedSource?.host)
    report.forbidden("deprecatedSource", ONLY_READ);
}

export function checkEvent(event: Wire<IEvent>, report: Report): void {
  if (isStored(event.metadata)) {
    // The core API takes any name, such as one made from that of the ClusterRole "system:node".
    withdraw(report, ([field, inner]) => field === "metadata" && inner === "name");
    return;
  }
  if (!event.eventTime) report.required("eventTime");
  if (event.type) allowOnly(event.type, report, ["Normal", "Warning"], "type");
  else report.required("type");
  verifyEventReport(event, "reportingController", report);
  maxSize(event.note, report, 1024, "note");
  if (event.series) report.within("series", event.series, verifySeries);
  forbidCoreFields(event, report);
  if (!event.regarding?.namespace)
    verifyClusterEventNamespace(event.metadata?.namespace, ["default", "kube-system"], "regarding", report);
}
