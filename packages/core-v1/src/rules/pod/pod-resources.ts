// The resources of a whole pod, against those of its containers.
import {
  ownValue,
  PodLevelResources,
  type QuantityValue,
  quantityUnits,
  RESOURCE_DECIMALS,
  type RuleContext,
} from "@kubekinds/runtime/internal";
import { type AnyContainer, eachContainer, type Spec } from "./parts.js";
import { isContainerResource, isHugePages } from "./resource-names.js";
import { type Amounts, hasCpuOrMemory, hugePagesNeedCpuOrMemory } from "./resources.js";

type Side = "requests" | "limits";

export function isPodResource(name: string): boolean {
  return name === "cpu" || name === "memory" || isHugePages(name);
}

function units(quantity: unknown): bigint {
  return quantityUnits(quantity as QuantityValue, RESOURCE_DECIMALS);
}

/** By resource, the most that the containers need at one time. Init containers run in turn, and sidecars stay. */
export function peakNeeds(
  spec: Spec,
  amountsOf: (container: AnyContainer) => Amounts | null | undefined,
): Map<string, bigint> {
  const running = new Map<string, bigint>();
  const peaks = new Map<string, bigint>();
  const start = (container: AnyContainer, stays: boolean): void => {
    for (const [name, quantity] of Object.entries(amountsOf(container) ?? {})) {
      const need = (running.get(name) ?? 0n) + units(quantity);
      if (stays) running.set(name, need);
      if (need > (peaks.get(name) ?? 0n)) peaks.set(name, need);
    }
  };
  for (const container of spec.initContainers ?? []) start(container, container.restartPolicy === "Always");
  for (const container of spec.containers ?? []) start(container, true);
  return peaks;
}

function verifyCovers(spec: Spec, context: RuleContext, side: Side, name: string, need: bigint): void {
  const quantity = ownValue(spec.resources?.[side] ?? undefined, name);
  if (quantity !== undefined && isPodResource(name) && need > units(quantity))
    context.invalid(
      ["resources", side, name],
      quantity,
      `cover its containers' ${context.show(Number(need) / 1000)}`,
      "range",
    );
}

export function verifyPodResources(spec: Spec, context: RuleContext): void {
  const { resources } = spec;
  if (!resources || !context.enabled(PodLevelResources) || spec.os?.name === "windows") return;
  if (resources.claims) context.forbidden("resources.claims", "on a whole pod; move it to a container");
  for (const side of ["requests", "limits"] as const) {
    for (const name in resources[side]) {
      if (isContainerResource(name) && !isPodResource(name))
        context.invalid(["resources", side, name], name, "be cpu, memory or hugepages-SIZE on a whole pod");
    }
    for (const [name, need] of peakNeeds(spec, (container) => container.resources?.[side]))
      if (side === "requests" || isHugePages(name)) verifyCovers(spec, context, side, name, need);
  }
  eachContainer(spec, context, (container, list) => {
    for (const [name, limit] of Object.entries(container.resources?.limits ?? {})) {
      const most =
        (name === "cpu" || name === "memory") && list === "containers" ? resources.limits?.[name] : undefined;
      if (most !== undefined && units(limit) > units(most))
        context.invalid(
          ["resources", "limits", name],
          limit,
          `be at most the pod's limit (${context.show(most)})`,
          "range",
        );
    }
  });
}

/** In a Pod, a container's requests default to its limits, and the pod's requests to those of its containers. */
export function verifyDefaultedResources(spec: Spec, context: RuleContext): void {
  const { resources } = spec;
  if (!resources || !context.enabled(PodLevelResources)) return;
  const needs = peakNeeds(spec, ({ resources }) => ({ ...resources?.limits, ...resources?.requests }));
  for (const [name, need] of needs)
    verifyCovers(
      spec,
      context,
      ownValue(resources.requests ?? undefined, name) === undefined ? "limits" : "requests",
      name,
      need,
    );
  if (![...(spec.containers ?? []), ...(spec.initContainers ?? [])].some(({ resources }) => hasCpuOrMemory(resources)))
    context.within("resources", resources, hugePagesNeedCpuOrMemory);
}
