// Writes quantities as the API server returns them.
import {
  parseQuantity,
  prefixSteps,
  QUANTITY_DECIMALS,
  QUANTITY_PREFIXES,
  type Quantity,
  type QuantityValue,
  quantityParts,
} from "./quantity.js";

function binaryText(whole: bigint): string {
  let [digits, steps] = [whole, 0];
  for (; digits % 1024n === 0n && steps < 6; steps++) digits /= 1024n;
  return steps === 0 ? `${digits}` : `${digits}${"KMGTPE"[steps - 1]}i`;
}

/** The canonical form (Quantity.CanonicalizeBytes): no fraction, and the largest suffix that loses nothing. */
export function formatQuantity({ digits, exponent, format }: Quantity): string {
  if (digits === 0n) return "0";
  const text = String(digits);
  let end = text.length;
  while (text[end - 1] === "0") end--;
  const power = exponent + text.length - end;
  if (format === "BinarySI" && power >= 0) {
    const whole = BigInt(text.slice(0, end)) * 10n ** BigInt(power);
    if (whole >= 1024n || whole <= -1024n) return binaryText(whole);
  }
  const steps = Math.floor(power / 3);
  const number = text.slice(0, end) + "0".repeat(power - 3 * steps);
  if (steps === 0) return number;
  // Past "E" there is no prefix, and the server writes none.
  return number + (format === "DecimalExponent" ? `e${3 * steps}` : QUANTITY_PREFIXES.charAt(steps + 3));
}

/**
 * Whether ParseQuantity holds the value in 64 bits, and not as a long decimal. It decides by the length of the text.
 */
export function isInt64Amount(quantity: QuantityValue): boolean {
  const [, whole = "", fraction = "", decimal = " ", binary, power] = quantityParts(quantity);
  const length = whole.replace(/^0+/, "").length || 1;
  if (binary) return !fraction && length + 3 * prefixSteps(binary) <= 14;
  const exponent = (power ? Number(power) : 3 * prefixSteps(decimal)) - fraction.length;
  return length + fraction.length <= 18 && exponent >= -QUANTITY_DECIMALS;
}

/** ParseQuantity keeps text that passes a quick test of being canonical, though "+1" and "1.500" pass it too. */
function keepsItsText(quantity: QuantityValue, decimals: number): boolean {
  const [, whole = "", fraction = "", decimal = " ", binary, power] = quantityParts(quantity);
  if (!isInt64Amount(quantity)) return false;
  if (binary) return Number(whole) % 8 !== 0;
  const exponent = (power ? Number(power) : 3 * prefixSteps(decimal)) - fraction.length;
  return exponent % 3 === 0 && exponent >= -decimals && Number(whole) > 0 && !(whole + fraction).endsWith("000");
}

/** What the server stores for a well-formed quantity. In a map of resources, `decimals` is RESOURCE_DECIMALS. */
export function canonicalQuantity(quantity: QuantityValue, decimals: number = QUANTITY_DECIMALS): string {
  // Most quantities are of this form, and no larger suffix fits so few digits.
  if (typeof quantity === "string" && /^[1-9]\d{0,2}(?:[mkMG]|[KMG]i)?$/.test(quantity)) return quantity;
  return keepsItsText(quantity, decimals) ? String(quantity).trim() : formatQuantity(parseQuantity(quantity, decimals));
}
