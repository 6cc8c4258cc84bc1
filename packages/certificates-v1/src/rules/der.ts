// Enough of DER to tell what a certificate, a request or a key is. Bytes are held one to a character. No signature is
// verified: that needs cryptography, which browsers offer only asynchronously.

interface DerValue {
  tag: number;
  content: string;
}

const BOOLEAN = 0x01;
const INTEGER = 0x02;
const BIT_STRING = 0x03;
const SEQUENCE = 0x30;
const FIRST_OPTION = 0xa0;
const EXTENSIONS = 0xa3;
const ORGANIZATION = "\x55\x04\x0a";
const BASIC_CONSTRAINTS = "\x55\x1d\x13";

/** The values that fill `bytes` exactly, or none if they do not. */
function readValues(bytes = ""): DerValue[] {
  const values: DerValue[] = [];
  for (let at = 0; at < bytes.length; ) {
    const tag = bytes.charCodeAt(at++);
    let length = bytes.charCodeAt(at++);
    if (length > 0x7f) {
      const end = at + length - 0x80;
      for (length = 0; at < end; at++) length = length * 256 + bytes.charCodeAt(at);
    }
    if (!(at + length <= bytes.length)) return [];
    values.push({ tag, content: bytes.slice(at, at + length) });
    at += length;
  }
  return values;
}

function startsWith(values: DerValue[], ...tags: number[]): boolean {
  return tags.every((tag, index) => values[index]?.tag === tag);
}

function readSequence(bytes: string | undefined): DerValue[] {
  const values = readValues(bytes);
  return values.length === 1 && startsWith(values, SEQUENCE) ? readValues(values[0]?.content) : [];
}

/** The fields under the signature of a certificate or a request. */
function readSigned(bytes: string): DerValue[] {
  const parts = readSequence(bytes);
  return startsWith(parts, SEQUENCE, SEQUENCE, BIT_STRING) ? readValues(parts[0]?.content) : [];
}

export function isPublicKey(bytes: string): boolean {
  return startsWith(readSequence(bytes), SEQUENCE, BIT_STRING);
}

/** The two numbers of an ECDSA signature. */
export function signatureIntegers(bytes: string): string[] {
  return readSequence(bytes).map(({ content }) => content);
}

export function isSigningRequest(bytes: string): boolean {
  return startsWith(readSigned(bytes), INTEGER, SEQUENCE, SEQUENCE, FIRST_OPTION);
}

/** Those in the subject of a request, which Kubernetes takes for the user's groups. */
export function organizationsOf(request: string): string[] {
  return readValues(readSigned(request)[1]?.content)
    .flatMap((names) => readValues(names.content))
    .map((name) => readValues(name.content))
    .flatMap(([type, value]) => (type?.content === ORGANIZATION && value ? [value.content] : []));
}

export function isCertificate(bytes: string): boolean {
  const fields = readSigned(bytes);
  // The version is optional. Then come the serial number, the algorithm, the issuer, the validity, the subject and the key.
  return startsWith(fields.slice(fields[0]?.tag === FIRST_OPTION ? 1 : 0), INTEGER, ...Array(5).fill(SEQUENCE));
}

export function isAuthorityCertificate(bytes: string): boolean {
  const extensions = readSequence(readSigned(bytes).find(({ tag }) => tag === EXTENSIONS)?.content);
  return extensions.some((extension) => {
    const fields = readValues(extension.content);
    const [isAuthority] = fields[0]?.content === BASIC_CONSTRAINTS ? readSequence(fields.at(-1)?.content) : [];
    return isAuthority?.tag === BOOLEAN && isAuthority.content === "\xff";
  });
}
