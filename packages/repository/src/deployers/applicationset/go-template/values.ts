// Values as Go's templates see them, each with the place where it was written.
import { ensure } from "@kubekinds/cluster/internal";
import { isObject } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../../documents/input-text.js";
import { TemplateError } from "../../go-template/template-error.js";

/** A number is a float64, as all of JSON's are, and a bigint is an int. Undefined is what a missing key gives. */
export type Value = undefined | null | boolean | number | bigint | string | Value[] | Dict;
export interface Dict extends Map<string, Value> {}
export type Key = string | number;
/** Finding a place takes time, and few are ever asked for. */
export type Written = (atKey?: boolean) => Origin | undefined;

const places: WeakMap<object, Map<Key, Written | undefined>> = new WeakMap();
const typed: WeakSet<object> = new WeakSet();

/** Marks a map[string]string or a []string. Go's functions do not take one for a collection of any values. */
export function ofStrings<Collection extends Dict | Value[]>(collection: Collection): Collection {
  typed.add(collection);
  return collection;
}

export const isOfStrings = (value: Value): boolean => isCollection(value) && typed.has(value);
export const isDict = (value: Value): value is Dict => value instanceof Map;
export const isCollection = (value: Value): value is Dict | Value[] => typeof value === "object" && value !== null;
export const entriesOf = (value: Value): [Key, Value][] => (isCollection(value) ? [...value.entries()] : []);
export const sortedEntries = (dict: Dict): [string, Value][] => [...dict].sort(([a], [b]) => (a < b ? -1 : 1));

export function writtenAt(collection: Value, key: Key): Written | undefined {
  return isCollection(collection) ? places.get(collection)?.get(key) : undefined;
}

export function put(collection: Dict | Value[], key: Key, value: Value, written?: Written): void {
  if (isDict(collection)) collection.set(String(key), value);
  else collection[Number(key)] = value;
  ensure(places, collection, () => new Map()).set(key, written);
}

export function at(root: Value, ...path: Key[]): Value {
  return path.reduce<Value>(
    (value, key) => (isDict(value) ? value.get(String(key)) : Array.isArray(value) ? value[Number(key)] : undefined),
    root,
  );
}

/** Where the field was written, or else the nearest one above it that was. */
export function placeOf(root: Value, path: Readonly<Path>, atKey?: boolean): Origin | undefined {
  for (let end = path.length - 1; end >= 0; end--) {
    const origin = writtenAt(at(root, ...path.slice(0, end)), path[end] as Key)?.(atKey && end === path.length - 1);
    if (origin) return origin;
  }
  return undefined;
}

export type Locate = (path: Path, atKey?: boolean) => Origin | undefined;

export function fromPlain(plain: unknown, locate?: Locate, path: Path = []): Value {
  if (!isObject(plain) && !Array.isArray(plain)) return typeof plain === "bigint" ? Number(plain) : (plain as Value);
  const collection = Array.isArray(plain) ? [] : new Map();
  for (const [key, item] of Array.isArray(plain) ? plain.entries() : Object.entries(plain)) {
    const inner = [...path, key];
    put(collection, key, fromPlain(item, locate, inner), locate && ((atKey) => locate(inner, atKey)));
  }
  return collection;
}

export function toPlain(value: Value): unknown {
  if (isDict(value)) return Object.fromEntries([...value].map(([key, item]) => [key, toPlain(item)]));
  return Array.isArray(value) ? value.map(toPlain) : value;
}

export function isEmpty(value: Value): boolean {
  return isDict(value) ? value.size === 0 : Array.isArray(value) ? value.length === 0 : !value;
}

/** As Go's `%v` prints it. */
export function print(value: Value): string {
  if (isDict(value))
    return `map[${sortedEntries(value)
      .map(([key, item]) => `${key}:${print(item)}`)
      .join(" ")}]`;
  if (Array.isArray(value)) return `[${value.map(print).join(" ")}]`;
  if (typeof value !== "number" || value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6))
    return String(value ?? "<nil>");
  return value.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
}

/** For messages, which quote no value. */
export function describe(value: Value): string {
  if (value == null) return "nothing";
  if (isCollection(value)) return `a ${isDict(value) ? "map" : "list"}${isOfStrings(value) ? " of strings" : ""}`;
  return { number: "a float", bigint: "an integer" }[typeof value as string] ?? `a ${typeof value}`;
}

/**
 * Merges as mergo does, which Argo CD and Sprig both use, and gives a new map. Without `overwrite`, only what is empty is
 * filled. The key `whole` is never merged into.
 */
export function merged(base: Dict, other: Dict, overwrite: boolean, whole?: string): Dict {
  const result: Dict = isOfStrings(base) ? ofStrings(new Map()) : new Map();
  if (isOfStrings(base) && !isOfStrings(other) && [...other.keys()].some((key) => overwrite || !base.get(key)))
    throw new TemplateError("a map of any values cannot be merged into a map of strings, such as a generator's values");
  for (const [key, value] of base) put(result, key, value, writtenAt(base, key));
  for (const [key, value] of other) {
    const own = base.get(key);
    const keepsList = Array.isArray(own) && own.length > 0 && value !== null && !Array.isArray(value);
    if (key === whole && own !== undefined) continue;
    if (isDict(own) && isDict(value)) result.set(key, merged(own, value, overwrite, whole));
    else if (overwrite ? !keepsList : isEmpty(own) && value !== null) put(result, key, value, writtenAt(other, key));
  }
  return result;
}
