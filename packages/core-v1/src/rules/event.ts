import { qualifiedName } from "@kubekinds/apimachinery/internal";
import { maxSize, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IEvent } from "../../generated/types.js";

type Namespace = string | null | undefined;

/** An event about a cluster-wide object must be in an `allowed` namespace. One with none gets it from the request. */
export function verifyClusterEventNamespace(
  namespace: Namespace,
  allowed: string[],
  field: string,
  context: RuleContext,
): void {
  if (namespace && !allowed.includes(namespace))
    context.required([field, "namespace"], `unless the event is in the namespace ${allowed.join(" or ")}`);
}

/** The fields that an event with an eventTime needs. The core and events APIs name the `reporter` field differently. */
export function verifyEventReport<Reporter extends string>(
  event: { [Field in Reporter | "reportingInstance" | "action" | "reason"]?: string | null },
  reporter: Reporter,
  context: RuleContext,
): void {
  for (const field of [reporter, "reportingInstance", "action", "reason"] as const) {
    const text = event[field];
    if (!text) context.required(field, "with eventTime");
    else if (field === reporter) qualifiedName(text, context, field);
    else maxSize(text, context, 128, field);
  }
}

export function checkEvent(event: Wire<IEvent>, context: RuleContext): void {
  const own = event.metadata?.namespace;
  const involved = event.involvedObject?.namespace;
  if (event.eventTime) {
    verifyEventReport(event, "reportingComponent", context);
    maxSize(event.message, context, 1024, "message");
  }
  if (!involved)
    verifyClusterEventNamespace(
      own,
      event.eventTime ? ["default", "kube-system"] : ["default"],
      "involvedObject",
      context,
    );
  else if (own && own !== involved && !event.eventTime)
    context.invalid("involvedObject.namespace", involved, "be the event's own namespace");
}
