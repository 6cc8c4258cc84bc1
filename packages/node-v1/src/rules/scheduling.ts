import type { IToleration } from "@kubekinds/core-v1";
import type { Report, Wire } from "@kubekinds/runtime/internal";

export function distinctTolerations(tolerations: Wire<IToleration>[], report: Report): void {
  const seen = new Set<string>();
  for (const [index, { key, operator, value, effect }] of tolerations.entries()) {
    const identity = JSON.stringify([key, operator, value, effect].map((part) => part ?? ""));
    if (seen.has(identity))
      report.error("duplicate", [index], "has the key, operator, value and effect of an earlier entry; remove one");
    seen.add(identity);
  }
}
