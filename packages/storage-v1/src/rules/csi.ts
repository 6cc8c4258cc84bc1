import type { ILabelSelector } from "@kubekinds/apimachinery";
import type { IPersistentVolumeSpec } from "@kubekinds/core-v1";
import { deprecatedNodeLabel } from "@kubekinds/core-v1/internal";
import {
  allowOnly,
  CSIServiceAccountTokenSecrets,
  duplicate,
  exactlyOne,
  type RuleContext,
  repeatsIn,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { ICSIDriverSpec, IVolumeAttachmentSource } from "../../generated/types.js";

const INLINE = "in an inline volume";

export function inlineVolume(spec: Wire<IPersistentVolumeSpec>, context: RuleContext): void {
  const { persistentVolumeReclaimPolicy: policy, volumeMode } = spec;
  if (!spec.csi) context.required("csi", INLINE);
  for (const field of ["claimRef", "nodeAffinity", "storageClassName"] as const)
    if (spec[field]) context.forbidden(field, INLINE);
  if (Object.keys(spec.capacity ?? {}).length > 0) context.forbidden("capacity", INLINE);
  if (policy) allowOnly(policy, context, ["Retain"], "persistentVolumeReclaimPolicy");
  if (volumeMode) allowOnly(volumeMode, context, ["Filesystem"], "volumeMode");
}

export function checkVolumeAttachmentSource(source: Wire<IVolumeAttachmentSource>, context: RuleContext): void {
  if (source.persistentVolumeName !== "") exactlyOne(source, context, ["persistentVolumeName", "inlineVolumeSpec"]);
}

export function checkCSIDriverSpec(
  { tokenRequests, serviceAccountTokenInSecrets }: Wire<ICSIDriverSpec>,
  context: RuleContext,
): void {
  for (const [index, { audience }] of repeatsIn(tokenRequests, ({ audience }) => audience ?? ""))
    duplicate(audience ?? "", context, ["tokenRequests", index, "audience"]);
  if (!context.enabled(CSIServiceAccountTokenSecrets)) return;
  if (serviceAccountTokenInSecrets != null && !tokenRequests?.length)
    context.forbidden("serviceAccountTokenInSecrets", "without tokenRequests");
  if (serviceAccountTokenInSecrets == null && tokenRequests?.length)
    context.warn(
      "required",
      "serviceAccountTokenInSecrets",
      "should be true if the driver allows, to keep tokens out of logs",
    );
}

export function currentNodeLabels({ matchLabels, matchExpressions }: Wire<ILabelSelector>, context: RuleContext): void {
  for (const key in matchLabels) deprecatedNodeLabel(key, context, ["matchLabels", key]);
  for (const [index, { key }] of matchExpressions?.entries() ?? [])
    deprecatedNodeLabel(key ?? "", context, ["matchExpressions", index, "key"]);
}
