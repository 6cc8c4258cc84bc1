import type { ILabelSelector } from "@kubekinds/apimachinery";
import type { IPersistentVolumeSpec } from "@kubekinds/core-v1";
import { deprecatedNodeLabel } from "@kubekinds/core-v1/internal";
import { allowOnly, duplicate, exactlyOne, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { ICSIDriverSpec, IVolumeAttachmentSource } from "../../generated/types.js";

const INLINE = "in an inline volume";

export function inlineVolume(spec: Wire<IPersistentVolumeSpec>, report: Report): void {
  const { persistentVolumeReclaimPolicy: policy, volumeMode } = spec;
  if (!spec.csi) report.required("csi", INLINE);
  for (const field of ["claimRef", "nodeAffinity", "storageClassName"] as const)
    if (spec[field]) report.forbidden(field, INLINE);
  if (Object.keys(spec.capacity ?? {}).length > 0) report.forbidden("capacity", INLINE);
  if (policy) allowOnly(policy, report, ["Retain"], "persistentVolumeReclaimPolicy");
  if (volumeMode) allowOnly(volumeMode, report, ["Filesystem"], "volumeMode");
}

export function checkVolumeAttachmentSource(source: Wire<IVolumeAttachmentSource>, report: Report): void {
  if (source.persistentVolumeName !== "") exactlyOne(source, report, ["persistentVolumeName", "inlineVolumeSpec"]);
}

export function checkCSIDriverSpec(
  { tokenRequests, serviceAccountTokenInSecrets }: Wire<ICSIDriverSpec>,
  report: Report,
): void {
  const audiences = new Set<string>();
  tokenRequests?.forEach(({ audience }, index) => {
    if (audiences.has(audience ?? "")) duplicate(audience ?? "", report, ["tokenRequests", index, "audience"]);
    audiences.add(audience ?? "");
  });
  if (serviceAccountTokenInSecrets != null && !tokenRequests?.length)
    report.forbidden("serviceAccountTokenInSecrets", "without tokenRequests");
  if (serviceAccountTokenInSecrets == null && tokenRequests?.length && report.release >= 35)
    report.warn(
      "required",
      "serviceAccountTokenInSecrets",
      "should be true if the driver allows, to keep tokens out of logs",
    );
}

export function currentNodeLabels({ matchLabels, matchExpressions }: Wire<ILabelSelector>, report: Report): void {
  for (const key in matchLabels) deprecatedNodeLabel(key, report, ["matchLabels", key]);
  for (const [index, { key }] of matchExpressions?.entries() ?? [])
    deprecatedNodeLabel(key ?? "", report, ["matchExpressions", index, "key"]);
}
