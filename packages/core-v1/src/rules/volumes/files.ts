// The sources whose files the kubelet writes.
import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import {
  atMostOne,
  ClusterTrustBundleProjection,
  conflict,
  exactlyOne,
  inRange,
  needsOneOf,
  type RuleContext,
  unlessEnabled,
  type Wire,
} from "@kubekinds/runtime/internal";
import type {
  IClusterTrustBundleProjection,
  IDownwardAPIVolumeFile,
  IPodCertificateProjection,
  IVolumeProjection,
} from "../../../generated/types.js";
import { podFieldPath } from "../pod/downward-api.js";

const POD_FIELDS = ["metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels", "metadata.annotations"];
const PROJECTIONS = ["configMap", "secret", "downwardAPI", "serviceAccountToken", "podCertificate"] as const;
const PROJECTIONS_WITH_BUNDLE = [
  "configMap",
  "secret",
  "downwardAPI",
  "serviceAccountToken",
  "podCertificate",
  "clusterTrustBundle",
] as const;
export const CERTIFICATE_FILES = ["credentialBundlePath", "keyPath", "certificateChainPath"] as const;

export function fileMode(mode: number, context: RuleContext): void {
  if (mode < 0 || mode > 0o777) context.invalid("", mode, "be from 0 to 511, which is 0777 in octal", "range");
}

export function checkDownwardAPIVolumeFile(file: Wire<IDownwardAPIVolumeFile>, context: RuleContext): void {
  const { fieldRef, resourceFieldRef } = file;
  exactlyOne(file, context, ["fieldRef", "resourceFieldRef"]);
  if (fieldRef) context.within("fieldRef", fieldRef, () => podFieldPath(fieldRef, context, POD_FIELDS));
  else if (resourceFieldRef && !resourceFieldRef.containerName)
    context.required("resourceFieldRef.containerName", "in a volume");
}

export function checkVolumeProjection(projection: Wire<IVolumeProjection>, context: RuleContext): void {
  const sources = context.enabled(ClusterTrustBundleProjection) ? PROJECTIONS_WITH_BUNDLE : PROJECTIONS;
  if (atMostOne(projection, context, sources) || context.release < 32) return;
  if (projection.clusterTrustBundle)
    context.warn("unavailable", "clusterTrustBundle", `is dropped ${unlessEnabled(ClusterTrustBundleProjection)}`);
  else context.warn("required", "", "has no source");
}

export function checkClusterTrustBundleProjection(
  source: Wire<IClusterTrustBundleProjection>,
  context: RuleContext,
): void {
  const { name, signerName, labelSelector } = source;
  if (name == null) {
    if (signerName == null) needsOneOf(context, ["name", "signerName"]);
    return;
  }
  if (signerName != null) conflict(context, "signerName", "name");
  else if (labelSelector) context.forbidden("labelSelector", "together with name");
  // The name of a signer's bundle starts with the signer's name, in which ":" stands for "/".
  dnsSubdomain(name.slice(name.lastIndexOf(":") + 1), context, "name");
}

export function prefixedKey(key: string, context: RuleContext): void {
  if (!key.includes("/")) context.invalid("", key, 'have a prefix, such as "example.com/"');
}

export function checkPodCertificateProjection(source: Wire<IPodCertificateProjection>, context: RuleContext): void {
  if (!CERTIFICATE_FILES.some((key) => source[key])) needsOneOf(context, CERTIFICATE_FILES);
  const days = /^([^/]*\.)?kubernetes\.io\//.test(source.signerName ?? "") ? 1 : 91;
  inRange(source.maxExpirationSeconds, context, 3600, days * 86400, "maxExpirationSeconds");
}
