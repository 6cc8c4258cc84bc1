// Compares stored forms. They have their defaults and one spelling of each value, so equal data is what the server's
// Semantic.DeepEqual calls equal.
import { isObject, ownValue, type PathSegment } from "@kubekinds/runtime/internal";

export interface Difference {
  path: PathSegment[];
  /** Undefined on the side that lacks the value. */
  now: unknown;
  old: unknown;
}

const isUnset = (value: unknown): boolean => value === undefined || (Array.isArray(value) && value.length === 0);

function* listDifferences(now: unknown[], old: unknown[], path: PathSegment[]): Generator<Difference> {
  if (now.length === old.length) {
    for (const [index, item] of now.entries()) yield* differences(item, old[index], [...path, index]);
    return;
  }
  // One item more or less shifts all after it, so only the first is named.
  const longer = now.length > old.length ? now : old;
  const index = longer.findIndex((_, at) => !isEqual(now[at], old[at]));
  const item = longer[index];
  yield { path: [...path, index], now: longer === now ? item : undefined, old: longer === old ? item : undefined };
}

/** The deepest places where two values differ. */
export function* differences(now: unknown, old: unknown, path: PathSegment[] = []): Generator<Difference> {
  if (Array.isArray(now) && Array.isArray(old)) yield* listDifferences(now, old, path);
  else if (isObject(now) && isObject(old)) {
    for (const key of Object.keys({ ...now, ...old }))
      yield* differences(ownValue(now, key), ownValue(old, key), [...path, key]);
  } else if (now !== old && !(isUnset(now) && isUnset(old))) yield { path, now, old };
}

/** Whether they have no `differences`. It makes no paths, since every write asks. */
export function isEqual(now: unknown, old: unknown): boolean {
  if (now === old) return true;
  if (Array.isArray(now) && Array.isArray(old))
    return now.length === old.length && now.every((item, index) => isEqual(item, old[index]));
  if (!isObject(now) || !isObject(old)) return isUnset(now) && isUnset(old);
  for (const key of Object.keys(now)) if (!isEqual(now[key], ownValue(old, key))) return false;
  return Object.keys(old).every((key) => Object.hasOwn(now, key) || isUnset(old[key]));
}

/** Whether two values are the same JSON, in which null, an empty list and an absent field all differ. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => isSameJson(item, b[index]));
  if (!isObject(a) || !isObject(b)) return false;
  for (const key in a) if (!isSameJson(a[key], ownValue(b, key))) return false;
  for (const key in b) if (b[key] !== undefined && !Object.hasOwn(a, key)) return false;
  return true;
}

/** A shallow copy without some fields, for comparing the rest. */
export function without<T extends object>(value: T | undefined, ...fields: (keyof T)[]): T {
  const rest = { ...value } as T;
  for (const field of fields) delete rest[field];
  return rest;
}
