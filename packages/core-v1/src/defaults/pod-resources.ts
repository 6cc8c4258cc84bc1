import { decodeQuantity } from "@kubekinds/apimachinery/internal/updates";
import { isHugePages, isPodResource, peakNeeds } from "@kubekinds/core-v1/internal";
import { formatQuantity, parseQuantity, RESOURCE_DECIMALS } from "@kubekinds/runtime/internal";
import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type { IPodSpec } from "../../generated/types.js";

/** What the containers need together. A sum is spelt like the first amount in it that is not zero. */
function totals(spec: Stored<IPodSpec>, side: "limits" | "requests", context: Context): [string, string][] {
  const containers = [...(spec.containers ?? []), ...(spec.initContainers ?? [])];
  const needs = peakNeeds(spec, ({ resources }) => resources?.[side]);
  const names = new Set(containers.flatMap(({ resources }) => Object.keys(resources?.[side] ?? {})));
  return [...names].filter(isPodResource).map((name) => {
    const amounts = containers.map(({ resources }) => parseQuantity(resources?.[side]?.[name] ?? 0));
    const format = amounts.find(({ digits }) => digits !== 0n)?.format ?? "DecimalSI";
    const total = formatQuantity({ digits: needs.get(name) ?? 0n, exponent: -RESOURCE_DECIMALS, format });
    return [name, decodeQuantity(total, context)];
  });
}

/** The resources of a whole Pod follow from its containers', as in defaultHugePagePodLimits and defaultPodRequests. */
export function setPodResources(spec: Stored<IPodSpec>, context: Context): void {
  const { resources } = spec;
  const [limits, requests] = [{ ...resources?.limits }, { ...resources?.requests }];
  if (!resources || Object.keys({ ...limits, ...requests }).length === 0) return;
  for (const [name, total] of totals(spec, "limits", context)) {
    if (isHugePages(name) && !(name in requests)) limits[name] ??= total;
  }
  if (Object.keys(limits).length === 0) return;
  for (const [name, total] of totals(spec, "requests", context)) if (!isHugePages(name)) requests[name] ??= total;
  for (const [name, limit] of Object.entries(limits)) if (isPodResource(name)) requests[name] ??= limit;
  Object.assign(resources, { limits, requests });
}
