import { type Fields, formatField, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IVolume } from "../../../generated/types.js";
import { isIscsiInterfaceTooLong } from "./disks.js";

/** In the order in which the server looks for them. */
const SOURCES =
  "emptyDir hostPath gitRepo gcePersistentDisk awsElasticBlockStore secret nfs iscsi glusterfs flocker " +
  "persistentVolumeClaim rbd cinder cephfs quobyte downwardAPI fc flexVolume configMap azureFile vsphereVolume " +
  "photonPersistentDisk portworxVolume azureDisk storageos projected scaleIO csi ephemeral image";

/** Refuses all that are set of the space-separated `sources` but the first, and returns that one. */
export function firstSource(volume: Fields, report: Report, sources: string): string | undefined {
  const [first, ...others] = sources.split(" ").filter((source) => volume[source]);
  for (const other of others) report.forbidden(other, `together with ${first}; keep one of them`);
  return first;
}

/** Before 1.35, the server drops an image volume whole once it has decoded it. */
function keepOnlyUnknownFields(report: Report): void {
  const { issues } = report;
  const volume = formatField(report.pathTo(""));
  const first = issues.findLastIndex(({ field }) => !field.startsWith(volume)) + 1;
  for (const issue of issues.splice(first)) if (/^(unknown-field|unavailable)$/.test(issue.code)) issues.push(issue);
}

function verifyImageVolume({ image }: Wire<IVolume>, report: Report): void {
  // A template may leave it for a controller to fill in.
  if (!image?.reference && /^Pod(List)?$/.test(String((report.root as Fields).kind)))
    report.required("image.reference", "in a Pod");
}

function verifyIscsiInterface({ name, iscsi }: Wire<IVolume>, report: Report): void {
  const expected = "have at most 63 bytes with iscsi.targetPortal, when initiatorName is set";
  if (isIscsiInterfaceTooLong(name ?? "", iscsi)) report.invalid("name", name, expected, "too-long");
}

/** A volume with no source is an emptyDir. */
export function checkVolume(volume: Wire<IVolume>, report: Report): void {
  let sources = 0;
  for (const key in volume) {
    if (key === "name" || !(volume as Fields)[key]) continue;
    sources++;
    if (key === "iscsi") verifyIscsiInterface(volume, report);
    if (key !== "image") continue;
    if (report.release < 35 && !report.custom) {
      keepOnlyUnknownFields(report);
      return;
    }
    verifyImageVolume(volume, report);
  }
  if (sources > 1) firstSource(volume, report, SOURCES);
}
