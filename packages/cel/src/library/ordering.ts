import { spendOnText, spendOnVisits } from "./cost.js";
import { Box, type Int, numberIn, raise, typeName } from "./values.js";

export function order<T extends Int | string>(left: T, right: T): number {
  return left < right ? -1 : left > right ? 1 : 0;
}

function compareSequences(left: string | Uint8Array, right: string | Uint8Array): number {
  const length = Math.min(left.length, right.length);
  spendOnText(length);
  spendOnVisits(length / 2);
  let index = 0;
  while (index < length && left[index] === right[index]) index++;
  if (index === length) return order(left.length, right.length);
  // Text is ordered by code point, where JavaScript goes by UTF-16 unit.
  const at = (sequence: string | Uint8Array): number =>
    (typeof sequence === "string" ? sequence.codePointAt(index) : sequence[index]) as number;
  return order(at(left), at(right));
}

/** -1, 0 or 1. Numbers of different types can be compared. */
export function celCompare(left: unknown, right: unknown): number {
  if (typeof left === "number" && typeof right === "number") return order(left, right);
  const [type, otherType] = [typeName(left), typeName(right)];
  const [first, second] = [numberIn(left), numberIn(right)];
  if (first !== undefined && second !== undefined) {
    if (Number.isNaN(first) || Number.isNaN(second)) raise("NaN has no place in any order");
    return type === "double" || otherType === "double" ? order(Number(first), Number(second)) : order(first, second);
  }
  if (type === otherType) {
    if (type === "string" || type === "bytes") return compareSequences(left as string, right as string);
    if (type === "bool") return Number(left) - Number(right);
    if (type.startsWith("google.protobuf.") && left instanceof Box && right instanceof Box) {
      return order(left.identity as bigint, right.identity as bigint);
    }
  }
  return raise(`cannot order a ${type} and a ${otherType}`);
}

export function celLess(left: unknown, right: unknown): boolean {
  return celCompare(left, right) < 0;
}

export function celAtMost(left: unknown, right: unknown): boolean {
  return celCompare(left, right) <= 0;
}

export function celGreater(left: unknown, right: unknown): boolean {
  return celCompare(left, right) > 0;
}

export function celAtLeast(left: unknown, right: unknown): boolean {
  return celCompare(left, right) >= 0;
}
