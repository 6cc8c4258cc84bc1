import { atMostOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IPodDisruptionBudgetSpec } from "../../generated/types.js";

export function checkPodDisruptionBudgetSpec(spec: Wire<IPodDisruptionBudgetSpec>, context: RuleContext): void {
  atMostOne(spec, context, ["minAvailable", "maxUnavailable"]);
}
