import { atMostOne, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IPodDisruptionBudgetSpec } from "../../generated/types.js";

export function checkPodDisruptionBudgetSpec(spec: Wire<IPodDisruptionBudgetSpec>, report: Report): void {
  atMostOne(spec, report, ["minAvailable", "maxUnavailable"]);
}
