import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { ICertificateSigningRequest } from "../../generated/types.js";

/** The server replaces these with the identity of whoever sends the request. */
export function prepareCertificateSigningRequestCreate({ spec = {} }: Stored<ICertificateSigningRequest>): void {
  for (const key of ["extra", "groups", "uid", "username"] as const) delete spec[key];
}
