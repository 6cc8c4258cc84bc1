import { atMostOne, byteLength, formatField, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IISCSIVolumeSource, IVolume } from "../../../generated/types.js";

/** The commonest come first, since every volume is looked up here. */
const SOURCES = [
  "configMap",
  "secret",
  "emptyDir",
  "persistentVolumeClaim",
  "hostPath",
  "projected",
  "downwardAPI",
  "csi",
  "ephemeral",
  "image",
  "nfs",
  "awsElasticBlockStore",
  "azureDisk",
  "azureFile",
  "cephfs",
  "cinder",
  "fc",
  "flexVolume",
  "flocker",
  "gcePersistentDisk",
  "gitRepo",
  "glusterfs",
  "iscsi",
  "photonPersistentDisk",
  "portworxVolume",
  "quobyte",
  "rbd",
  "scaleIO",
  "storageos",
  "vsphereVolume",
] as const;

/** With an initiator of its own, a volume gets an iSCSI interface named after it and its portal. */
export function iscsiInterfaceName(
  volumeName: string,
  iscsi: Wire<IISCSIVolumeSource> | null | undefined,
  report: Report,
): void {
  if (iscsi?.initiatorName && byteLength(volumeName + iscsi.targetPortal) > 63) {
    const expected = "have at most 63 bytes together with the volume's name, when initiatorName is set";
    report.invalid("iscsi.targetPortal", iscsi.targetPortal, expected, "too-long");
  }
}

/** Before 1.35, the server drops an image volume whole once it has decoded it. */
function keepOnlyUnknownFields(report: Report): void {
  const { issues } = report;
  const volume = formatField(report.pathTo(""));
  const first = issues.findLastIndex(({ field }) => !field.startsWith(volume)) + 1;
  for (const issue of issues.splice(first)) if (/^(unknown-field|unavailable)$/.test(issue.code)) issues.push(issue);
}

/** A volume with no source is an emptyDir. */
export function checkVolume(volume: Wire<IVolume>, report: Report): void {
  if (volume.image && report.release < 35 && !report.custom) keepOnlyUnknownFields(report);
  else if (atMostOne(volume, report, SOURCES) === "iscsi") iscsiInterfaceName(volume.name ?? "", volume.iscsi, report);
}
