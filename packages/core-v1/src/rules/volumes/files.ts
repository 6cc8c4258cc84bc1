// The sources whose files the kubelet writes.
import { atMostOne, exactlyOne, inRange, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IDownwardAPIVolumeFile, IPodCertificateProjection, IVolumeProjection } from "../../../generated/types.js";
import { podFieldPath } from "../pod/downward-api.js";

const POD_FIELDS = ["metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels", "metadata.annotations"];
const PROJECTIONS = ["configMap", "secret", "downwardAPI", "serviceAccountToken", "podCertificate"] as const;
export const CERTIFICATE_FILES = ["credentialBundlePath", "keyPath", "certificateChainPath"] as const;

export function fileMode(mode: number, report: Report): void {
  if (mode < 0 || mode > 0o777) report.invalid("", mode, "be from 0 to 511, which is 0777 in octal", "range");
}

export function checkDownwardAPIVolumeFile(file: Wire<IDownwardAPIVolumeFile>, report: Report): void {
  const { fieldRef, resourceFieldRef } = file;
  exactlyOne(file, report, ["fieldRef", "resourceFieldRef"]);
  if (fieldRef) report.within("fieldRef", fieldRef, () => podFieldPath(fieldRef, report, POD_FIELDS));
  else if (resourceFieldRef && !resourceFieldRef.containerName)
    report.required("resourceFieldRef.containerName", "in a volume");
}

export function checkVolumeProjection(projection: Wire<IVolumeProjection>, report: Report): void {
  if (atMostOne(projection, report, PROJECTIONS) || report.release < 32) return;
  if (projection.clusterTrustBundle)
    report.warn("unavailable", "clusterTrustBundle", "is dropped unless the gate ClusterTrustBundleProjection is on");
  else report.warn("required", "", "has no source");
}

export function prefixedKey(key: string, report: Report): void {
  if (!key.includes("/")) report.invalid("", key, 'have a prefix, such as "example.com/"');
}

export function checkPodCertificateProjection(source: Wire<IPodCertificateProjection>, report: Report): void {
  if (!CERTIFICATE_FILES.some((key) => source[key]))
    report.error("required", "", `needs one of ${CERTIFICATE_FILES.join(", ")}`);
  const days = /^([^/]*\.)?kubernetes\.io\//.test(source.signerName ?? "") ? 1 : 91;
  inRange(source.maxExpirationSeconds, report, 3600, days * 86400, "maxExpirationSeconds");
}
