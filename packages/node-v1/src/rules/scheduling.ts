import type { IToleration } from "@kubekinds/core-v1";
import { type RuleContext, repeatsIn, type Wire } from "@kubekinds/runtime/internal";

function identityOf({ key, operator, value, effect }: Wire<IToleration>): string {
  return JSON.stringify([key, operator, value, effect].map((part) => part ?? ""));
}

export function distinctTolerations(tolerations: Wire<IToleration>[], context: RuleContext): void {
  for (const [index] of repeatsIn(tolerations, identityOf))
    context.error("duplicate", [index], "has the key, operator, value and effect of an earlier entry; remove one");
}
