import type { IToleration } from "@kubekinds/core-v1";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";

export function distinctTolerations(tolerations: Wire<IToleration>[], context: RuleContext): void {
  const seen = new Set<string>();
  for (const [index, { key, operator, value, effect }] of tolerations.entries()) {
    const identity = JSON.stringify([key, operator, value, effect].map((part) => part ?? ""));
    if (seen.has(identity))
      context.error("duplicate", [index], "has the key, operator, value and effect of an earlier entry; remove one");
    seen.add(identity);
  }
}
