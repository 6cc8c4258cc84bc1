import { parseCidr, readIpBytes, readStrictIpBytes, toUtf8 } from "@kubekinds/runtime/internal";

/** The server also takes an IPv6 address that ends in dotted form. */
export function isIpv4(text: string): boolean {
  return text.includes(".") && readIpBytes(text) !== undefined;
}

export function isIpv6(text: string): boolean {
  return readStrictIpBytes(text)?.length === 16;
}

export function isCidr(text: string): boolean {
  return parseCidr(text) !== undefined;
}

/** 6, 8 or 20 bytes: singly between colons or hyphens, or in pairs between dots. */
export function isMac(text: string): boolean {
  return (
    text.length < 60 &&
    /^(?:[\da-f]{2}([:-])(?:[\da-f]{2}\1)+[\da-f]{2}|(?:[\da-f]{4}\.)+[\da-f]{4})$/i.test(text) &&
    [12, 16, 40].includes(text.replace(/\W/g, "").length)
  );
}

/**
 * Letters and symbols of any script count. A name with no dot may have a hyphen only as its second character, and a
 * name with dots ends in two or more letters.
 */
export function isHostname(text: string): boolean {
  if (text.length > 255 || toUtf8(text).length > 255) return false;
  const labels = text.split(".");
  if (labels.some((label) => toUtf8(label).length > 63)) return false;
  if (labels.length === 1) return /^[\d\p{L}\p{S}]-?[\d\p{L}\p{S}]*$/u.test(text);
  const last = labels.pop() as string;
  return /^\p{L}{2,}$/u.test(last) && labels.every((label) => /^(?!-)[\d\p{L}\p{S}-]+(?<!-)$/u.test(label));
}
