import { signerName } from "@kubekinds/apimachinery/internal";
import type { RuleContext } from "@kubekinds/runtime/internal";
import { decodeBytes, isSigningRequest } from "./der.js";
import { pemBlocks } from "./pem.js";

export function currentSigner(name: string, context: RuleContext): void {
  if (name === "kubernetes.io/legacy-unknown")
    context.invalid("", name, "be another signer; this one has been retired");
  else signerName(name, context);
}

/** No message shows the value, because a private key is sometimes put here by mistake. */
export function pemSigningRequest(request: string, context: RuleContext): void {
  const [block] = pemBlocks(decodeBytes(request));
  if (block?.label !== "CERTIFICATE REQUEST")
    context.error("invalid", "", 'must be the Base64 of a PEM file that starts with a "CERTIFICATE REQUEST" block');
  else if (!isSigningRequest(block.bytes))
    context.error("invalid", "", "holds a PEM block that is no PKCS #10 request");
}
