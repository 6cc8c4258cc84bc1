import { signerName } from "@kubekinds/apimachinery/internal";
import { isBase64, type RuleContext } from "@kubekinds/runtime/internal";
import { isSigningRequest } from "./der.js";

export interface PemBlock {
  label: string;
  hasHeaders: boolean;
  /** One character per byte. */
  bytes: string;
}

/** Like Go's `pem.Decode`, this skips text between blocks, and any block that is malformed. */
export function pemBlocks(text: string): PemBlock[] {
  const blocks: PemBlock[] = [];
  let open: { label: string; hasHeaders: boolean; body: string } | undefined;
  for (const line of text.split("\n")) {
    const [, edge, label = ""] = /^-----(BEGIN|END) (.*)-----$/.exec(line.trimEnd()) ?? [];
    if (edge === "BEGIN") open = { label, hasHeaders: false, body: "" };
    else if (!open) continue;
    else if (edge) {
      if (label === open.label && isBase64(open.body))
        blocks.push({ label, hasHeaders: open.hasHeaders, bytes: atob(open.body) });
      open = undefined;
    } else if (!open.body && line.includes(":")) open.hasHeaders = true;
    else open.body += line.replace(/[ \t\r]/g, "");
  }
  return blocks;
}

export function currentSigner(name: string, context: RuleContext): void {
  if (name === "kubernetes.io/legacy-unknown")
    context.invalid("", name, "be another signer; this one has been retired");
  else signerName(name, context);
}

/** No message shows the value, because a private key is sometimes put here by mistake. */
export function pemSigningRequest(request: string, context: RuleContext): void {
  const [block] = pemBlocks(atob(request));
  if (block?.label !== "CERTIFICATE REQUEST")
    context.error("invalid", "", 'must be the Base64 of a PEM file that starts with a "CERTIFICATE REQUEST" block');
  else if (!isSigningRequest(block.bytes))
    context.error("invalid", "", "holds a PEM block that is no PKCS #10 request");
}
