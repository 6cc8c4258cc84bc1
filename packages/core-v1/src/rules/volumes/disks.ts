// The sources that reach disks and shares over a network.
import { byteLength, exactlyOne, inRange, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import { AzureDiskVolumeSource_kind } from "../../../generated/defaults.js";
import type {
  IAzureDiskVolumeSource,
  IFCVolumeSource,
  IFlockerVolumeSource,
  IISCSIVolumeSource,
} from "../../../generated/types.js";

export function nonEmpty(text: string, context: RuleContext): void {
  if (!text) context.invalid("", text, "be filled in or left out");
}

export function iscsiName(name: string, context: RuleContext): void {
  if (!/^(iqn\.\d{4}-\d\d\.[-.a-zA-Z\d]+:[^,;*&$|\s]+|eui.[a-zA-Z\d]{16}|naa.[a-zA-Z\d]{32})$/.test(name))
    context.invalid("", name, 'be an iqn, eui or naa name, such as "iqn.2001-04.com.example:disk1"');
}

/** With an initiatorName, the kubelet names an iSCSI interface PORTAL:VOLUME, which may have at most 64 bytes. */
export function isIscsiInterfaceTooLong(
  volumeName: string,
  iscsi: Wire<IISCSIVolumeSource> | null | undefined,
): boolean {
  return !!iscsi?.initiatorName && byteLength(volumeName + (iscsi.targetPortal ?? "")) > 63;
}

export function hostPortPairs(pairs: string, context: RuleContext): void {
  if (!pairs.split(",").every((pair) => /^(\[[^[\]]*\]|[^:[\]]*):[^:[\]]*$/.test(pair)))
    context.invalid("", pairs, "be host:port pairs with commas between");
}

export function flexOption(key: string, context: RuleContext): void {
  if (/^([^/]*\.)?(kubernetes|k8s)\.io(\/|$)/i.test(key))
    context.invalid("", key, "be outside kubernetes.io and k8s.io");
}

export function checkISCSIVolumeSource(source: Wire<IISCSIVolumeSource>, context: RuleContext): void {
  if ((source.chapAuthDiscovery || source.chapAuthSession) && !source.secretRef)
    context.required("secretRef", "for CHAP");
}

export const checkISCSIPersistentVolumeSource: typeof checkISCSIVolumeSource = checkISCSIVolumeSource;

export function checkFCVolumeSource({ targetWWNs, wwids, lun }: Wire<IFCVolumeSource>, context: RuleContext): void {
  if (!targetWWNs?.length) {
    if (!wwids?.length) context.required("targetWWNs", "unless wwids is set");
  } else if (wwids?.length) context.forbidden("targetWWNs", "together with wwids");
  else if (lun == null) context.required("lun", "with targetWWNs");
  else inRange(lun, context, 0, 255, "lun");
}

export function checkFlockerVolumeSource(source: Wire<IFlockerVolumeSource>, context: RuleContext): void {
  exactlyOne(source, context, ["datasetName", "datasetUUID"]);
  if (source.datasetName?.includes("/")) context.invalid("datasetName", source.datasetName, 'have no "/"');
}

export function checkAzureDiskVolumeSource(
  { kind, diskURI }: Wire<IAzureDiskVolumeSource>,
  context: RuleContext,
): void {
  const start = kind === "Managed" ? "/subscriptions/" : "https://";
  if (!diskURI?.startsWith(start))
    context.invalid(
      "diskURI",
      diskURI,
      `start with "${start}" when kind is ${kind ?? `${AzureDiskVolumeSource_kind}, the default`}`,
    );
}
