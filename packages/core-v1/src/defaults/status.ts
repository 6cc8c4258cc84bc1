// A status has defaults too: the server fills them in wherever it decodes one.
import { roundResources } from "@kubekinds/apimachinery/internal/updates";
import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type {
  IContainerStatus,
  INodeStatus,
  IPersistentVolumeClaimStatus,
  IPodStatus,
  IResourceQuotaStatus,
} from "../../generated/types.js";

/** Before this release, a write to the status of a pod or a node keeps its gated fields. */
const FIRST_TO_DROP = 33;

/** podIP is the first of podIPs, and wins where they differ. */
export function defaultPodStatus(status: Stored<IPodStatus>, context: Context, gated: Stored<IPodStatus>): void {
  if (context.release < FIRST_TO_DROP) Object.assign(status, gated);
  if (status.podIP && status.podIP !== status.podIPs?.[0]?.ip) status.podIPs = [{ ip: status.podIP }];
  if (status.podIPs?.[0]?.ip) status.podIP = status.podIPs[0].ip;
  roundResources(context, status.allocatedResources);
}

export function defaultContainerStatus(
  status: Stored<IContainerStatus>,
  context: Context,
  gated: Stored<IContainerStatus>,
): void {
  if (context.release < FIRST_TO_DROP) Object.assign(status, gated);
  roundResources(context, status.allocatedResources);
}

export function defaultNodeStatus(status: Stored<INodeStatus>, context: Context, gated: Stored<INodeStatus>): void {
  if (context.release < FIRST_TO_DROP) Object.assign(status, gated);
  if (status.capacity && Object.keys(status.allocatable ?? {}).length === 0)
    status.allocatable = { ...status.capacity };
  roundResources(context, status.capacity, status.allocatable);
  // The feature is gone, so only a node that already had this would keep it.
  if (!context.beforeStrategy) delete status.config;
}

export function defaultPersistentVolumeClaimStatus(
  status: Stored<IPersistentVolumeClaimStatus>,
  context: Context,
): void {
  roundResources(context, status.capacity, status.allocatedResources);
}

export function defaultResourceQuotaStatus({ hard, used }: Stored<IResourceQuotaStatus>, context: Context): void {
  roundResources(context, hard, used);
}
