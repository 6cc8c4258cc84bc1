// Arithmetic on quantities that have passed the shape check. Floating point decides where it can, and bigint the rest.
import type { Path, RuleContext } from "@kubekinds/runtime/internal";

export type QuantityValue = string | number | bigint;

/** The server keeps this many decimals of a quantity, and rounds the rest away from zero. */
const QUANTITY_DECIMALS = 9;
/** It keeps fewer in a map of resources, such as requests and limits. */
export const RESOURCE_DECIMALS = 3;

const PARTS = /^ *([+-]?)(\d*)\.?(\d*)(?:[eE]([+-]?\d+)|([a-zA-Z])(i?))?/;
/** Each is a thousand times the one before it. */
const PREFIXES = "num KMGTPE";
/** Bounds the work that an absurd exponent can ask for. */
const LARGEST_EXPONENT = 400;

/** 1 for k and Ki, -1 for m. */
function stepsOf(prefix: string): number {
  return PREFIXES.indexOf(prefix === "k" ? "K" : prefix) - 3;
}

/** The exact value, counted in units of 10 to the power of -decimals. */
export function quantityUnits(quantity: QuantityValue, decimals: number = QUANTITY_DECIMALS): bigint {
  const [, sign, whole = "", fraction = "", exponent, prefix = " ", binary] = PARTS.exec(String(quantity)) ?? [];
  const steps = stepsOf(prefix);
  let units = BigInt(whole + fraction) << BigInt(binary ? steps * 10 : 0);
  const written = Math.max(-LARGEST_EXPONENT - whole.length, Math.min(LARGEST_EXPONENT, Number(exponent ?? 0)));
  const power = written + (binary ? 0 : steps * 3) + decimals - fraction.length;
  const factor = 10n ** BigInt(Math.abs(power));
  units = power < 0 ? (units + factor - 1n) / factor : units * factor;
  // A binary quantity stops at the largest int64.
  const cap = (2n ** 63n - 1n) * 10n ** BigInt(decimals);
  if (binary && units > cap) units = cap;
  return sign === "-" ? -units : units;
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
  const steps = stepsOf(quantity.charAt(index));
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

export function nonNegativeQuantity(quantity: QuantityValue, context: RuleContext, path: Path = ""): void {
  if (quantitySign(quantity) < 0) context.invalid(path, quantity, "be at least 0", "range");
}

export function positiveQuantity(quantity: QuantityValue, context: RuleContext, path: Path = ""): void {
  if (quantitySign(quantity) <= 0) context.invalid(path, quantity, "be more than 0", "range");
}

export function integerQuantity(quantity: QuantityValue, context: RuleContext, path: Path = ""): void {
  if (!isWholeQuantity(quantity)) context.invalid(path, quantity, "be a whole number");
}
