import { fitsInt64, parseDigits } from "../parse/duration.js";
import { spendOnText, spendOnVisits } from "./cost.js";
import { order } from "./ordering.js";
import { Box, celDouble, celInt, type Double, type Int, quoted, raise } from "./values.js";

/** `digits` times ten to the `exponent`. */
interface Amount {
  digits: bigint;
  exponent: number;
  /**
   * The server holds short quantities in 64 bits and others as long decimals. Only the first kind can be an integer, and
   * only if it has no decimal places: `1.0` and `1000m` are not.
   */
  short: boolean;
}

type Quantity = Box<Amount>;

const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const NANO = -9;

function powerOfTen(exponent: number): bigint {
  spendOnVisits(exponent * 10);
  return 10n ** BigInt(exponent);
}

function quantityOf(amount: Amount): Quantity {
  const text = String(amount.digits);
  let end = text.length;
  while (text[end - 1] === "0") end--;
  const identity = end === 0 ? "0" : `${text.slice(0, end)}e${amount.exponent + text.length - end}`;
  return new Box("kubernetes.Quantity", amount, identity);
}

/** Rounds a size up to whole nano-units. */
function roundUp(size: bigint, exponent: number): Amount {
  // Zeros are written out only for a number that is not huge.
  if (exponent > 18) return { digits: size, exponent, short: false };
  if (exponent >= NANO) return { digits: size * powerOfTen(exponent - NANO), exponent: NANO, short: false };
  const unit = powerOfTen(Math.min(NANO - exponent, String(size).length));
  return { digits: (size + unit - 1n) / unit, exponent: NANO, short: false };
}

function parse(text: string): Amount | undefined {
  spendOnText(text.length);
  const match = text ? SYNTAX.exec(text) : null;
  if (!match) return undefined;
  const [, sign, written = "", fraction = "", binary, decimal, power = "0"] = match;
  const stated = parseDigits(power.replace(/^[+-]/, "")) * (power.startsWith("-") ? -1n : 1n);
  if (!fitsInt64(stated)) return undefined;
  const scale = decimal ? 3 * ("num kMGTPE".indexOf(decimal) - 3) : Number(BigInt.asIntN(32, stated));
  const kibis = binary ? "KMGTPE".indexOf(binary) + 1 : 0;
  const whole = written.replace(/^0+/, "") || "0";
  const exponent = scale - fraction.length;
  const short = binary
    ? !fraction && whole.length + 3 * kibis <= 14
    : (whole + fraction).length <= 18 && exponent >= NANO;
  if (!short && !written && !fraction) return undefined;

  spendOnVisits(text.length * 10);
  const size = BigInt(whole + fraction) << BigInt(10 * kibis);
  let amount = short ? { digits: size, exponent, short } : roundUp(size, exponent);
  const cap: Amount = { digits: (1n << 63n) - 1n, exponent: 0, short: false };
  if (binary && compare(amount, cap) > 0) amount = cap;
  return sign === "-" ? { ...amount, digits: -amount.digits } : amount;
}

function align(left: Amount, right: Amount): [left: bigint, right: bigint, exponent: number] {
  const exponent = Math.min(left.exponent, right.exponent);
  const scaled = (amount: Amount): bigint => amount.digits * powerOfTen(amount.exponent - exponent);
  return [scaled(left), scaled(right), exponent];
}

function compare(left: Amount, right: Amount): number {
  const [first, second] = align(left, right);
  return order(first, second);
}

export function celIsQuantity(text: string): boolean {
  return parse(text) !== undefined;
}

export function celQuantity(text: string): Quantity {
  return quantityOf(parse(text) ?? raise(`${quoted(text)} is not a quantity`));
}

export function celSign({ value }: Quantity): number {
  return order(value.digits, 0n);
}

export function celCompareQuantities(left: Quantity, right: Quantity): number {
  return compare(left.value, right.value);
}

export function celQuantityIsGreater(left: Quantity, right: Quantity): boolean {
  return compare(left.value, right.value) > 0;
}

export function celQuantityIsLess(left: Quantity, right: Quantity): boolean {
  return compare(left.value, right.value) < 0;
}

export function celAsApproximateFloat({ value }: Quantity): Double {
  return celDouble(Number(value.digits) * Number(`1e${value.exponent}`));
}

function integerIn({ value: { digits, exponent, short } }: Quantity): bigint | undefined {
  if (!short || exponent < 0) return undefined;
  const integer = digits * powerOfTen(Math.min(exponent, 19));
  return fitsInt64(integer) ? integer : undefined;
}

export function celIsInteger(quantity: Quantity): boolean {
  return integerIn(quantity) !== undefined;
}

export function celAsInteger(quantity: Quantity): Int {
  return celInt(integerIn(quantity) ?? raise("the quantity is not an integer"));
}

function add(left: Amount, operand: Quantity | Int, sign: bigint): Quantity {
  const other = operand instanceof Box ? operand.value : { digits: BigInt(operand), exponent: 0, short: true };
  const right = { ...other, digits: other.digits * sign };
  const short = left.short && right.short;
  if (short && (left.digits === 0n || right.digits === 0n)) return quantityOf(right.digits === 0n ? left : right);
  const [first, second, exponent] = align(left, right);
  const digits = first + second;
  return quantityOf({ digits, exponent, short: short && [first, second, digits].every(fitsInt64) });
}

export function celAddQuantity(left: Quantity, right: Quantity | Int): Quantity {
  return add(left.value, right, 1n);
}

export function celSubtractQuantity(left: Quantity, right: Quantity | Int): Quantity {
  return add(left.value, right, -1n);
}
