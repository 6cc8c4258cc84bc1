import { fitsInt64, isInt64Amount, isQuantity, parseQuantity, QUANTITY_DECIMALS } from "@kubekinds/runtime/internal";
import { spendOnText, spendOnVisits } from "./cost.js";
import { order } from "./ordering.js";
import { Box, celDouble, celInt, type Double, type Int, quoted, raise } from "./values.js";

/** `digits` times ten to the `exponent`. */
interface Amount {
  digits: bigint;
  exponent: number;
  /**
   * The server holds short quantities in 64 bits and others as long decimals. Only the first kind can be an integer,
   * and only if it has no decimal places: `1.0` and `1000m` are not.
   */
  isInt64: boolean;
}

type Quantity = Box<Amount>;

/** Arithmetic on a long number takes more than linear time. */
function spendOnDigits(count: number): void {
  spendOnVisits(10 + (count * Math.sqrt(count)) / 10);
}

function powerOfTen(exponent: number): bigint {
  spendOnDigits(exponent);
  return 10n ** BigInt(exponent);
}

function quantityOf(amount: Amount): Quantity {
  spendOnDigits(amount.digits.toString(16).length);
  const text = String(amount.digits);
  let end = text.length;
  while (text[end - 1] === "0") end--;
  const identity = end === 0 ? "0" : `${text.slice(0, end)}e${amount.exponent + text.length - end}`;
  return new Box("kubernetes.Quantity", amount, identity);
}

function parse(text: string): Amount | undefined {
  spendOnText(text.length);
  // Only the JSON decoder trims spaces.
  if (text.includes(" ") || !isQuantity(text)) return undefined;
  spendOnVisits(50);
  spendOnDigits(text.length);
  const { digits, exponent } = parseQuantity(text);
  const isInt64 = isInt64Amount(text);
  // A long decimal has nine places, which shows in the last digit of asApproximateFloat.
  const places = isInt64 || exponent > 18 ? 0 : exponent + QUANTITY_DECIMALS;
  return { digits: digits * powerOfTen(places), exponent: exponent - places, isInt64 };
}

function align(left: Amount, right: Amount): [left: bigint, right: bigint, exponent: number] {
  spendOnDigits(left.digits.toString(16).length + right.digits.toString(16).length);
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

function integerIn({ value: { digits, exponent, isInt64 } }: Quantity): bigint | undefined {
  if (!isInt64 || exponent < 0) return undefined;
  const integer = digits * powerOfTen(Math.min(exponent, 19));
  return fitsInt64(integer) ? integer : undefined;
}

export function celIsInteger(quantity: Quantity): boolean {
  return integerIn(quantity) !== undefined;
}

export function celAsInteger(quantity: Quantity): Int {
  return celInt(integerIn(quantity) ?? raise("the quantity is not an integer"));
}

function add(left: Amount, operand: Quantity | Int, sign: bigint): Amount {
  const other = operand instanceof Box ? operand.value : { digits: BigInt(operand), exponent: 0, isInt64: true };
  const right = { ...other, digits: other.digits * sign };
  const isInt64 = left.isInt64 && right.isInt64;
  if (isInt64 && (left.digits === 0n || right.digits === 0n)) return right.digits === 0n ? left : right;
  const [first, second, exponent] = align(left, right);
  const digits = first + second;
  return { digits, exponent, isInt64: isInt64 && [first, second, digits].every(fitsInt64) };
}

/** The server's quantityAdd and quantitySub give a pointer, which its Quantity.Equal does not take as an argument. */
function sumOf(amount: Amount): Quantity {
  const sum = quantityOf(amount);
  sum.equalityFault = "the result of add() or sub() cannot stand on the right of ==; use compareTo()";
  return sum;
}

export function celAddQuantity(left: Quantity, right: Quantity | Int): Quantity {
  return sumOf(add(left.value, right, 1n));
}

export function celSubtractQuantity(left: Quantity, right: Quantity | Int): Quantity {
  return sumOf(add(left.value, right, -1n));
}
