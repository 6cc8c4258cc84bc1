// Clients send a token only over TLS, and TLS also keeps them from talking to whoever takes the port after us. Node makes
// keys and signatures but no certificates, so the few fields of one are written here, in the order of RFC 5280.
import { generateKeyPairSync, randomBytes, sign, X509Certificate } from "node:crypto";

export const LOOPBACK = "127.0.0.1";

const TAG = { integer: 2, bits: 3, octets: 4, oid: 6, text: 12, time: 23, longTime: 24, sequence: 48, set: 49 };
/** Tags that have their meaning from where they stand. */
const FIELD = { version: 0xa0, extensions: 0xa3, dnsName: 0x82, ipAddress: 0x87 };
const OID = {
  ecdsaWithSha256: "2a8648ce3d040302",
  commonName: "550403",
  subjectAltName: "551d11",
  extendedKeyUsage: "551d25",
  serverAuth: "2b06010505070301",
};

/** A DER value: its tag, its length, and its parts. */
function der(tag: number, ...parts: (Uint8Array | string)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const size = content.length;
  const length = size < 0x80 ? [size] : size < 0x100 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return Buffer.concat([Uint8Array.of(tag, ...length), content]);
}

const sequence = (...parts: Uint8Array[]): Buffer => der(TAG.sequence, ...parts);
const oid = (hex: string): Buffer => der(TAG.oid, Buffer.from(hex, "hex"));
const extension = (id: string, ...items: Buffer[]): Buffer => sequence(oid(id), der(TAG.octets, sequence(...items)));

/** A new key, and a certificate for loopback that it signs itself, as PEM. It is no authority, so it vouches for no other. */
export function selfSignedCertificate(): { key: string; cert: string } {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const algorithm = sequence(oid(OID.ecdsaWithSha256));
  const name = sequence(der(TAG.set, sequence(oid(OID.commonName), der(TAG.text, "kubekinds"))));
  const hosts = [der(FIELD.ipAddress, Uint8Array.from(LOOPBACK.split("."), Number)), der(FIELD.dnsName, "localhost")];
  const signed = sequence(
    der(FIELD.version, der(TAG.integer, Uint8Array.of(2))),
    // The first byte keeps the serial number positive.
    der(TAG.integer, Uint8Array.of(1), randomBytes(15)),
    algorithm,
    name,
    // The key ends with the process, so the dates need protect nothing, and a test may set its clock to any.
    sequence(der(TAG.time, "700101000000Z"), der(TAG.longTime, "99991231235959Z")),
    name,
    publicKey.export({ type: "spki", format: "der" }),
    der(
      FIELD.extensions,
      sequence(extension(OID.subjectAltName, ...hosts), extension(OID.extendedKeyUsage, oid(OID.serverAuth))),
    ),
  );
  const signature = der(TAG.bits, Uint8Array.of(0), sign("sha256", signed, privateKey));
  return {
    key: String(privateKey.export({ type: "pkcs8", format: "pem" })),
    cert: new X509Certificate(sequence(signed, algorithm, signature)).toString(),
  };
}
