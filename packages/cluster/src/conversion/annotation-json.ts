// Go structs that are kept as JSON in an annotation. Clients compare the text, so it must be Go's to the letter.

import { decodeTime } from "@kubekinds/apimachinery/internal/updates";
import { canonicalQuantity, isObject, isQuantity, parseInstant } from "@kubekinds/runtime/internal";
import { goJson } from "@kubekinds/runtime/internal/updates";

type Scalar = "string" | "int32" | "quantity" | "time" | "labels";

/**
 * A struct has its fields in Go's order. After a field's name, `*` marks a pointer, which is null when it is unset, and
 * `?` marks omitempty.
 */
export type Layout = Scalar | readonly [item: Layout] | { readonly [field: string]: Layout };

const ZEROS: Record<Scalar, string> = { string: '""', int32: "0", quantity: '"0"', time: "null", labels: "null" };

function scalarText(type: Scalar, value: unknown): string {
  const isText = typeof value === "string";
  if (type === "string" && isText) return goJson(value);
  if (type === "int32" && typeof value === "number" && (value | 0) === value) return String(value);
  if (type === "quantity" && (isText ? isQuantity(value) : typeof value === "number"))
    return goJson(canonicalQuantity(value as string));
  if (type === "time" && isText && parseInstant(value)) return JSON.stringify(decodeTime(value) ?? null);
  if (type !== "labels" || !isObject(value)) throw new SyntaxError(`not a ${type}`);
  const entries = Object.keys(value).sort();
  return `{${entries.map((key) => `${goJson(key)}:${writeAnnotation("string", value[key])}`).join()}}`;
}

/** Go reads a field's name in any case, so the value may spell it otherwise. Throws a `SyntaxError` for a wrong type. */
export function writeAnnotation(layout: Layout, value: unknown): string {
  if (typeof layout === "string") return value == null ? ZEROS[layout] : scalarText(layout, value);
  if (Array.isArray(layout)) {
    if (value != null && !Array.isArray(value)) throw new SyntaxError("not a list");
    return value ? `[${value.map((item) => writeAnnotation(layout[0], item)).join()}]` : "null";
  }
  if (value != null && !isObject(value)) throw new SyntaxError("not an object");
  const given = new Map(Object.entries(value ?? {}).map(([name, field]) => [name.toLowerCase(), field]));
  const fields = Object.entries(layout).flatMap(([key, part]) => {
    const name = key.replace(/[*?]/g, "");
    const field = given.get(name.toLowerCase());
    const text = key.includes("*") && field == null ? "null" : writeAnnotation(part, field);
    const isEmpty = text === "null" || (!key.includes("*") && ['""', "[]", "{}"].includes(text));
    return key.includes("?") && isEmpty ? [] : `"${name}":${text}`;
  });
  return `{${fields.join()}}`;
}

/** With the layout's names and no null field. Undefined if Go could not read the text. */
export function readAnnotation(layout: Layout, text: string | undefined = "null"): unknown {
  try {
    return JSON.parse(writeAnnotation(layout, JSON.parse(text)), (_, value) => value ?? undefined);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
