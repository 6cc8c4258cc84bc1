import type { RuleContext } from "@kubekinds/runtime/internal";
import type { Ratcheting } from "@kubekinds/runtime/internal/updates";

export function checkPodDisruptionBudgetUpdate(
  _next: object,
  _previous: object,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  ratcheting.allowIfPresent({ rule: "selectorValue" });
}
