// A PodCertificateRequest proves that it holds its key by signing the pod's uid. Only a caller that can wait can verify that.

import { signatureIntegers } from "@kubekinds/certificates-v1/internal";
import { toUtf8 } from "@kubekinds/runtime/internal";
import type { Fault } from "../causes.js";
import type { ApiObject } from "../resources.js";

interface Scheme {
  name: string;
  hash?: string;
  namedCurve?: string;
  saltLength?: number;
  /** For ECDSA, the bytes of each of a signature's two numbers. */
  width?: number;
}

const HASH_BYTES = 32;
const hash = "SHA-256";

/** A signer chooses the length of an RSA salt: that of the hash, or the most that a key of 3072 or 4096 bits has room for. */
const SCHEMES: readonly Scheme[] = [
  { name: "Ed25519" },
  { name: "ECDSA", hash, namedCurve: "P-256", width: 32 },
  { name: "ECDSA", hash, namedCurve: "P-384", width: 48 },
  { name: "ECDSA", hash, namedCurve: "P-521", width: 66 },
  ...[HASH_BYTES, 384 - HASH_BYTES - 2, 512 - HASH_BYTES - 2].map((saltLength) => ({
    name: "RSA-PSS",
    hash,
    saltLength,
  })),
];

const bytesOf = (text: string): Uint8Array<ArrayBuffer> => Uint8Array.from(text, (byte) => byte.charCodeAt(0));

async function isSignedBy(scheme: Scheme, key: string, signature: string, text: string): Promise<boolean> {
  const { width } = scheme;
  const plain = width
    ? signatureIntegers(signature)
        .map((integer) => integer.padStart(width, "\0").slice(-width))
        .join("")
    : signature;
  const imported = await crypto.subtle.importKey("spki", bytesOf(key), scheme, false, ["verify"]);
  return crypto.subtle.verify(scheme, imported, bytesOf(plain), new Uint8Array(toUtf8(text)));
}

export async function proofFaults({ spec }: ApiObject, old: ApiObject | undefined): Promise<Fault[]> {
  const { pkixPublicKey, proofOfPossession, podUID = "" } = spec as Record<string, string | undefined>;
  if (old || !pkixPublicKey || !proofOfPossession) return [];
  // A key of another scheme cannot be imported.
  for (const scheme of SCHEMES)
    if (await isSignedBy(scheme, atob(pkixPublicKey), atob(proofOfPossession), podUID).catch(() => false)) return [];
  return [
    {
      path: ["spec", "proofOfPossession"],
      code: "invalid",
      message: "must be podUID, signed with the key of pkixPublicKey",
    },
  ];
}
