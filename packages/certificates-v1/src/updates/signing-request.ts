import type { RuleContext } from "@kubekinds/runtime/internal";
import type { Ratcheting, Stored } from "@kubekinds/runtime/internal/updates";
import type { ICertificateSigningRequest } from "../../generated/types.js";

type Request = Stored<ICertificateSigningRequest>;

/** The server ignores any change to a request's spec. */
export function prepareCertificateSigningRequestUpdate(next: Request, previous: Request): void {
  next.spec = previous.spec ?? {};
}

/** certificates.k8s.io/v1beta1 took the signer "kubernetes.io/legacy-unknown", and any usages. */
export function checkCertificateSigningRequestUpdate(
  _next: Request,
  previous: Request,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  if (previous.spec?.signerName === "kubernetes.io/legacy-unknown") ratcheting.skip({ field: "spec.signerName" });
  for (const rule of ["enum", "unique"]) ratcheting.skip({ rule, within: "spec.usages" });
}
