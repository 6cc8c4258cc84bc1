import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { ITLSConfig } from "../../generated/types.js";

export function defaultTLSConfig(tls: Stored<ITLSConfig>): void {
  if (tls.termination) tls.termination = tls.termination.charAt(0).toLowerCase() + tls.termination.slice(1);
  else if (!tls.destinationCACertificate) tls.termination = "edge";
}
