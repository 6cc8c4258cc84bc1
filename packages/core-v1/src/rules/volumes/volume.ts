import type { Report } from "@kubekinds/runtime/internal";
import { type Fields, formatField, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IVolume } from "../../../generated/types.js";
import { isIscsiInterfaceTooLong } from "./disks.js";

/** In the order in which the server looks for them. */
const SOURCES =
  "emptyDir hostPath gitRepo gcePersistentDisk awsElasticBlockStore secret nfs iscsi glusterfs flocker " +
  "persistentVolumeClaim rbd cinder cephfs quobyte downwardAPI fc flexVolume configMap azureFile vsphereVolume " +
  "photonPersistentDisk portworxVolume azureDisk storageos projected scaleIO csi ephemeral image";

/** Refuses all that are set of the space-separated `sources` but the first, and returns that one. */
export function firstSource(volume: Fields, context: RuleContext, sources: string): string | undefined {
  const [first, ...others] = sources.split(" ").filter((source) => volume[source]);
  for (const other of others) context.forbidden(other, `together with ${first}; keep one of them`);
  return first;
}

/** Before 1.35, the server drops an image volume whole once it has decoded it. */
function keepOnlyUnknownFields(context: RuleContext): void {
  const { issues } = context as Report;
  const volume = formatField((context as Report).pathTo(""));
  const first = issues.findLastIndex(({ field }) => !field.startsWith(volume)) + 1;
  for (const issue of issues.splice(first)) if (/^(unknown-field|unavailable)$/.test(issue.code)) issues.push(issue);
}

function verifyImageVolume({ image }: Wire<IVolume>, context: RuleContext): void {
  // A template may leave it for a controller to fill in.
  if (!image?.reference && /^Pod(List)?$/.test(String(((context as Report).root as Fields).kind)))
    context.required("image.reference", "in a Pod");
}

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
    if (key !== "image") continue;
    if (context.release < 35 && !(context as Report).custom) {
      keepOnlyUnknownFields(context);
      return;
    }
    verifyImageVolume(volume, context);
  }
  if (sources > 1) firstSource(volume, context, SOURCES);
}
