import { celAdd } from "./arithmetic.js";
import { celSpend, spendOnVisits } from "./cost.js";
import { itemKey, valuesEqual } from "./equality.js";
import { celCompare } from "./ordering.js";
import { unordered } from "./readers.js";
import { position } from "./strings.js";
import { celAddTimes, durationOf } from "./time.js";
import { celDouble, celUint, type Duration, type Int, raise, typeName, type UnorderedList } from "./values.js";

export function celLength(list: unknown[] | Uint8Array): number {
  return list.length;
}

/** Added to a set or a map list, an item that is there already takes the place of the old one. */
export function celConcatLists(left: UnorderedList, right: unknown[]): unknown[] {
  spendOnVisits((left.length + right.length) * 5);
  const { keyFields } = left;
  const items = left.concat(right);
  if (!keyFields) return items;
  if (keyFields.length === 0)
    return unordered([...new Map(items.map((item) => [itemKey(item, []), item])).values()], []);
  const places = new Map(left.map((item, index) => [itemKey(item, keyFields), index]));
  const merged = [...left];
  for (const item of right) merged[places.get(itemKey(item, keyFields)) ?? merged.length] = item;
  return unordered(merged, keyFields);
}

/** A search that the server does not price by the list's length, as in a list that is written out. */
export function celInLiterals(value: unknown, list: unknown[]): boolean {
  return list.some((item) => valuesEqual(item, value));
}

export function celIn(value: unknown, list: unknown[]): boolean {
  celSpend(Math.max(list.length - 1, 0));
  return celInLiterals(value, list);
}

/** The server's price for one pass over a list (traversalCost), in which a short string is free. */
function spendOnItems(list: unknown[]): void {
  let cost = 0;
  for (const item of list) cost += typeof item === "string" ? Math.floor(item.length / 10) : 1;
  celSpend(Math.max(cost - 1, 0));
  spendOnVisits(list.length * 3);
}

export function celIndexOf(list: unknown[], value: unknown): number {
  spendOnItems(list);
  return list.findIndex((item) => valuesEqual(item, value));
}

export function celLastIndexOf(list: unknown[], value: unknown): number {
  spendOnItems(list);
  return list.findLastIndex((item) => valuesEqual(item, value));
}

export function celIsSorted(list: unknown[]): boolean {
  spendOnItems(list);
  return list.every((item, index) => index === 0 || celCompare(list[index - 1], item) <= 0);
}

function extreme(list: unknown[], direction: number): unknown {
  spendOnItems(list);
  if (list.length === 0) raise("an empty list has no least or greatest item");
  return list.reduce((best, item) => (celCompare(item, best) === direction ? item : best));
}

export function celMin(list: unknown[]): unknown {
  return extreme(list, -1);
}

export function celMax(list: unknown[]): unknown {
  return extreme(list, 1);
}

function sum<T>(list: unknown[], zero: T, add: (left: never, right: never) => unknown): T {
  spendOnItems(list);
  return list.reduce<T>((total, item) => {
    if (typeName(item) !== typeName(zero)) raise(`cannot add a ${typeName(item)} to a ${typeName(zero)}`);
    return add(total as never, item as never) as T;
  }, zero);
}

export function celSumInts(list: unknown[]): Int {
  return sum(list, 0, celAdd);
}

export function celSumUints(list: unknown[]): unknown {
  return sum(list, celUint(0n), celAdd);
}

export function celSumDoubles(list: unknown[]): unknown {
  return sum(list, celDouble(0), celAdd);
}

export function celSumDurations(list: unknown[]): Duration {
  return sum(list, durationOf(0n), celAddTimes);
}

/** For a list whose type is known only from its first item. */
export function celSum(list: unknown[]): unknown {
  const type = typeName(list[0] ?? 0);
  if (type === "google.protobuf.Duration") return celSumDurations(list);
  return type === "double" ? celSumDoubles(list) : type === "uint" ? celSumUints(list) : celSumInts(list);
}

export function celSetContains(list: unknown[], wanted: unknown[]): boolean {
  celSpend(list.length * wanted.length);
  return wanted.every((value) => celInLiterals(value, list));
}

export function celSetsEquivalent(left: unknown[], right: unknown[]): boolean {
  return celSetContains(left, right) && celSetContains(right, left);
}

export function celSetsIntersect(left: unknown[], right: unknown[]): boolean {
  celSpend(left.length * right.length);
  return right.length > 0 && left.some((value) => celInLiterals(value, right));
}

export function celSlice(list: unknown[], start: Int, end: Int): unknown[] {
  const stop = position(end, list.length);
  celSpend(stop - position(start, stop));
  return list.slice(Number(start), stop);
}

export function celFlatten(list: unknown[], depth: Int = 1): unknown[] {
  if (depth < 0) raise("cannot flatten to a negative depth");
  celSpend(list.length);
  const flat = list.flatMap((item) =>
    depth > 0 && Array.isArray(item) ? celFlatten(item, Number(depth) - 1) : [item],
  );
  spendOnVisits(10 + flat.length * 8);
  return flat;
}

export function celRange(count: Int): number[] {
  const length = Math.max(Number(count), 0);
  celSpend(length);
  return Array.from({ length }, (_, index) => index);
}

export function celReverse(list: unknown[]): unknown[] {
  celSpend(list.length);
  return list.toReversed();
}

export function celDistinct(list: unknown[]): unknown[] {
  celSpend(2 * list.length ** 2);
  return list.filter((value, index) => !list.some((item, earlier) => earlier < index && valuesEqual(item, value)));
}

export function celSortBy(list: unknown[], keyFor: (item: unknown) => unknown = (item) => item): unknown[] {
  celSpend(2 * list.length ** 2);
  return list
    .map((item) => ({ item, key: keyFor(item) }))
    .sort((left, right) => celCompare(left.key, right.key))
    .map(({ item }) => item);
}
