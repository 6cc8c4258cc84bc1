// Reads and writes IP addresses. Like ParseIPSloppy in k8s.io/utils/net, the parser takes leading zeros as decimal.

/** Four bytes, or sixteen. An IPv4 address written as IPv6 (`::ffff:10.0.0.1`) has four. */
export type IpBytes = readonly number[];

export interface Cidr {
  /** As written, with any bits past the prefix. */
  address: IpBytes;
  /** The first address of the range. */
  network: IpBytes;
  prefixLength: number;
}

const PLAIN_IPV4 = /^(?:(?:25[0-5]|(?:2[0-4]|1\d|[1-9])?\d)(?:\.(?!$)|$)){4}$/;

function readIpv4(text: string): number[] | undefined {
  const bytes = /^\d+\.\d+\.\d+\.\d+$/.test(text) ? text.split(".").map(Number) : undefined;
  return bytes?.every((byte) => byte < 256) ? bytes : undefined;
}

/** The bytes of groups between colons, with NaN for a group that is none. */
function readGroups(text: string, endsAddress: boolean): number[] {
  return (text ? text.split(":", 9) : []).flatMap((group, index, groups) => {
    const value = /^[\da-f]+$/i.test(group) ? Number.parseInt(group, 16) : Number.NaN;
    if (value < 0x10000) return [value >> 8, value & 255];
    return (endsAddress && index === groups.length - 1 && readIpv4(group)) || Number.NaN;
  });
}

/** Sixteen bytes for any address that is written as IPv6. */
export function readIpBytes(text: string): number[] | undefined {
  if (!text.includes(":")) return readIpv4(text);
  const [before = "", after, surplus] = text.split("::");
  const head = readGroups(before, after === undefined);
  const tail = readGroups(after ?? "", true);
  const zeros = 16 - head.length - tail.length;
  if (surplus !== undefined || (after === undefined ? zeros !== 0 : zeros < 1)) return undefined;
  const bytes = head.concat(Array(zeros).fill(0), tail);
  return bytes.includes(Number.NaN) ? undefined : bytes;
}

/** Finds a decimal with a leading zero, or a group of five digits. Go's newer parsers refuse both. */
export function hasIpPadding(text: string): boolean {
  return /[./]0\d|\b0\d+\.|\w{5}/.test(text);
}

/** As netip.ParseAddr reads an address that has no zone. */
export function readStrictIpBytes(text: string): IpBytes | undefined {
  return hasIpPadding(text) ? undefined : readIpBytes(text);
}

function unmapped(bytes: IpBytes): IpBytes {
  return bytes.length > 4 && bytes.every((byte, index) => index > 11 || byte === (index > 9 ? 255 : 0))
    ? bytes.slice(12)
    : bytes;
}

function masked(bytes: IpBytes, prefixLength: number): IpBytes {
  return bytes.map((byte, index) => byte & (0xff00 >> Math.min(8, Math.max(0, prefixLength - index * 8))));
}

export function parseIp(text: string): IpBytes | undefined {
  const bytes = readIpBytes(text);
  return bytes && unmapped(bytes);
}

export function parseCidr(text: string): Cidr | undefined {
  const [, addressText = "", digits] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  const bytes = readIpBytes(addressText);
  const length = Number(digits);
  if (!bytes || length > bytes.length * 8) return undefined;
  const network = unmapped(masked(bytes, length));
  return { address: unmapped(bytes), network, prefixLength: length - (bytes.length - network.length) * 8 };
}

/** The one preferred spelling (RFC 5952). */
export function formatIp(bytes: IpBytes): string {
  if (bytes.length === 4) return bytes.join(".");
  const groups = bytes.flatMap((byte, index) =>
    index % 2 ? ((bytes[index - 1] as number) * 256 + byte).toString(16) : [],
  );
  const text = `:${groups.join(":")}:`;
  const [longestZeros] = text.match(/(:0){2,}:/g)?.sort((a, b) => b.length - a.length) ?? [];
  return (longestZeros ? text.replace(longestZeros, "::") : text).replace(/^:(?!:)|(?<!:):$/g, "");
}

/** Undefined if the text is no address. */
export function preferredIp(text: string): string | undefined {
  if (PLAIN_IPV4.test(text)) return text;
  const bytes = parseIp(text);
  return bytes && formatIp(bytes);
}

export function formatCidr({ network, prefixLength }: Cidr): string {
  return `${formatIp(network)}/${prefixLength}`;
}

/** Of an address or a CIDR. Undefined if the text is neither. */
export function ipFamily(text: string): "IPv4" | "IPv6" | undefined {
  if (PLAIN_IPV4.test(text)) return "IPv4";
  const bytes = parseIp(text) ?? parseCidr(text)?.network;
  return bytes && (bytes.length === 4 ? "IPv4" : "IPv6");
}

export function cidrContains({ network, prefixLength }: Cidr, address: IpBytes): boolean {
  return masked(address, prefixLength).join() === network.join();
}
