// Arithmetic on well-formed quantities. Floating point decides where it can, and bigint the rest.
import { parseQuantity, prefixSteps, QUANTITY_DECIMALS, type QuantityValue, RESOURCE_DECIMALS } from "./quantity.js";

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
