// Kustomizations, charts and Flux objects are read before anything has checked them, so any part may be missing or of
// the wrong type.
import { isObject, ownValue } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";

/** What stands at a dotted path, in which `*` is every item of a list, with the place of each. */
export function valuesAt(root: unknown, pattern: string): { value: unknown; path: Path }[] {
  let found: { value: unknown; path: Path }[] = [{ value: root, path: [] }];
  for (const key of pattern.split(".")) {
    found = found.flatMap(({ value, path }): typeof found => {
      if (key !== "*") return isObject(value) ? [{ value: ownValue(value, key), path: [...path, key] }] : [];
      return Array.isArray(value) ? value.map((item, index) => ({ value: item, path: [...path, index] })) : [];
    });
  }
  return found.filter(({ value }) => value != null);
}

export function fieldAt(root: unknown, pattern: string): unknown {
  return valuesAt(root, pattern)[0]?.value;
}

/** Empty unless a string stands there. */
export function textAt(root: unknown, pattern: string): string {
  const value = fieldAt(root, pattern);
  return typeof value === "string" ? value : "";
}
