// Formats that name or number something.
import { isUuid } from "@kubekinds/runtime/internal";

export function isBsonObjectId(text: string): boolean {
  return /^[\da-f]{24}$/i.test(text);
}

/** Whether the text is a UUID whose digits from the version on start as given. */
function isVersionedUuid(text: string, start: RegExp): boolean {
  return isUuid(text) && start.test(text.replaceAll("-", "").slice(12));
}

export function isUuid3(text: string): boolean {
  return isVersionedUuid(text, /^3/);
}

export function isUuid4(text: string): boolean {
  return isVersionedUuid(text, /^4...[89ab]/i);
}

export function isUuid5(text: string): boolean {
  return isVersionedUuid(text, /^5...[89ab]/i);
}

function checksum(digits: string, term: (digit: number, index: number) => number): number {
  return [...digits].reduce((sum, digit, index) => sum + term(digit === "X" ? 10 : Number(digit), index), 0);
}

function isbnDigits(text: string): string {
  return text.replace(/[\t\n\f\r -]/g, "");
}

export function isIsbn10(text: string): boolean {
  const digits = isbnDigits(text);
  return /^\d{9}[\dX]$/.test(digits) && checksum(digits, (digit, index) => digit * (index + 1)) % 11 === 0;
}

export function isIsbn13(text: string): boolean {
  const digits = isbnDigits(text);
  return /^\d{13}$/.test(digits) && checksum(digits, (digit, index) => digit * (index % 2 ? 3 : 1)) % 10 === 0;
}

export function isIsbn(text: string): boolean {
  return isIsbn10(text) || isIsbn13(text);
}

/** The prefixes that the server knows, by the length of the number. */
const CARD_PREFIXES: Record<number, RegExp> = {
  13: /^4/,
  14: /^3(?:0[0-5]|[68])/,
  15: /^(?:3[47]|1800|2131)/,
  16: /^(?:35|4|5[1-5]|6011|65)/,
};

/** Anything that is not a digit is passed over. */
export function isCreditCard(text: string): boolean {
  const digits = text.replace(/\D/g, "");
  const luhn = (digit: number, index: number): number =>
    (digits.length - index) % 2 ? digit : digit * 2 - (digit > 4 ? 9 : 0);
  return CARD_PREFIXES[digits.length]?.test(digits) === true && checksum(digits, luhn) % 10 === 0;
}

export function isSsn(text: string): boolean {
  return /^\d{3}[ -]\d\d[ -]\d{4}$/.test(text);
}
