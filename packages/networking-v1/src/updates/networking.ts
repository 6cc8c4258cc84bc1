import { RelaxedServiceNameValidation, type RuleContext } from "@kubekinds/runtime/internal";
import { type Faults, isEqual, type Ratcheting, refuseChange, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IIngress, INetworkPolicySpec, IServiceCIDRSpec } from "../../generated/types.js";

type Ingress = Stored<IIngress>;
type PolicySpec = Stored<INetworkPolicySpec>;
type RangeSpec = Stored<IServiceCIDRSpec>;

export function checkIngressUpdate(
  next: Ingress,
  previous: Ingress,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  // Only a create compares the class annotation with ingressClassName.
  ratcheting.skip({ field: ["metadata", "annotations", "kubernetes.io/ingress.class"] });
  ratcheting.allowIfPresent({ field: "spec.tls.secretName" });
  ratcheting.allowIfInUse(RelaxedServiceNameValidation);
  // The rules of wildcard hosts once went unchecked (allowInvalidWildcardHostRule).
  const wildcardRules = ({ spec }: Ingress): Faults[] =>
    (spec?.rules ?? []).flatMap(({ host }, index) =>
      host?.includes("*") ? { within: ["spec", "rules", index, "http"] } : [],
    );
  if (wildcardRules(previous).some(ratcheting.hadFault)) wildcardRules(next).forEach(ratcheting.skip);
}

export function checkNetworkPolicySpecUpdate(
  _next: PolicySpec,
  _previous: PolicySpec,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  if (ratcheting.hadFault({ within: "podSelector" })) ratcheting.skip({ rule: "selectorValue" });
  ratcheting.allowSameValue({ rule: "ipSpelling" });
}

/** From 1.33 a range of the other family may be added, and the old ranges are checked only then. */
export function checkServiceCIDRSpecUpdate(
  { cidrs }: RangeSpec,
  previous: RangeSpec,
  context: RuleContext,
  ratcheting: Ratcheting,
): void {
  const canGrow = context.release >= 33;
  if (canGrow && isEqual(cidrs, previous.cidrs)) ratcheting.skip({ within: "cidrs" });
  const kept = canGrow ? cidrs?.slice(0, previous.cidrs?.length) : cidrs;
  refuseChange(kept, previous.cidrs, context, "cidrs", canGrow ? "can only gain a second range" : "is immutable");
}
