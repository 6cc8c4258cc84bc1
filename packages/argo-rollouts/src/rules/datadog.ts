import { parseGoDuration, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IDatadogMetric } from "../../generated/types.js";
import { hasPlaceholder } from "./placeholders.js";

/** The provider makes these checks before its first measurement, in validateIncomingProps. */
export function checkDatadogMetric(metric: Wire<IDatadogMetric>, context: RuleContext): void {
  const { apiVersion, query, formula, aggregator, requestTimeout } = metric;
  const queries = Object.keys(metric.queries ?? {}).length;
  if (query && queries > 0) context.forbidden("queries", "together with query; keep one of them");
  else if (!query && (apiVersion === "v1" || queries === 0))
    context.required("query", "unless apiVersion is v2 and queries is set");
  if (formula && queries === 0) context.forbidden("formula", "without queries");
  if (!formula && queries > 1) context.required("formula", "with more than one query");
  if (aggregator && apiVersion === "v1") context.forbidden("aggregator", "unless apiVersion is v2");
  if (requestTimeout && !hasPlaceholder(requestTimeout) && !((parseGoDuration(requestTimeout) ?? 0) > 0))
    context.invalid("requestTimeout", requestTimeout, 'be a duration above zero, such as "30s"');
}
