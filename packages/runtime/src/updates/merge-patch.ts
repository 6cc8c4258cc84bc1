// JSON merge patch (RFC 7386) as the server applies it. Unlike the RFC, it also drops the null fields of a list's items.
import { type Fields, isObject, ownValue, setOwn } from "@kubekinds/runtime/internal";

/** Changes neither argument. The result shares the untouched parts of the base. */
export function applyMergePatch(base: unknown, patch: unknown): unknown {
  if (Array.isArray(patch)) return isObject(base) ? patch : patch.map((item) => applyMergePatch(undefined, item));
  if (!isObject(patch)) return patch;
  const merged: Fields = isObject(base) ? { ...base } : {};
  for (const [key, part] of Object.entries(patch)) {
    if (part === null) delete merged[key];
    else if (part !== undefined) setOwn(merged, key, applyMergePatch(ownValue(merged, key), part));
  }
  return merged;
}
