import { qualifiedName } from "@kubekinds/apimachinery/internal";
import { decodeBytes, isPublicKey, isSigningRequest } from "@kubekinds/certificates-v1/internal";
import { inRange, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IPodCertificateRequestSpec } from "../../generated/types.js";

const HOUR = 3600;
const DAY = 24 * HOUR;

export function prefixedKey(key: string, report: Report): void {
  if (key.includes("/")) qualifiedName(key.toLowerCase(), report);
  else report.invalid("", key, 'have a prefix such as "example.com/"');
}

export function checkPodCertificateRequestSpec(spec: Wire<IPodCertificateRequestSpec>, report: Report): void {
  const isBuiltInSigner = /^(?:[^/]*\.)?kubernetes\.io\//.test(spec.signerName ?? "");
  inRange(spec.maxExpirationSeconds, report, HOUR, isBuiltInSigner ? DAY : 91 * DAY, "maxExpirationSeconds");
  if (spec.stubPKCS10Request) {
    if (!isSigningRequest(decodeBytes(spec.stubPKCS10Request)))
      report.error("invalid", "stubPKCS10Request", "must be the Base64 of a PKCS #10 request in DER");
    return;
  }
  if (!spec.pkixPublicKey) report.required("pkixPublicKey");
  else if (!isPublicKey(decodeBytes(spec.pkixPublicKey)))
    report.error("invalid", "pkixPublicKey", "must be the Base64 of a PKIX public key in DER");
  if (!spec.proofOfPossession) report.required("proofOfPossession");
}
