import { dnsSubdomain, positiveQuantity } from "@kubekinds/apimachinery/internal";
import { exactlyOne, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IPersistentVolume, IPersistentVolumeSpec } from "../../../generated/types.js";
import { annotationOf, annotationPath, deprecatedAnnotation } from "../annotations.js";
import { iscsiInterfaceName } from "./volume.js";

type Spec = Wire<IPersistentVolumeSpec>;

/** The server lets a flexVolume stand beside any of these. */
const SOURCES_BEFORE_FLEX = [
  "hostPath",
  "nfs",
  "awsElasticBlockStore",
  "cephfs",
  "cinder",
  "fc",
  "flocker",
  "gcePersistentDisk",
  "glusterfs",
  "iscsi",
  "quobyte",
  "rbd",
] as const;
const OTHER_SOURCES = [
  "csi",
  "local",
  "azureDisk",
  "azureFile",
  "photonPersistentDisk",
  "portworxVolume",
  "scaleIO",
  "storageos",
  "vsphereVolume",
] as const;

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
  const flex = SOURCES_BEFORE_FLEX.some((source) => spec[source]) ? [] : (["flexVolume"] as const);
  exactlyOne(spec, report, [...OTHER_SOURCES, ...SOURCES_BEFORE_FLEX, ...flex]);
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
    iscsiInterfaceName(metadata?.name || `${metadata?.generateName ?? ""}xxxxx`, spec.iscsi, report);
    if (spec.persistentVolumeReclaimPolicy === "Recycle")
      report.warn(
        "deprecated",
        "persistentVolumeReclaimPolicy",
        "Recycle is deprecated; provision volumes dynamically",
      );
  });
}
