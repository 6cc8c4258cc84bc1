import { randomUUID } from "node:crypto";
import * as runtime from "@kubekinds/runtime/internal";

export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}
export type Path = (string | number)[];

const BIGINT_MARK = randomUUID();
const BIGINT = new RegExp(`"${BIGINT_MARK}(-?\\d+)"`, "g");

function serializable(_: string, part: unknown): unknown {
  if (typeof part === "bigint") return `${BIGINT_MARK}${part}`;
  return isObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
}

/**
 * JSON as kubectl sends it. Keys are sorted, since the server compares free-form data byte by byte. The bigints that
 * `loadYaml` gives become bare digits, which Node 20 has no direct way to write.
 */
export function serialize(value: unknown): string {
  return JSON.stringify(value, serializable).replace(BIGINT, "$1");
}

// The runtime's own, typed for values that are known to be JSON.
export const isObject = runtime.isObject as (value: unknown) => value is JsonObject;
export const valueAt = runtime.valueAt as (root: unknown, path: Path) => Json | undefined;

export function listAt<Item = JsonObject>(root: unknown, ...path: string[]): Item[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? (value as Item[]) : [];
}

export function textAt(root: unknown, ...path: Path): string {
  const value = valueAt(root, path);
  return typeof value === "string" ? value : "";
}

/** A copy with `value` at `path`, or with nothing there if it is undefined. Shares every part that is unchanged. */
export function withValue<T extends Json>(root: T, path: Path, value: Json | undefined): T {
  const [head, ...rest] = path;
  if (head === undefined) return value as T;
  const child = rest.length > 0 ? withValue(valueAt(root, [head]) ?? null, rest, value) : value;
  if (typeof head === "number") {
    const items = Array.isArray(root) ? root : [];
    return (child === undefined ? items.toSpliced(head, 1) : items.toSpliced(head, 1, child)) as T;
  }
  const copy = { ...(isObject(root) ? (root as JsonObject) : {}), [head]: child };
  if (child === undefined) delete copy[head];
  return copy as T;
}

/** The items of a list or the fields of an object. A scalar has none. */
export function childrenOf(value: Json | undefined): [string | number, Json][] {
  return Array.isArray(value) ? [...value.entries()] : Object.entries(isObject(value) ? value : {});
}

/** Every value inside `root`, parents before their children. */
export function descendants(root: Json, path: Path = []): [Path, Json][] {
  return childrenOf(root).flatMap(([key, value]) => [[[...path, key], value], ...descendants(value, [...path, key])]);
}

/** The deepest paths at which two values differ. */
export function differences(a: Json | undefined, b: Json | undefined, path: Path = []): Path[] {
  const areAlike = (isObject(a) && isObject(b)) || (Array.isArray(a) && Array.isArray(b));
  if (!areAlike) return a === b ? [] : [path];
  const keys = Object.keys({ ...a, ...b }).map((key) => (Array.isArray(a) ? Number(key) : key));
  return keys.flatMap((key) => differences(valueAt(a, [key]), valueAt(b, [key]), [...path, key]));
}
