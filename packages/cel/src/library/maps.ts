// Reading fields, map entries and list items. JSON objects are read by their own properties only.
import { type Fields, ownValue } from "@kubekinds/runtime/internal";
import { spendOnVisits } from "./cost.js";
import { Box, type BuiltMap, celOptional, keyOf, numberIn, type Optional, quoted, raise, typeName } from "./values.js";

/** A field of an object, where null counts as unset. */
export function celFindField(object: object | null, name: string): unknown {
  return (object && ownValue(object as Fields, name)) ?? undefined;
}

export function celHasField(object: object | null, name: string): boolean {
  return celFindField(object, name) !== undefined;
}

export function celField(object: object | null, name: string): unknown {
  return celFindField(object, name) ?? raise(`${quoted(name)} is not set`);
}

/** An item of a list or a value of a map, or `undefined`. */
export function celFind(container: unknown, key: unknown): unknown {
  if (Array.isArray(container)) {
    const index = Number(numberIn(key));
    return Number.isInteger(index) ? container[index] : raise(`a ${typeName(key)} is not an index`);
  }
  if (container instanceof Map) return container.get(keyOf(key))?.[1];
  if (typeName(container) !== "map") return undefined;
  return typeof key === "string"
    ? ownValue(container as Fields, key)
    : raise(`a ${typeName(key)} is not a key of this map`);
}

export function celAt(container: unknown, key: unknown): unknown {
  const found = celFind(container, key);
  if (found !== undefined) return found;
  return raise(`there is nothing at ${typeof key === "string" ? quoted(key) : String(numberIn(key) ?? "that key")}`);
}

/** As `celAt`, from a dyn, which may turn out to be an optional. */
export function celSelect(container: unknown, key: unknown): unknown {
  return typeName(container) === "optional_type"
    ? celFindOptional(container, key as never, celFind)
    : celAt(container, key);
}

export function celHasKey(key: unknown, map: unknown): boolean {
  return celFind(map, key) !== undefined;
}

/** `a.?b`, `a[?b]`, and any step from an optional. */
export function celFindOptional(container: unknown, key: never, find: (from: never, key: never) => unknown): Optional {
  const from = container instanceof Box && container.type === "optional_type" ? container.value : container;
  return celOptional(from === undefined ? undefined : find(from as never, key));
}

export function celEntries(map: object): [key: unknown, value: unknown][] {
  const entries =
    map instanceof Map ? [...map.values()] : Object.entries(map).filter(([, value]) => value !== undefined);
  spendOnVisits(5 + entries.length * 20);
  return entries;
}

export function celMapSize(map: object): number {
  return map instanceof Map ? map.size : celEntries(map).length;
}

export function celPut(map: BuiltMap, key: unknown, value: unknown): BuiltMap {
  return map.set(keyOf(key), [key, value]);
}

/** A map literal. An entry whose value is `undefined` came from an empty optional. */
export function celMap(entries: [key: unknown, value: unknown][]): BuiltMap {
  const map: BuiltMap = new Map();
  for (const [key, value] of entries) {
    if (value === undefined) map.delete(keyOf(key));
    else celPut(map, key, value);
  }
  return map;
}
