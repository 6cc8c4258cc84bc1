import type { RuleContext } from "@kubekinds/runtime/internal";
import {
  immutable,
  immutableOnceSet,
  isEqual,
  type Ratcheting,
  type Stored,
} from "@kubekinds/runtime/internal/updates";
import type { IEndpoints, INamespace, INode, INodeSpec, IResourceQuotaSpec } from "../../generated/types.js";

type Endpoints = Stored<IEndpoints>;
type QuotaSpec = Stored<IResourceQuotaSpec>;

/** spec.finalizers changes only through the finalize subresource. */
export function prepareNamespaceUpdate(next: Stored<INamespace>, previous: Stored<INamespace>): void {
  next.spec = previous.spec ?? {};
}

export function prepareNodeUpdate({ spec }: Stored<INode>): void {
  delete spec?.configSource;
}

export function checkNodeSpecUpdate(next: Stored<INodeSpec>, previous: Stored<INodeSpec>, context: RuleContext): void {
  immutableOnceSet(
    next.podCIDRs,
    previous.podCIDRs,
    context,
    next.podCIDR === previous.podCIDR ? "podCIDRs" : "podCIDR",
  );
  immutableOnceSet(next.providerID, previous.providerID, context, "providerID");
  immutable(next.externalID, previous.externalID, context, "externalID");
}

/** The server compares the scopes as sets. */
export function checkResourceQuotaSpecUpdate(next: QuotaSpec, previous: QuotaSpec, context: RuleContext): void {
  immutable([...new Set(next.scopes)].sort(), [...new Set(previous.scopes)].sort(), context, "scopes");
}

export function checkEndpointsUpdate(
  next: Endpoints,
  previous: Endpoints,
  context: RuleContext,
  ratcheting: Ratcheting,
): void {
  if (context.release >= 33 && isEqual(next.subsets, previous.subsets)) ratcheting.skip({ within: "subsets" });
}
