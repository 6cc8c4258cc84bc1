// The sources that reach disks and shares over a network.
import { byteLength, exactlyOne, inRange, type Report, type Wire } from "@kubekinds/runtime/internal";
import type {
  IAzureDiskVolumeSource,
  IFCVolumeSource,
  IFlockerVolumeSource,
  IISCSIPersistentVolumeSource,
  IISCSIVolumeSource,
} from "../../../generated/types.js";

export function nonEmpty(text: string, report: Report): void {
  if (!text) report.invalid("", text, "be filled in or left out");
}

export function iscsiName(name: string, report: Report): void {
  if (!/^(iqn\.\d{4}-\d\d\.[-.a-zA-Z\d]+:[^,;*&$|\s]+|eui.[a-zA-Z\d]{16}|naa.[a-zA-Z\d]{32})$/.test(name))
    report.invalid("", name, 'be an iqn, eui or naa name, such as "iqn.2001-04.com.example:disk1"');
}

/** With an initiator of its own, a volume gets an iSCSI interface named after it and its portal. */
export function isIscsiInterfaceTooLong(
  volumeName: string,
  iscsi: Wire<IISCSIVolumeSource> | null | undefined,
): boolean {
  return !!iscsi?.initiatorName && byteLength(volumeName + (iscsi.targetPortal ?? "")) > 63;
}

export function hostPortPairs(pairs: string, report: Report): void {
  if (!pairs.split(",").every((pair) => /^(\[[^[\]]*\]|[^:[\]]*):[^:[\]]*$/.test(pair)))
    report.invalid("", pairs, "be host:port pairs with commas between");
}

export function flexOption(key: string, report: Report): void {
  if (/^([^/]*\.)?(kubernetes|k8s)\.io(\/|$)/i.test(key))
    report.invalid("", key, "be outside kubernetes.io and k8s.io");
}

export function checkISCSIVolumeSource(source: Wire<IISCSIVolumeSource>, report: Report): void {
  if ((source.chapAuthDiscovery || source.chapAuthSession) && !source.secretRef)
    report.required("secretRef", "for CHAP");
}

export function checkISCSIPersistentVolumeSource(source: Wire<IISCSIPersistentVolumeSource>, report: Report): void {
  checkISCSIVolumeSource(source, report);
}

export function checkFCVolumeSource({ targetWWNs, wwids, lun }: Wire<IFCVolumeSource>, report: Report): void {
  if (!targetWWNs?.length) {
    if (!wwids?.length) report.required("targetWWNs", "unless wwids is set");
  } else if (wwids?.length) report.forbidden("targetWWNs", "together with wwids");
  else if (lun == null) report.required("lun", "with targetWWNs");
  else inRange(lun, report, 0, 255, "lun");
}

export function checkFlockerVolumeSource(source: Wire<IFlockerVolumeSource>, report: Report): void {
  exactlyOne(source, report, ["datasetName", "datasetUUID"]);
  if (source.datasetName?.includes("/")) report.invalid("datasetName", source.datasetName, 'have no "/"');
}

export function checkAzureDiskVolumeSource({ kind, diskURI }: Wire<IAzureDiskVolumeSource>, report: Report): void {
  const start = kind === "Managed" ? "/subscriptions/" : "https://";
  if (!diskURI?.startsWith(start))
    report.invalid("diskURI", diskURI, `start with "${start}" when kind is ${kind ?? "Shared, the default"}`);
}
