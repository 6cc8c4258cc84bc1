import { isObject, ownValue } from "../plain.js";

/** A text that is the same for two values exactly when they are the same JSON data. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isObject(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  const entries = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${entries
    .map(([key, field]) => `${JSON.stringify(key)}:${canonical(field)}`)
    .sort()
    .join()}}`;
}

/** The identity of a list's item: the values of its keys or, in a set, all of it. */
export function itemIdentity(item: unknown, keys?: readonly string[]): string {
  return canonical(keys && isObject(item) ? keys.map((key) => ownValue(item, key)) : item);
}
