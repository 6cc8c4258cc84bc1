import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import { isAuthorityCertificate, pemBlocks } from "@kubekinds/certificates-v1/internal";
import { isDnsSubdomain, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IClusterTrustBundle } from "../../generated/types.js";

export function trustAnchors(bundle: string, context: RuleContext): void {
  const blocks = pemBlocks(bundle);
  if (blocks.length === 0) context.error("invalid", "", 'must have at least one "CERTIFICATE" block of PEM');
  const seen = new Set<string>();
  for (const [index, { label, hasHeaders, bytes }] of blocks.entries()) {
    const block = `PEM block ${index + 1}`;
    if (label !== "CERTIFICATE" || hasHeaders)
      context.error("invalid", "", `${block} must be a "CERTIFICATE" with no headers`);
    else if (!isAuthorityCertificate(bytes)) context.error("invalid", "", `${block} must be the certificate of a CA`);
    else if (seen.has(bytes)) context.error("duplicate", "", `${block} repeats an earlier one; remove it`);
    seen.add(bytes);
  }
}

export function checkClusterTrustBundle({ metadata, spec }: Wire<IClusterTrustBundle>, context: RuleContext): void {
  const prefix = spec?.signerName ? `${spec.signerName.replaceAll("/", ":")}:` : "";
  for (const field of ["name", "generateName"] as const) {
    const written = metadata?.[field];
    if (!written) continue;
    const name = field === "name" ? written : written.replace(/-$/, "a");
    if (!prefix) dnsSubdomain(name, context, ["metadata", field]);
    else if (!name.startsWith(prefix) || !isDnsSubdomain(name.slice(prefix.length)))
      context.invalid(["metadata", field], written, `be ${context.show(prefix)} and then a lower-case name`);
  }
}
