// ValidateServiceUpdate. service-allocation.ts has already carried the allocated values over.
import type { Path, RuleContext } from "@kubekinds/runtime/internal";
import { immutable, type Ratcheting, RECREATE, refuseChange, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IServiceSpec } from "../../generated/types.js";
import { hasClusterIp, hasHealthCheck, isUnknown } from "./service-allocation.js";

type Spec = Stored<IServiceSpec>;

/** Where the cluster chose the old value, only it can tell whether the new one is the same. */
function verifyAllocated(now: unknown, old: unknown, context: RuleContext, path: Path): void {
  if (now === undefined || old === undefined || now === old || isUnknown(now)) return;
  if (!isUnknown(old)) immutable(now, old, context, path);
  else if (now === "None")
    context.error(
      "forbidden",
      path,
      `is immutable: it was allocated by the cluster and is now "None". To make this change, ${RECREATE}`,
    );
  else
    context.warn(
      "unchecked",
      path,
      `is immutable, so ${context.show(now)} must be what the cluster has allocated to this Service`,
    );
}

function verifyAddresses(next: Spec, previous: Spec, context: RuleContext): void {
  verifyAllocated(next.clusterIP, previous.clusterIP, context, "clusterIP");
  verifyAllocated(next.clusterIPs?.[1], previous.clusterIPs?.[1], context, ["clusterIPs", 1]);
  if (next.clusterIP !== "None" && previous.clusterIP !== "None" && next.ipFamilies?.length)
    immutable(next.ipFamilies[0], previous.ipFamilies?.[0], context, ["ipFamilies", 0]);
  if (next.ipFamilyPolicy === "SingleStack") return;
  for (const field of ["clusterIPs", "ipFamilies"] as const) {
    if (next[field]?.length === 1 && previous[field]?.length === 2) {
      const [now, old] = [next, previous].map((spec) =>
        field === "clusterIPs" ? spec.clusterIPs?.length : spec.ipFamilies,
      );
      const rule = field === "clusterIPs" ? "cannot have fewer addresses" : "cannot lose its second family";
      refuseChange(now, old, context, field, rule, 'set ipFamilyPolicy to "SingleStack"');
    }
  }
}

export function checkServiceSpecUpdate(next: Spec, previous: Spec, context: RuleContext, ratcheting: Ratcheting): void {
  // From 1.36 addresses are read strictly, but those that the Service already has may stay.
  for (const within of ["clusterIP", "clusterIPs", "externalIPs"])
    ratcheting.allowSameValue({ rule: "ipSpelling", within });
  ratcheting.allowSameValue({ code: "invalid", within: "loadBalancerSourceRanges" });
  if (hasClusterIp(next) && hasClusterIp(previous)) verifyAddresses(next, previous, context);
  if (next.type === "LoadBalancer" && previous.type === "LoadBalancer")
    immutable(next.loadBalancerClass, previous.loadBalancerClass, context, "loadBalancerClass");
  if (hasHealthCheck(next) && hasHealthCheck(previous))
    verifyAllocated(next.healthCheckNodePort, previous.healthCheckNodePort, context, "healthCheckNodePort");
}
