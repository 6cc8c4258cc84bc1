// The formats of IP addresses and CIDRs. Older fields ("legacy") took ambiguous spellings until 1.36, and still take
// IPv6 in any unambiguous one. Newer fields ("strict") take only the preferred spelling.
import { below, type Path, type Report } from "@kubekinds/runtime/internal";
import { formatCidr, formatIp, ipFamily, parseCidr, preferredIp } from "./ip-address.js";

/** A decimal with a leading zero, or a group of five digits. */
const PADDED = /[./]0\d|\b0\d+\.|\w{5}/;

const AN_IP = 'be an IP address, such as "10.0.0.1" or "fd00::1"';
const A_CIDR = 'be a CIDR, such as "10.0.0.0/24" or "fd00::/64"';

function warnOfSpelling(text: string, preferred: string, report: Report, path: Path): void {
  if (text !== preferred) report.warn("invalid", path, `found ${report.show(text)}; write it as "${preferred}"`);
}

function respell(text: string, preferred: string, isError: boolean, report: Report, path: Path): void {
  if (isError && text !== preferred) report.invalid(path, text, `be written as "${preferred}"`);
  else if (report.release >= 33) warnOfSpelling(text, preferred, report, path);
}

function isAmbiguous(text: string, preferred: string): boolean {
  return PADDED.test(text) || text.includes(":") !== preferred.includes(":");
}

/** Until 1.33, `::ffff:10.0.0.1` counted as a preferred spelling too. */
function isToleratedMapping(text: string, report: Report): boolean {
  return report.release < 33 && /^::ffff:\d+\./.test(text) && !PADDED.test(text);
}

function verifyIp(text: string, report: Report, path: Path, strict: boolean): void {
  const preferred = preferredIp(text);
  if (preferred === text) return;
  if (!preferred) report.invalid(path, text, AN_IP);
  else if (!isToleratedMapping(text, report))
    respell(text, preferred, strict || (report.release >= 36 && isAmbiguous(text, preferred)), report, path);
}

function verifyCidr(text: string, report: Report, path: Path, strict: boolean): void {
  const cidr = parseCidr(text);
  if (cidr) {
    const preferred = formatCidr(cidr);
    const hasHostBits = cidr.address.join() !== cidr.network.join();
    if (!hasHostBits && isToleratedMapping(text, report)) return;
    const isUnclear = hasHostBits || isAmbiguous(text, preferred);
    respell(text, preferred, strict || (report.release >= 36 && isUnclear), report, path);
  } else report.invalid(path, text, A_CIDR);
}

export function legacyIp(text: string, report: Report, path: Path = ""): void {
  verifyIp(text, report, path, false);
}

export function strictIp(text: string, report: Report, path: Path = ""): void {
  verifyIp(text, report, path, true);
}

export function legacyCidr(text: string, report: Report, path: Path = ""): void {
  verifyCidr(text, report, path, false);
}

/** No bit may be set past the prefix. */
export function strictCidr(text: string, report: Report, path: Path = ""): void {
  verifyCidr(text, report, path, true);
}

/** An address with its network's prefix length, such as `10.0.0.5/24`, in the preferred spelling. */
export function interfaceAddress(text: string, report: Report, path: Path = ""): void {
  const cidr = parseCidr(text);
  if (cidr) respell(text, `${formatIp(cidr.address)}/${cidr.prefixLength}`, true, report, path);
  else report.invalid(path, text, 'be an address and a prefix length, such as "10.0.0.5/24"');
}

/** Only warns, in every release, of an address that has a better spelling. */
export function preferredIpSpelling(text: string, report: Report, path: Path = ""): void {
  if (!isToleratedMapping(text, report)) warnOfSpelling(text, preferredIp(text) ?? text, report, path);
}

/** As `preferredIpSpelling`, for a CIDR. Bits past the prefix pass. */
export function preferredCidrSpelling(text: string, report: Report, path: Path = ""): void {
  const cidr = parseCidr(text.trim());
  if (cidr && !isToleratedMapping(text, report))
    warnOfSpelling(text, `${formatIp(cidr.address)}/${cidr.prefixLength}`, report, path);
}

/** For a list of addresses or CIDRs that has one of each family at most. Only the first two are compared. */
export function onePerFamily(texts: readonly string[], report: Report, path: Path = ""): void {
  const [first, second] = texts.slice(0, 2).map(ipFamily);
  if (first && first === second)
    report.invalid(below(path, 1), texts[1], `be of another family than the first, which is ${first} too`);
}
