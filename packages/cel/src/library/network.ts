import {
  cidrContains,
  cut,
  formatIp,
  hasIpPadding,
  type IpBytes,
  type Cidr as Network,
  parseCidr,
  parseIp,
} from "@kubekinds/runtime/internal";
import { spendOnText, spendOnVisits } from "./cost.js";
import { Box, quoted, raise } from "./values.js";

type Ip = Box<IpBytes>;
type Cidr = Box<Network>;

/** CEL refuses the ambiguous spellings: leading zeros, and an IPv4 address in IPv6 form. */
function parseStrictIp(text: string): IpBytes | undefined {
  spendOnText(text.length);
  spendOnVisits((text.includes(":") ? 200 : 30) + text.length);
  const bytes = hasIpPadding(text) ? undefined : parseIp(text);
  return bytes?.length === (text.includes(":") ? 16 : 4) ? bytes : undefined;
}

function parseStrictCidr(text: string): Network | undefined {
  return parseStrictIp(cut(text, "/")[0]) && !hasIpPadding(text) ? parseCidr(text) : undefined;
}

function ipOf(bytes: IpBytes): Ip {
  spendOnVisits(bytes.length);
  return new Box("net.IP", bytes, bytes.join());
}

function cidrOf(network: Network): Cidr {
  spendOnVisits(network.address.length);
  return new Box("net.CIDR", network, `${network.address}/${network.prefixLength}`);
}

export function celIsIp(text: string): boolean {
  return parseStrictIp(text) !== undefined;
}

export function celIp(text: string): Ip {
  return ipOf(parseStrictIp(text) ?? raise(`${quoted(text)} is not an IP address`));
}

export function celIpText({ value }: Ip): string {
  spendOnVisits(value.length * 8);
  return formatIp(value);
}

export function celIsCanonicalIp(text: string): boolean {
  return celIpText(celIp(text)) === text;
}

export function celFamily({ value }: Ip): number {
  return value.length === 4 ? 4 : 6;
}

/** Tests the address's bytes, as decimals between commas, against the pattern for its family. */
function isIn({ value, identity }: Ip, v4: RegExp, v6: RegExp): boolean {
  return (value.length === 4 ? v4 : v6).test(identity as string);
}

export function celIsUnspecified({ value }: Ip): boolean {
  return value.every((byte) => byte === 0);
}

export function celIsLoopback(ip: Ip): boolean {
  return isIn(ip, /^127,/, /^(?:0,){15}1$/);
}

export function celIsLinkLocalMulticast({ value }: Ip): boolean {
  const [first, second = 0, third] = value;
  return value.length === 4 ? first === 224 && second === 0 && third === 0 : first === 0xff && (second & 0xf) === 2;
}

export function celIsLinkLocalUnicast({ value }: Ip): boolean {
  const [first, second = 0] = value;
  return value.length === 4 ? first === 169 && second === 254 : first === 0xfe && (second & 0xc0) === 0x80;
}

export function celIsGlobalUnicast(ip: Ip): boolean {
  const isMulticastOrBroadcast = isIn(ip, /^(?:22[4-9]|23\d|255,255,255,255)/, /^255,/);
  return !(isMulticastOrBroadcast || celIsUnspecified(ip) || celIsLoopback(ip) || celIsLinkLocalUnicast(ip));
}

export function celIsCidr(text: string): boolean {
  return parseStrictCidr(text) !== undefined;
}

export function celCidr(text: string): Cidr {
  return cidrOf(parseStrictCidr(text) ?? raise(`${quoted(text)} is not a CIDR`));
}

export function celCidrIp({ value }: Cidr): Ip {
  return ipOf(value.address);
}

export function celCidrText(cidr: Cidr): string {
  return `${celIpText(celCidrIp(cidr))}/${cidr.value.prefixLength}`;
}

export function celPrefixLength({ value }: Cidr): number {
  return value.prefixLength;
}

export function celMasked({ value }: Cidr): Cidr {
  return cidrOf({ ...value, address: value.network });
}

export function celContainsIp({ value }: Cidr, ip: Ip | string): boolean {
  spendOnVisits(value.address.length * 3);
  return cidrContains(value, (typeof ip === "string" ? celIp(ip) : ip).value);
}

export function celContainsCidr(outer: Cidr, cidr: Cidr | string): boolean {
  const inner = typeof cidr === "string" ? celCidr(cidr) : cidr;
  return inner.value.prefixLength >= outer.value.prefixLength && celContainsIp(outer, celCidrIp(inner));
}
