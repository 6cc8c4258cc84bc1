import { spendOnText, spendOnVisits } from "./cost.js";
import { celEntries, celFind, celFindField, celMapSize } from "./maps.js";
import { celCompare } from "./ordering.js";
import { Box, keyOf, numberIn, raise, typeName, type UnorderedList } from "./values.js";

/** Text that is the same for the items that a set or map list takes to be the same item. */
export function itemKey(item: unknown, keyFields: string[]): string {
  const parts = keyFields.length > 0 ? keyFields.map((name) => celFindField(item as object, name)) : [item];
  const key = JSON.stringify(
    parts.map((part) => {
      const type = typeName(part);
      if (type === "list" || type === "map") raise("a set of lists or objects cannot be compared or joined");
      return [type, String(part instanceof Box ? part.identity : keyOf(part))];
    }),
  );
  spendOnVisits(40 + key.length / 4);
  return key;
}

/** As on the server, order is ignored if the left list is a set or a map list, whatever the right one is. */
function listsEqual(left: UnorderedList, right: unknown[]): boolean {
  if (left.length !== right.length) return false;
  const { keyFields } = left;
  if (!keyFields) return left.every((item, index) => valuesEqual(item, right[index]));
  const byKey = new Map(left.map((item) => [itemKey(item, keyFields), item]));
  return right.every((item) => {
    const match = byKey.get(itemKey(item, keyFields));
    return match !== undefined && valuesEqual(match, item);
  });
}

function mapsEqual(left: object, right: object): boolean {
  const entries = celEntries(left);
  return (
    entries.length === celMapSize(right) &&
    entries.every(([key, value]) => {
      const other = typeof key === "string" || right instanceof Map ? celFind(right, key) : undefined;
      return other !== undefined && valuesEqual(value, other);
    })
  );
}

/** The server prices an equality by its operands' outermost sizes, so each value inside them is a visit. */
export function valuesEqual(left: unknown, right: unknown): boolean {
  if (typeof left === "string" && typeof right === "string") {
    spendOnVisits(left.length === right.length ? 1 + left.length / 100 : 1);
    return left === right;
  }
  spendOnVisits(3);
  const type = typeName(left);
  if (type !== typeName(right)) {
    const [first, second] = [numberIn(left), numberIn(right)];
    if (first === undefined || second === undefined || Number.isNaN(first) || Number.isNaN(second)) return false;
    return celCompare(left, right) === 0;
  }
  if (type === "list") return listsEqual(left as unknown[], right as unknown[]);
  if (type === "map") return mapsEqual(left as object, right as object);
  if (type === "bytes") return celCompare(left, right) === 0;
  if (!(left instanceof Box && right instanceof Box)) return keyOf(left) === keyOf(right);
  if (type !== "optional_type" || left.value === undefined || right.value === undefined) {
    return !right.equalityFault && keyOf(left.identity) === keyOf(right.identity);
  }
  return valuesEqual(left.value, right.value);
}

export function celNotEqual(left: unknown, right: unknown): boolean {
  if (typeof left !== "string" || typeof right !== "string") return !valuesEqual(left, right);
  spendOnText(Math.min(left.length, right.length));
  return left !== right;
}

export function celEqual(left: unknown, right: unknown): boolean {
  if (right instanceof Box && right.equalityFault) raise(right.equalityFault);
  return !celNotEqual(left, right);
}
