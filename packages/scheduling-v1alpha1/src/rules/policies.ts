import { exactlyOne, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IPodGroupPolicy } from "../../generated/types.js";

export function checkPodGroupPolicy(policy: Wire<IPodGroupPolicy>, report: Report): void {
  exactlyOne(policy, report, ["basic", "gang"]);
}
