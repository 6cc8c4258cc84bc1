// The formats of IP addresses and CIDRs. Older fields ("legacy") took ambiguous spellings until 1.36, and still take
// IPv6 in any unambiguous one. Newer fields ("strict") take only the preferred spelling.
import {
  below,
  formatCidr,
  formatIp,
  hasIpPadding,
  ipFamily,
  type Path,
  parseCidr,
  preferredIp,
  type RuleContext,
  StrictIPCIDRValidation,
} from "@kubekinds/runtime/internal";

const AN_IP = 'be an IP address, such as "10.0.0.1" or "fd00::1"';
const A_CIDR = 'be a CIDR, such as "10.0.0.0/24" or "fd00::/64"';

function warnOfSpelling(text: string, preferred: string, context: RuleContext, path: Path): void {
  if (text !== preferred) context.warn("invalid", path, `${context.found(text)}; write it as "${preferred}"`);
}

function respell(text: string, preferred: string, isError: boolean, context: RuleContext, path: Path): void {
  if (isError && text !== preferred) context.rule("ipSpelling").invalid(path, text, `be written as "${preferred}"`);
  else if (context.release >= 33) warnOfSpelling(text, preferred, context, path);
}

function isAmbiguous(text: string, preferred: string): boolean {
  return hasIpPadding(text) || text.includes(":") !== preferred.includes(":");
}

/** Until 1.33, `::ffff:10.0.0.1` counted as a preferred spelling too. */
function isToleratedMapping(text: string, context: RuleContext): boolean {
  return context.release < 33 && /^::ffff:\d+\./.test(text) && !hasIpPadding(text);
}

function verifyIp(text: string, context: RuleContext, path: Path, strict: boolean): void {
  const preferred = preferredIp(text);
  if (preferred === text) return;
  if (!preferred) context.invalid(path, text, AN_IP);
  else if (!isToleratedMapping(text, context))
    respell(
      text,
      preferred,
      strict || (context.enabled(StrictIPCIDRValidation) && isAmbiguous(text, preferred)),
      context,
      path,
    );
}

function verifyCidr(text: string, context: RuleContext, path: Path, strict: boolean): void {
  const cidr = parseCidr(text);
  if (cidr) {
    const preferred = formatCidr(cidr);
    const hasHostBits = cidr.address.join() !== cidr.network.join();
    if (!hasHostBits && isToleratedMapping(text, context)) return;
    const isUnclear = hasHostBits || isAmbiguous(text, preferred);
    respell(text, preferred, strict || (context.enabled(StrictIPCIDRValidation) && isUnclear), context, path);
  } else context.invalid(path, text, A_CIDR);
}

export function legacyIp(text: string, context: RuleContext, path: Path = ""): void {
  verifyIp(text, context, path, false);
}

export function strictIp(text: string, context: RuleContext, path: Path = ""): void {
  verifyIp(text, context, path, true);
}

export function legacyCidr(text: string, context: RuleContext, path: Path = ""): void {
  verifyCidr(text, context, path, false);
}

/** No bit may be set past the prefix. */
export function strictCidr(text: string, context: RuleContext, path: Path = ""): void {
  verifyCidr(text, context, path, true);
}

/** An address with its network's prefix length, such as `10.0.0.5/24`, in the preferred spelling. */
export function interfaceAddress(text: string, context: RuleContext, path: Path = ""): void {
  const cidr = parseCidr(text);
  if (cidr) respell(text, `${formatIp(cidr.address)}/${cidr.prefixLength}`, true, context, path);
  else context.invalid(path, text, 'be an address and a prefix length, such as "10.0.0.5/24"');
}

/** Only warns, in every release, of an address that has a better spelling. */
export function preferredIpSpelling(text: string, context: RuleContext, path: Path = ""): void {
  if (!isToleratedMapping(text, context)) warnOfSpelling(text, preferredIp(text) ?? text, context, path);
}

/** As `preferredIpSpelling`, for a CIDR. Bits past the prefix pass. */
export function preferredCidrSpelling(text: string, context: RuleContext, path: Path = ""): void {
  const cidr = parseCidr(text.trim());
  if (cidr && !isToleratedMapping(text, context))
    warnOfSpelling(text, `${formatIp(cidr.address)}/${cidr.prefixLength}`, context, path);
}

/** For a list of addresses or CIDRs that has one of each family at most. Only the first two are compared. */
export function onePerFamily(texts: readonly string[], context: RuleContext, path: Path = ""): void {
  const [first, second] = texts.slice(0, 2).map(ipFamily);
  if (first && first === second)
    context.invalid(below(path, 1), texts[1], `be of another family than the first, which is ${first} too`);
}
