// Reads quantities such as "250m" and "64Mi", after ParseQuantity in k8s.io/apimachinery/pkg/api/resource.

export type QuantityValue = string | number | bigint;

/** Exactly `digits` times ten to the `exponent`. */
export interface Quantity {
  digits: bigint;
  exponent: number;
  /** The kind of suffix that it was written with, which its canonical form keeps. */
  format: "DecimalSI" | "BinarySI" | "DecimalExponent";
}

/** The server keeps this many decimals of a quantity, and rounds the rest away from zero. */
export const QUANTITY_DECIMALS = 9;
/** It keeps fewer in a map of resources, such as requests and limits. */
export const RESOURCE_DECIMALS = 3;

/** Every part may be empty, but "Pi", "Ei" and an exponent below -9 need digits. */
const SYNTAX =
  /^(?! *$|[ +.-]*(?:[PE]i|[eE]-0*[1-9]\d)) *(?! )([+-]?)(\d*)(?:\.(\d*))?(?:([numkMGTPE])|([KMGTPE])i|[eE]([+-]?\d{1,18}))? *$/;

/** Each is a thousand times the one before it. */
export const QUANTITY_PREFIXES = "num kMGTPE";

/** 1 for k and Ki, -1 for m, and -4 for what is no prefix. */
export function prefixSteps(prefix: string): number {
  return QUANTITY_PREFIXES.indexOf(prefix === "K" ? "k" : prefix) - 3;
}

/** Spaces around it pass, because the server's JSON decoder trims them. */
export function isQuantity(text: string): boolean {
  return SYNTAX.test(text);
}

/** The sign, the whole part, the fraction, and a decimal prefix, a binary prefix or an exponent. */
export function quantityParts(quantity: QuantityValue): (string | undefined)[] {
  return SYNTAX.exec(String(quantity))?.slice(1) ?? [];
}

/** The value of a well-formed quantity, rounded away from zero to `decimals`. */
export function parseQuantity(quantity: QuantityValue, decimals: number = QUANTITY_DECIMALS): Quantity {
  const [sign, whole = "", fraction = "", decimal = " ", binary, power] = quantityParts(quantity);
  let digits = BigInt(whole + fraction) << BigInt(binary ? 10 * prefixSteps(binary) : 0);
  // The server lets an exponent wrap around at 32 bits.
  let exponent = (power ? Number(BigInt.asIntN(32, BigInt(power))) : 3 * prefixSteps(decimal)) - fraction.length;
  if (exponent < -decimals) {
    const unit = 10n ** BigInt(Math.min(-decimals - exponent, String(digits).length));
    digits = (digits + unit - 1n) / unit;
    exponent = -decimals;
  }
  // A binary quantity stops at the largest int64.
  const cap = 2n ** 63n - 1n;
  if (binary && digits > cap * 10n ** BigInt(-exponent)) [digits, exponent] = [cap, 0];
  return {
    digits: sign === "-" ? -digits : digits,
    exponent,
    format: binary ? "BinarySI" : power ? "DecimalExponent" : "DecimalSI",
  };
}

// Arithmetic on well-formed quantities. Floating point decides where it can, and bigint the rest.

/** Bounds the work that an absurd exponent can ask for. */
const LARGEST_EXPONENT = 400;

/** The exact value, counted in units of 10 to the power of -decimals. */
export function quantityUnits(quantity: QuantityValue, decimals: number = QUANTITY_DECIMALS): bigint {
  const { digits, exponent } = parseQuantity(quantity, decimals);
  return digits * 10n ** BigInt(Math.min(exponent, LARGEST_EXPONENT) + decimals);
}

/** Close to the value, and quick for the usual digits and suffix. */
export function approximateQuantity(quantity: QuantityValue): number {
  if (typeof quantity !== "string") return Number(quantity);
  let value = 0;
  let index = 0;
  for (let digit = quantity.charCodeAt(0) - 48; digit >= 0 && digit < 10; digit = quantity.charCodeAt(++index) - 48)
    value = value * 10 + digit;
  const rest = quantity.length - index;
  if (rest === 0) return value;
  const steps = prefixSteps(quantity.charAt(index));
  if (rest === 1 && steps > -4) return steps < 0 ? value / 1000 ** -steps : value * 1000 ** steps;
  if (rest === 2 && steps > 0 && quantity[index + 1] === "i") return Math.min(value * 1024 ** steps, 2 ** 63);
  return Number(quantityUnits(quantity)) / 10 ** QUANTITY_DECIMALS;
}

/** Negative if `a` is less, 0 if they are equal, positive if it is more. */
export function compareQuantities(a: QuantityValue, b: QuantityValue, decimals: number = QUANTITY_DECIMALS): number {
  if (a === b) return 0;
  const nearA = approximateQuantity(a);
  const gap = nearA - approximateQuantity(b);
  if (Math.abs(gap) > 0.002 + Math.abs(nearA) * 1e-9) return Math.sign(gap);
  return Math.sign(Number(quantityUnits(a, decimals) - quantityUnits(b, decimals)));
}

/** -1, 0 or 1. */
export function quantitySign(quantity: QuantityValue): number {
  return Math.sign(approximateQuantity(quantity)) || 0;
}

/** As the server sees it: after rounding up to thousandths. */
export function isWholeQuantity(quantity: QuantityValue): boolean {
  return /^\d+$/.test(String(quantity)) || quantityUnits(quantity, RESOURCE_DECIMALS) % 1000n === 0n;
}
