import { exactlyOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IPodGroupPolicy } from "../../generated/types.js";

export function checkPodGroupPolicy(policy: Wire<IPodGroupPolicy>, context: RuleContext): void {
  exactlyOne(policy, context, ["basic", "gang"]);
}
