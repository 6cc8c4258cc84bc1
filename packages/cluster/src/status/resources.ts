// The statuses of namespaces, quotas, claims and attachments.
import { nonNegativeQuantity, qualifiedName } from "@kubekinds/apimachinery/internal";
import type {
  INamespace,
  INamespaceStatus,
  IPersistentVolumeClaimStatus,
  IResourceQuotaStatus,
} from "@kubekinds/core-v1";
import { isForeignResource, quotaAmounts } from "@kubekinds/core-v1/internal";
import {
  allowOnly,
  byteLength,
  inRange,
  MutableCSINodeAllocatableCount,
  maxSize,
  RecoverVolumeExpansionFailure,
  type RuleContext,
  sizeWithin,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IVolumeAttachmentStatus } from "@kubekinds/storage-v1";

const RESIZE_STATES = [
  "ControllerResizeInProgress",
  "ControllerResizeInfeasible",
  "NodeResizePending",
  "NodeResizeInProgress",
  "NodeResizeInfeasible",
];

export function namespaceStatus(
  { phase }: Wire<INamespaceStatus>,
  context: RuleContext,
  stored: Wire<INamespace>,
): void {
  const [expected, state] = stored.metadata?.deletionTimestamp ? ["Terminating", "is"] : ["Active", "is not"];
  if ((phase || "Active") !== expected)
    context.invalid("phase", phase, `be "${expected}" while the Namespace ${state} being deleted`, "enum");
}

export function quotaStatus({ hard, used }: Wire<IResourceQuotaStatus>, context: RuleContext): void {
  if (hard) context.within("hard", hard, quotaAmounts);
  if (used) context.within("used", used, quotaAmounts);
}

function claimResourceName(name: string, context: RuleContext): void {
  if (isForeignResource(name)) qualifiedName(name, context);
  else if (name !== "storage") context.invalid("", name, 'be "storage", or have a prefix such as "example.com/"');
}

export function claimStatus(status: Wire<IPersistentVolumeClaimStatus>, context: RuleContext): void {
  for (const [name, size] of Object.entries(status.capacity ?? {}))
    nonNegativeQuantity(size, context, ["capacity", name]);
  if (!context.enabled(RecoverVolumeExpansionFailure)) return;
  for (const [name, size] of Object.entries(status.allocatedResources ?? {})) {
    context.within(["allocatedResources", name], name, claimResourceName);
    nonNegativeQuantity(size, context, ["allocatedResources", name]);
  }
  for (const [name, state] of Object.entries(status.allocatedResourceStatuses ?? {})) {
    context.within(["allocatedResourceStatuses", name], name, claimResourceName);
    allowOnly(state, context, RESIZE_STATES, ["allocatedResourceStatuses", name]);
  }
}

export function attachmentStatus(status: Wire<IVolumeAttachmentStatus>, context: RuleContext): void {
  const size = byteLength(
    Object.entries(status.attachmentMetadata ?? {})
      .flat()
      .join(""),
  );
  sizeWithin(size, context, 256 * 1024, "bytes", "attachmentMetadata");
  for (const field of ["attachError", "detachError"] as const) {
    maxSize(status[field]?.message, context, 1024, [field, "message"]);
    if (context.enabled(MutableCSINodeAllocatableCount))
      inRange(status[field]?.errorCode, context, 0, undefined, [field, "errorCode"]);
  }
}
