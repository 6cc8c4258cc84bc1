import { exactlyOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IPodGroupResourceClaim, IPodGroupSchedulingPolicy } from "../../generated/types.js";

export function checkPodGroupSchedulingPolicy(policy: Wire<IPodGroupSchedulingPolicy>, context: RuleContext): void {
  exactlyOne(policy, context, ["basic", "gang"]);
}

export function checkPodGroupResourceClaim(claim: Wire<IPodGroupResourceClaim>, context: RuleContext): void {
  exactlyOne(claim, context, ["resourceClaimName", "resourceClaimTemplateName"]);
}
