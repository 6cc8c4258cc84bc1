import { type Fields, firstOf, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IVolume } from "../../../generated/types.js";
import { isIscsiInterfaceTooLong } from "./disks.js";

/** In the order in which `validateVolumeSource` looks for them, which decides the one that it blames. */
const SOURCES =
  "emptyDir hostPath gitRepo gcePersistentDisk awsElasticBlockStore secret nfs iscsi glusterfs flocker " +
  "persistentVolumeClaim rbd cinder cephfs quobyte downwardAPI fc flexVolume configMap azureFile vsphereVolume " +
  "photonPersistentDisk portworxVolume azureDisk storageos projected scaleIO csi ephemeral image";

function verifyIscsiInterface({ name, iscsi }: Wire<IVolume>, context: RuleContext): void {
  const expected = "have at most 63 bytes with iscsi.targetPortal, when initiatorName is set";
  if (isIscsiInterfaceTooLong(name ?? "", iscsi)) context.invalid("name", name, expected, "too-long");
}

/** A volume with no source is an emptyDir. */
export function checkVolume(volume: Wire<IVolume>, context: RuleContext): void {
  let sources = 0;
  for (const key in volume) {
    if (key === "name" || !(volume as Fields)[key]) continue;
    sources++;
    if (key === "iscsi") verifyIscsiInterface(volume, context);
  }
  if (sources > 1) firstOf(volume as Fields, context, SOURCES.split(" "));
}
