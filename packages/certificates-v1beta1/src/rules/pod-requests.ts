import { qualifiedName } from "@kubekinds/apimachinery/internal";
import { isPublicKey, isSigningRequest } from "@kubekinds/certificates-v1/internal";
import { inRange, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IPodCertificateRequestSpec } from "../../generated/types.js";

const HOUR = 3600;
const DAY = 24 * HOUR;

export function prefixedKey(key: string, context: RuleContext): void {
  if (key.includes("/")) qualifiedName(key.toLowerCase(), context);
  else context.invalid("", key, 'have a prefix such as "example.com/"');
}

export function checkPodCertificateRequestSpec(spec: Wire<IPodCertificateRequestSpec>, context: RuleContext): void {
  const isBuiltInSigner = /^(?:[^/]*\.)?kubernetes\.io\//.test(spec.signerName ?? "");
  inRange(spec.maxExpirationSeconds, context, HOUR, isBuiltInSigner ? DAY : 91 * DAY, "maxExpirationSeconds");
  if (spec.stubPKCS10Request) {
    if (!isSigningRequest(atob(spec.stubPKCS10Request)))
      context.error("invalid", "stubPKCS10Request", "must be the Base64 of a PKCS #10 request in DER");
    return;
  }
  if (!spec.pkixPublicKey) context.required("pkixPublicKey");
  else if (!isPublicKey(atob(spec.pkixPublicKey)))
    context.error("invalid", "pkixPublicKey", "must be the Base64 of a PKIX public key in DER");
  if (!spec.proofOfPossession) context.required("proofOfPossession");
}
