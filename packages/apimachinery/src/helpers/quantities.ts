// Quantities for programs. Unlike the runtime's functions, these take any text, and refuse what is no quantity.
import * as runtime from "@kubekinds/runtime/internal";
import type { IQuantity } from "../../generated/types.js";

/** With Ki, Mi and Gi; with m, k, M and G; or with an exponent, as in 12e6. */
export type QuantityFormat = "BinarySI" | "DecimalSI" | "DecimalExponent";

/** Far past what a number can hold. It bounds the digits that exact arithmetic has to write out. */
const LARGEST_EXPONENT = 400;

function read(quantity: IQuantity | bigint): runtime.Quantity {
  const isNumber = Number.isFinite(quantity) || typeof quantity === "bigint";
  if (!isNumber && !(typeof quantity === "string" && runtime.isQuantity(quantity)))
    throw new TypeError(`${runtime.show(quantity)} is not a quantity, such as "250m", "64Mi" or "2G"`);
  const value = runtime.parseQuantity(quantity);
  if (value.exponent > LARGEST_EXPONENT) throw new RangeError(`${runtime.show(quantity)} is too large to compute with`);
  return value;
}

function nanoUnits(quantity: IQuantity | bigint): bigint {
  read(quantity);
  return runtime.quantityUnits(quantity);
}

/** The server writes no suffix past E, and so loses the value. An exponent keeps it. */
function write(value: runtime.Quantity): string {
  const text = runtime.formatQuantity(value);
  const isExact =
    runtime.quantityUnits(text) === value.digits * 10n ** BigInt(value.exponent + runtime.QUANTITY_DECIMALS);
  return isExact ? text : runtime.formatQuantity({ ...value, format: "DecimalExponent" });
}

/** The nearest number, in cores or bytes: 0.25 for "250m", and 1024 for "1Ki". */
export function parseQuantity(quantity: IQuantity | bigint): number {
  const { digits, exponent } = read(quantity);
  return Number(`${digits}e${exponent}`);
}

/** Negative if `a` is less, 0 if they are equal, and positive if it is more. Exact, and fit for `sort`. */
export function compareQuantities(a: IQuantity | bigint, b: IQuantity | bigint): number {
  const difference = nanoUnits(a) - nanoUnits(b);
  return difference < 0n ? -1 : difference > 0n ? 1 : 0;
}

/** The exact sum in canonical form. As in Quantity.Add, it has the format of the first amount that is not zero. */
export function addQuantities(...quantities: (IQuantity | bigint)[]): string {
  const digits = quantities.reduce((sum: bigint, quantity) => sum + nanoUnits(quantity), 0n);
  const format = quantities.map(read).find((value) => value.digits !== 0n)?.format ?? "DecimalSI";
  return write({ digits, exponent: -runtime.QUANTITY_DECIMALS, format });
}

/** The canonical form: no fraction, and the largest suffix that loses nothing. Its format is kept unless one is given. */
export function formatQuantity(quantity: IQuantity | bigint, format?: QuantityFormat): string {
  const value = read(quantity);
  return write({ ...value, format: format ?? value.format });
}
