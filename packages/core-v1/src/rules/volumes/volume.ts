import { dnsLabel, dnsSubdomain } from "@kubekinds/apimachinery/internal";
import { type Fields, firstOf, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { ISecretReference, IVolume } from "../../../generated/types.js";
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

// References to a Secret from a volume. The server checks them more or less strictly, depending on the source.

type Reference = Wire<ISecretReference>;

export function namedReference({ name }: Reference, context: RuleContext): void {
  if (!name) context.required("name");
}

export function namespacedReference(reference: Reference, context: RuleContext): void {
  namedReference(reference, context);
  if (!reference.namespace) context.required("namespace");
}

export function localSecret(reference: Reference, context: RuleContext): void {
  namedReference(reference, context);
  if (reference.name) dnsSubdomain(reference.name, context, "name");
}

export function driverSecret(reference: Reference, context: RuleContext): void {
  localSecret(reference, context);
  if (reference.namespace) dnsLabel(reference.namespace, context, "namespace");
  else context.required("namespace");
}
