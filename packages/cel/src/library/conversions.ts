// The functions named after types: int(), uint(), double(), bool(), bytes() and string().
import { fromUtf8, parseDigits, toUtf8 } from "@kubekinds/runtime/internal";
import { spendOnText, spendOnVisits } from "./cost.js";
import { celCompare } from "./ordering.js";
import {
  Box,
  celDouble,
  celInt,
  celUint,
  type Double,
  type Int,
  numberIn,
  quoted,
  raise,
  type Uint,
} from "./values.js";

type Convertible = Int | Uint | Double | string;

export function celIdentity<T>(value: T): T {
  return value;
}

function wholeNumber(value: Convertible, syntax: RegExp, above: number): bigint {
  if (typeof value === "string") {
    spendOnVisits(20 + value.length);
    if (!syntax.test(value)) raise(`${quoted(value)} is not a whole number`);
    return parseDigits(value.replace(/^[+-]/, "")) * (value.startsWith("-") ? -1n : 1n);
  }
  if (!(value instanceof Box)) return BigInt(value);
  if (typeof value.value === "bigint") return value.value;
  if (!(value.value > above && Number.isFinite(value.value))) raise(`${value.value} is out of range`);
  return BigInt(Math.trunc(value.value));
}

export function celToInt(value: Convertible): Int {
  return celInt(wholeNumber(value, /^[+-]?\d+$/, -(2 ** 63)));
}

export function celToUint(value: Convertible): Uint {
  return celUint(wholeNumber(value, /^\d+$/, -Number.MIN_VALUE));
}

function parseDouble(text: string): number | undefined {
  if (/^nan$/i.test(text)) return Number.NaN;
  const sign = text.startsWith("-") ? -1 : 1;
  // An underscore may stand between two digits.
  const separator = /^[+-]?0x/i.test(text) ? /(?<=[\da-fx])_(?=[\da-f])/gi : /(?<=\d)_(?=\d)/g;
  const body = text.replace(/^[+-]/, "").replace(separator, "");
  if (/^inf(?:inity)?$/i.test(body)) return sign * Number.POSITIVE_INFINITY;
  const hex = /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i.exec(body);
  const [, whole, fraction = "", exponent] = hex ?? [];
  let value = Number.NaN;
  if (hex) value = Number.parseInt(whole + fraction, 16) * 2 ** (Number(exponent) - 4 * fraction.length);
  else if (/^(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(body)) value = Number(body);
  return Number.isFinite(value) ? sign * value : undefined;
}

export function celToDouble(value: Convertible): Double {
  if (typeof value !== "string") return celDouble(Number(numberIn(value)));
  spendOnVisits(20 + value.length);
  return celDouble(parseDouble(value) ?? raise(`${quoted(value)} is not a number`));
}

export function celToBool(text: string): boolean {
  if (/^(?:1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(?:0|f|F|false|False|FALSE)$/.test(text) ? false : raise(`${quoted(text)} is not a bool`);
}

export function celToBytes(text: string): Uint8Array {
  spendOnText(text.length);
  spendOnVisits(50);
  return toUtf8(text);
}

export function celBytesText(bytes: Uint8Array): string {
  spendOnVisits(100);
  const text = fromUtf8(bytes);
  return celCompare(toUtf8(text), bytes) === 0 ? text : raise("the bytes are not UTF-8");
}

export function celScalarText(value: Int | Uint | boolean): string {
  return String(typeof value === "boolean" ? value : BigInt(numberIn(value) as Int));
}

/** The fewest digits that identify the number, with an exponent below 0.0001 and from a million up. */
export function celDoubleText({ value }: Double): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
  if (Object.is(value, -0)) return "-0";
  const size = Math.abs(value);
  return size === 0 || (size >= 1e-4 && size < 1e6)
    ? String(value)
    : value.toExponential().replace(/(?<=e.)\d$/, "0$&");
}
