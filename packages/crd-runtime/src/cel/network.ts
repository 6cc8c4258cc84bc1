import { type Address, formatAddress, type Network, parseAddress, parseNetwork } from "../parse/ip.js";
import { spendOnText } from "./cost.js";
import { Box, quoted, raise } from "./values.js";

type Ip = Box<Address>;
type Cidr = Box<Network>;

/** Rules refuse an IPv4 address in IPv6 form, as ambiguous. */
function parse<T extends Address>(
  text: string,
  parser: (text: string, zeros: "strict") => T | undefined,
): T | undefined {
  spendOnText(text.length);
  const address = parser(text, "strict");
  return address && address.value >> 32n !== 0xffffn ? address : undefined;
}

function ipOf({ bits, value }: Address): Ip {
  return new Box("net.IP", { bits, value }, `${bits} ${value}`);
}

function cidrOf(network: Network): Cidr {
  return new Box("net.CIDR", network, `${network.bits} ${network.value} ${network.prefixLength}`);
}

export function celIsIp(text: string): boolean {
  return parse(text, parseAddress) !== undefined;
}

export function celIp(text: string): Ip {
  return ipOf(parse(text, parseAddress) ?? raise(`${quoted(text)} is not an IP address`));
}

export function celIpText({ value }: Ip): string {
  return formatAddress(value);
}

export function celIsCanonicalIp(text: string): boolean {
  return celIpText(celIp(text)) === text;
}

export function celFamily({ value }: Ip): number {
  return value.bits === 32 ? 4 : 6;
}

/** Whether the address starts with the given hexadecimal digits, for its own family. */
function startsAs({ value: { bits, value } }: Ip, v4: RegExp, v6: RegExp): boolean {
  return (bits === 32 ? v4 : v6).test(value.toString(16).padStart(bits / 4, "0"));
}

export function celIsUnspecified({ value }: Ip): boolean {
  return value.value === 0n;
}

export function celIsLoopback(ip: Ip): boolean {
  return startsAs(ip, /^7f/, /^0{31}1/);
}

export function celIsLinkLocalMulticast(ip: Ip): boolean {
  return startsAs(ip, /^e00000/, /^ff.2/);
}

export function celIsLinkLocalUnicast(ip: Ip): boolean {
  return startsAs(ip, /^a9fe/, /^fe[89ab]/);
}

export function celIsGlobalUnicast(ip: Ip): boolean {
  const isMulticastOrBroadcast = startsAs(ip, /^(?:e|f{8})/, /^ff/);
  return !(isMulticastOrBroadcast || celIsUnspecified(ip) || celIsLoopback(ip) || celIsLinkLocalUnicast(ip));
}

export function celIsCidr(text: string): boolean {
  return parse(text, parseNetwork) !== undefined;
}

export function celCidr(text: string): Cidr {
  return cidrOf(parse(text, parseNetwork) ?? raise(`${quoted(text)} is not a CIDR`));
}

export function celCidrText({ value }: Cidr): string {
  return `${formatAddress(value)}/${value.prefixLength}`;
}

export function celCidrIp({ value }: Cidr): Ip {
  return ipOf(value);
}

export function celPrefixLength({ value }: Cidr): number {
  return value.prefixLength;
}

function mask({ bits, value }: Address, prefixLength: number): bigint {
  const hostBits = BigInt(bits - prefixLength);
  return (value >> hostBits) << hostBits;
}

export function celMasked({ value }: Cidr): Cidr {
  return cidrOf({ ...value, value: mask(value, value.prefixLength) });
}

export function celContainsIp({ value: network }: Cidr, ip: Ip | string): boolean {
  const address = (typeof ip === "string" ? celIp(ip) : ip).value;
  return address.bits === network.bits && mask(address, network.prefixLength) === mask(network, network.prefixLength);
}

export function celContainsCidr(outer: Cidr, cidr: Cidr | string): boolean {
  const inner = typeof cidr === "string" ? celCidr(cidr) : cidr;
  return inner.value.prefixLength >= outer.value.prefixLength && celContainsIp(outer, inner);
}
