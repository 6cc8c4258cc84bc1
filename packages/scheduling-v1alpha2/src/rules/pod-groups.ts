import { exactlyOne, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IPodGroupResourceClaim, IPodGroupSchedulingPolicy } from "../../generated/types.js";

export function checkPodGroupSchedulingPolicy(policy: Wire<IPodGroupSchedulingPolicy>, report: Report): void {
  exactlyOne(policy, report, ["basic", "gang"]);
}

export function checkPodGroupResourceClaim(claim: Wire<IPodGroupResourceClaim>, report: Report): void {
  exactlyOne(claim, report, ["resourceClaimName", "resourceClaimTemplateName"]);
}
