import { signerName } from "@kubekinds/apimachinery/internal";
import type { Report } from "@kubekinds/runtime/internal";
import { decodeBytes, isSigningRequest } from "./der.js";
import { pemBlocks } from "./pem.js";

export function currentSigner(name: string, report: Report): void {
  if (name === "kubernetes.io/legacy-unknown") report.invalid("", name, "be another signer; this one has been retired");
  else signerName(name, report);
}

// What is found here by mistake may be a private key, so no message shows it.
export function pemSigningRequest(request: string, report: Report): void {
  const [block] = pemBlocks(decodeBytes(request));
  if (block?.label !== "CERTIFICATE REQUEST")
    report.error("invalid", "", 'must be the Base64 of a PEM file that starts with a "CERTIFICATE REQUEST" block');
  else if (!isSigningRequest(block.bytes)) report.error("invalid", "", "holds a PEM block that is no PKCS #10 request");
}
