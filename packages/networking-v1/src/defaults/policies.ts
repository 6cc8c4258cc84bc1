import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { INetworkPolicySpec } from "../../generated/types.js";

export function defaultNetworkPolicySpec(spec: Stored<INetworkPolicySpec>): void {
  if (!spec.policyTypes?.length) spec.policyTypes = spec.egress?.length ? ["Ingress", "Egress"] : ["Ingress"];
}
