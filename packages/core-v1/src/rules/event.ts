import { qualifiedName } from "@kubekinds/apimachinery/internal";
import { maxSize, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IEvent } from "../../generated/types.js";

type Namespace = string | null | undefined;

/** An event with no namespace passes, since the request may name a fitting one. */
export function verifyClusterEventNamespace(
  namespace: Namespace,
  allowed: string[],
  field: string,
  report: Report,
): void {
  if (namespace && !allowed.includes(namespace))
    report.required([field, "namespace"], `unless the event is in the namespace ${allowed.join(" or ")}`);
}

/** Who did what, and why. The two APIs have different names for the reporter's field. */
export function verifyEventReport<Reporter extends string>(
  event: { [Field in Reporter | "reportingInstance" | "action" | "reason"]?: string | null },
  reporter: Reporter,
  report: Report,
): void {
  for (const field of [reporter, "reportingInstance", "action", "reason"] as const) {
    const text = event[field];
    if (!text) report.required(field, "with eventTime");
    else if (field === reporter) qualifiedName(text, report, field);
    else maxSize(text, report, 128, field);
  }
}

export function checkEvent(event: Wire<IEvent>, report: Report): void {
  const own = event.metadata?.namespace;
  const involved = event.involvedObject?.namespace;
  if (event.eventTime) {
    verifyEventReport(event, "reportingComponent", report);
    maxSize(event.message, report, 1024, "message");
  }
  if (!involved)
    verifyClusterEventNamespace(
      own,
      event.eventTime ? ["default", "kube-system"] : ["default"],
      "involvedObject",
      report,
    );
  else if (own && own !== involved && !event.eventTime)
    report.invalid("involvedObject.namespace", involved, "be the event's own namespace");
}
