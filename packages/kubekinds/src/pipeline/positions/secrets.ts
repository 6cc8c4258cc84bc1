// Keeps a Secret's values out of code frames. It hides everything but what is known to be harmless, so that comments,
// annotations such as last-applied-configuration, and anchors elsewhere in the document are covered too.
import { isObject } from "@kubekinds/runtime/internal";
import type { OutlineNode } from "@kubekinds/yaml/internal";

export const HIDDEN = "•";
const HARMLESS_FIELD = /^(?:items\.\d+\.)*(?:apiVersion|kind|type|metadata\.(?:name|namespace))$/;
const HARMLESS_KEYS =
  /^(?:items\.\d+\.)*(?:(?:items|metadata|metadata\.labels|metadata\.annotations|data|stringData)\.)?$/;

/** Also an object whose kind is misspelt or missing, and a Secret inside another object, such as a List. */
export function holdsSecret(value: unknown, top: boolean = true): boolean {
  if (Array.isArray(value)) return value.some((item) => holdsSecret(item, top));
  if (!isObject(value)) return false;
  if ("stringData" in value || (top && "data" in value && value.kind !== "ConfigMap")) return true;
  if (typeof value.kind === "string" && /^secret/i.test(value.kind) && ("metadata" in value || "items" in value))
    return true;
  return Object.entries(value).some(([key, field]) => holdsSecret(field, top && key === "items"));
}

/** For text that does not parse, in which values cannot be told from keys. */
export function mayHoldSecret(text: string): boolean {
  return /kind\W*secret|stringData/i.test(text) || (/\bdata["']?\s*:/.test(text) && !/kind\W*ConfigMap/.test(text));
}

/** The text at the same length, with every other character than white space and harmless text hidden. */
export function hideValues(text: string, root: OutlineNode | undefined): string {
  const parts: string[] = [];
  let offset = 0;
  let passedValue = false;
  const hide = (end: number): void => {
    const hidden = text.slice(offset, end);
    // Where no value stands between two harmless parts, what does is punctuation or a comment.
    const kept = (passedValue ? /^ *:/ : /^[\s:,{}[\]-]*/).exec(hidden)?.[0] ?? "";
    parts.push(kept, hidden.slice(kept.length).replace(/\S/g, HIDDEN));
    passedValue = false;
  };
  const keep = ({ start, end }: OutlineNode): void => {
    hide(start);
    parts.push(text.slice(start, end));
    offset = end;
  };
  const visit = (node: OutlineNode | undefined, prefix: string): void => {
    for (const [index, item] of node?.items?.entries() ?? []) visit(item, `${prefix}${index}.`);
    // Deeper keys may be the lines of a value that lacks its `|`.
    const entries = HARMLESS_KEYS.test(prefix) ? node?.entries : undefined;
    if (!entries && !node?.items) passedValue = true;
    for (const { key, node: child } of entries ?? []) {
      if (child) keep(key);
      const field = `${prefix}${String(key.value)}`;
      if (typeof child?.value === "string" && HARMLESS_FIELD.test(field)) keep(child);
      else visit(child, `${field}.`);
    }
  };
  visit(root, "");
  hide(text.length);
  return parts.join("");
}
