import { dnsSubdomain, positiveQuantity } from "@kubekinds/apimachinery/internal";
import { generatedName, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IPersistentVolume, IPersistentVolumeSpec } from "../../../generated/types.js";
import { annotationOf, annotationPath, deprecatedAnnotation } from "../annotations.js";
import { isIscsiInterfaceTooLong } from "./disks.js";
import { firstSource } from "./volume.js";

type Spec = Wire<IPersistentVolumeSpec>;

// In the order in which the server looks for them. It lets a flexVolume stand beside any of the first list.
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

export function checkPersistentVolumeSpec(spec: Spec, report: Report): void {
  const earliest = firstSource(spec, report, SOURCES_BEFORE_FLEX) ?? "flexVolume";
  if (!firstSource(spec, report, `${earliest} ${SOURCES_AFTER_FLEX}`))
    report.error("required", "", "needs a source, such as csi, nfs, local or hostPath");
  if (spec.local && !spec.nodeAffinity) report.required("nodeAffinity", "for a local volume");
  if (spec.persistentVolumeReclaimPolicy === "Recycle" && /^(\/\.?(?=\/|$))+$/.test(spec.hostPath?.path ?? ""))
    report.error("forbidden", "persistentVolumeReclaimPolicy", 'must not be Recycle for the hostPath "/"');
}

function verifyCapacity({ capacity }: Spec, report: Report): void {
  if (capacity?.storage === undefined) report.required("capacity.storage");
  else positiveQuantity(capacity.storage, report, "capacity.storage");
  for (const resource in capacity)
    if (resource !== "storage") report.forbidden(["capacity", resource], "on a volume; only storage may be");
}

function verifyAttributesClass({ volumeAttributesClassName, csi }: Spec, report: Report): void {
  if (volumeAttributesClassName == null || report.release < 34) return;
  dnsSubdomain(volumeAttributesClassName, report, "volumeAttributesClassName");
  if (!csi) report.required("csi", "with volumeAttributesClassName");
}

/** What follows does not hold for the spec inside a VolumeAttachment. */
export function checkPersistentVolume(volume: Wire<IPersistentVolume>, report: Report): void {
  const { metadata, spec } = volume;
  deprecatedAnnotation(volume, report, "volume.beta.kubernetes.io/storage-class", "use spec.storageClassName");
  if (!spec) return;
  if (SOURCES_WITH_ANNOTATED_OPTIONS.some((source) => spec[source]))
    deprecatedAnnotation(volume, report, MOUNT_OPTIONS, "use spec.mountOptions");
  else if (annotationOf(volume, MOUNT_OPTIONS) !== undefined)
    report.forbidden(annotationPath(MOUNT_OPTIONS), "for this source; use spec.mountOptions");
  report.within("spec", spec, () => {
    verifyCapacity(spec, report);
    verifyAttributesClass(spec, report);
    if (isIscsiInterfaceTooLong(metadata?.name || generatedName(metadata?.generateName ?? ""), spec.iscsi)) {
      const expected = "have at most 63 bytes with the volume's name, when initiatorName is set";
      report.invalid("iscsi.targetPortal", spec.iscsi?.targetPortal, expected, "too-long");
    }
    if (spec.persistentVolumeReclaimPolicy === "Recycle")
      report.warn(
        "deprecated",
        "persistentVolumeReclaimPolicy",
        "Recycle is deprecated; provision volumes dynamically",
      );
  });
}
