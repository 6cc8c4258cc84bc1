import { dnsSubdomain, positiveQuantity } from "@kubekinds/apimachinery/internal";
import {
  type Fields,
  firstOf,
  generatedName,
  type RuleContext,
  VolumeAttributesClass,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IPersistentVolume, IPersistentVolumeSpec } from "../../../generated/types.js";
import { annotationOf, annotationPath, deprecatedAnnotation } from "../annotations.js";
import { isIscsiInterfaceTooLong } from "./disks.js";

type Spec = Wire<IPersistentVolumeSpec>;

// In the order in which `ValidatePersistentVolumeSpec` looks for them. It lets a flexVolume stand beside any source of
// the first list.
const SOURCES_BEFORE_FLEX =
  "hostPath gcePersistentDisk awsElasticBlockStore glusterfs flocker nfs rbd quobyte cephfs iscsi cinder fc";
const SOURCES_AFTER_FLEX =
  "azureFile vsphereVolume photonPersistentDisk portworxVolume azureDisk scaleIO local storageos csi";

const MOUNT_OPTIONS = "volume.beta.kubernetes.io/mount-options";
const SOURCES_WITH_ANNOTATED_OPTIONS = [
  "nfs",
  "awsElasticBlockStore",
  "azureDisk",
  "azureFile",
  "cephfs",
  "cinder",
  "gcePersistentDisk",
  "glusterfs",
  "iscsi",
  "photonPersistentDisk",
  "quobyte",
  "rbd",
  "vsphereVolume",
] as const;

export function checkPersistentVolumeSpec(spec: Spec, context: RuleContext): void {
  const earliest = firstOf(spec as Fields, context, SOURCES_BEFORE_FLEX.split(" ")) ?? "flexVolume";
  if (!firstOf(spec as Fields, context, `${earliest} ${SOURCES_AFTER_FLEX}`.split(" ")))
    context.error("required", "", "needs a source, such as csi, nfs, local or hostPath");
  if (spec.local && !spec.nodeAffinity) context.required("nodeAffinity", "for a local volume");
  if (spec.persistentVolumeReclaimPolicy === "Recycle" && /^(\/\.?(?=\/|$))+$/.test(spec.hostPath?.path ?? ""))
    context.error("forbidden", "persistentVolumeReclaimPolicy", 'must not be Recycle for the hostPath "/"');
}

function verifyCapacity({ capacity }: Spec, context: RuleContext): void {
  if (capacity?.storage === undefined) context.required("capacity.storage");
  else positiveQuantity(capacity.storage, context, "capacity.storage");
  for (const resource in capacity)
    if (resource !== "storage") context.forbidden(["capacity", resource], "on a volume; only storage may be");
}

function verifyAttributesClass({ volumeAttributesClassName, csi }: Spec, context: RuleContext): void {
  if (volumeAttributesClassName == null || !context.enabled(VolumeAttributesClass)) return;
  dnsSubdomain(volumeAttributesClassName, context, "volumeAttributesClassName");
  if (!csi) context.required("csi", "with volumeAttributesClassName");
}

/** These checks are not in the spec's rule, because a VolumeAttachment's inline spec is free of them. */
export function checkPersistentVolume(volume: Wire<IPersistentVolume>, context: RuleContext): void {
  const { metadata, spec } = volume;
  deprecatedAnnotation(volume, context, "volume.beta.kubernetes.io/storage-class", "use spec.storageClassName");
  if (!spec) return;
  if (SOURCES_WITH_ANNOTATED_OPTIONS.some((source) => spec[source]))
    deprecatedAnnotation(volume, context, MOUNT_OPTIONS, "use spec.mountOptions");
  else if (annotationOf(volume, MOUNT_OPTIONS) !== undefined)
    context.forbidden(annotationPath(MOUNT_OPTIONS), "for this source; use spec.mountOptions");
  context.within("spec", spec, () => {
    verifyCapacity(spec, context);
    verifyAttributesClass(spec, context);
    if (isIscsiInterfaceTooLong(metadata?.name || generatedName(metadata?.generateName ?? ""), spec.iscsi)) {
      const expected = "have at most 63 bytes with the volume's name, when initiatorName is set";
      context.invalid("iscsi.targetPortal", spec.iscsi?.targetPortal, expected, "too-long");
    }
    if (spec.persistentVolumeReclaimPolicy === "Recycle")
      context.warn(
        "deprecated",
        "persistentVolumeReclaimPolicy",
        "Recycle is deprecated; provision volumes dynamically",
      );
  });
}
