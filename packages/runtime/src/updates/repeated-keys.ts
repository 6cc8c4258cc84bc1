import { isObject, type Report } from "@kubekinds/runtime/internal";
import { itemElement } from "./field-set.js";
import { partOf, type Structure } from "./structure.js";

/** Server-side apply refuses a manifest that repeats the keys of a map list or an item of a set, even in its status. */
export function checkRepeatedKeys(structure: Structure, value: unknown, report: Report): void {
  const { items, keys } = structure;
  if (items && Array.isArray(value)) {
    const seen = new Map<string, number>();
    for (const [index, item] of value.entries()) {
      report.within([index], item, () => checkRepeatedKeys(items, item, report));
      if (!keys) continue;
      const element = itemElement(structure, item);
      const earlier = seen.get(element);
      if (earlier === undefined) seen.set(element, index);
      else {
        const sameness = keys.length > 0 ? `has the same ${keys.join(" and ")}` : "is the same";
        report.error("duplicate", [index], `${sameness} as item ${earlier}, which server-side apply refuses`);
      }
    }
  } else if (isObject(value)) {
    for (const [key, entry] of Object.entries(value)) {
      const part = typeof entry === "object" && partOf(structure, key);
      if (part) report.within([key], entry, () => checkRepeatedKeys(part, entry, report));
    }
  }
}
