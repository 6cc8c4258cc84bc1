import { type ApiPackage, sortedByKey } from "@kubekinds/codegen/internal";
import { isObject } from "@kubekinds/runtime/internal";

const WIDEST_LINE = 200;

/** Keys are sorted and a field takes one line where it fits, so that a diff reads as the change to the API. */
function format(value: unknown, indent: string, key?: string): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const parts = isObject(value)
    ? Object.entries(indent ? sortedByKey(value) : value).map(
        ([name, part]) => `${JSON.stringify(name)}: ${format(part, inner, name)}`,
      )
    : (value as unknown[]).map((part) => format(part, inner));
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const line = `${open}${parts.join(", ")}${close}`;
  const fits = parts.length === 0 || (key !== "properties" && line.length <= WIDEST_LINE && !line.includes("\n"));
  return fits ? line : `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}

export function snapshotText(apiPackage: ApiPackage): string {
  return `${format(JSON.parse(JSON.stringify(apiPackage)), "")}\n`;
}
