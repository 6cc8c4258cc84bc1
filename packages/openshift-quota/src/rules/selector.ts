import { isEmptySelector } from "@kubekinds/apimachinery/internal";
import { needsOneOf, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IClusterResourceQuotaSelector } from "../../generated/types.js";

/** A quota may not cover every project. */
export function checkClusterResourceQuotaSelector(
  { labels, annotations }: Wire<IClusterResourceQuotaSelector>,
  context: RuleContext,
): void {
  if (labels && isEmptySelector(labels))
    context.error("invalid", "labels", "must not be empty; leave it out, or name a label");
  else if (!labels && Object.keys(annotations ?? {}).length === 0) needsOneOf(context, ["labels", "annotations"]);
}
