import { addQuantities, compareQuantities } from "@kubekinds/apimachinery";
import type { IPod } from "@kubekinds/core-v1";
import { quantitySign, type Wire } from "@kubekinds/runtime/internal";

/** Only CPU and memory count, and only above zero. Even an empty `resources` on the pod hides those of its containers. */
export function qosClassOf({ spec }: Wire<IPod>): "BestEffort" | "Burstable" | "Guaranteed" {
  const containers = [...(spec?.containers ?? []), ...(spec?.initContainers ?? [])];
  const all = spec?.resources ? [spec.resources] : containers.map(({ resources }) => resources);
  const amounts = (side: "requests" | "limits", name: string): (string | number)[] =>
    all.map((resources) => resources?.[side]?.[name] ?? 0).filter((amount) => quantitySign(amount) > 0);
  const pairs = ["cpu", "memory"].map((name) => [amounts("requests", name), amounts("limits", name)] as const);
  if (pairs.flat(2).length === 0) return "BestEffort";
  const total = (list: (string | number)[]): string | number => list.reduce((sum, each) => addQuantities(sum, each), 0);
  const isGuaranteed = pairs.every(
    ([requests, limits]) => limits.length === all.length && compareQuantities(total(requests), total(limits)) === 0,
  );
  return isGuaranteed ? "Guaranteed" : "Burstable";
}
