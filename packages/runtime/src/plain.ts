import { MAX_DEPTH, tooDeep } from "./limits.js";

export type Fields = Record<string, unknown>;

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Assigns as data, even where the key is `__proto__`. */
export function setOwn(target: object, key: string | number, value: unknown): void {
  if (key !== "__proto__") (target as Fields)[key] = value;
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Reads a field whose name may also be that of something inherited, such as `constructor`. */
export function ownValue<T>(source: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return source && Object.hasOwn(source, key) ? source[key] : undefined;
}

/** Undefined if the path leads nowhere. */
export function valueAt(root: unknown, path: readonly (string | number)[]): unknown {
  return path.reduce(
    (value, key) => (typeof value === "object" && value ? ownValue(value as Fields, key as string) : undefined),
    root,
  );
}

/** A deep copy with no class instances and no undefined fields. */
export function toPlain(value: unknown, depth = 0): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (depth > MAX_DEPTH) throw tooDeep();
  if (Array.isArray(value)) return value.map((item) => toPlain(item, depth + 1));
  if (value instanceof Date) return value.toJSON();
  const copy = {};
  for (const key of Object.keys(value)) {
    const field = (value as Fields)[key];
    if (field !== undefined) setOwn(copy, key, toPlain(field, depth + 1));
  }
  return copy;
}
