// What the server makes of a value that is absent, empty or null.

import { dereference } from "../model/library.js";
import type { NamedType, Schema } from "../model/schema.js";
import type { Context, LoweredSchema } from "./schema.js";

/** The schema that says what a value is, past any references. */
export function resolved(schema: Schema, { owner, library }: Context): Schema {
  return dereference(schema, owner, library).schema;
}

// Which fields and values of a Go type the server insists on. Its OpenAPI text often says otherwise, and a package's
// constraints correct that.

export function isRequired(type: Schema, name: string, field: Schema): boolean {
  return field.constraint?.required ?? type.required?.includes(name) ?? false;
}

/** Whether the zero value passes. */
export function allowsEmpty(type: NamedType, name: string, field: Schema): boolean {
  if (type.kind?.listOf) return true;
  return field.constraint?.empty ?? !isRequired(type, name, field);
}

/** The values that the server allows in a string field, or in the items of a list of strings. */
export function allowedValues(type: Schema, name: string, field: Schema): unknown[] | undefined {
  const values = field.constraint?.enum ?? (field.items ?? field).enum;
  if (!values) return undefined;
  return !field.items && allowsEmpty(type, name, field) && !values.includes("") ? [...values, ""] : values;
}

// What becomes of a null. For a CRD this mirrors PruneNonNullableNullsWithoutDefaults and Default in
// apiextensions-apiserver; for a Go type, encoding/json.

type NullHandling = Pick<LoweredSchema, "onNull" | "acceptsNull" | "zeroValue">;

const ZERO_VALUES = { object: {}, array: [], string: "", integer: 0, number: 0, boolean: false };

/** Of all a CRD's keywords, only `enum` is applied to a null, and it refuses one even if it lists it. */
function kept({ enum: values }: Schema): NullHandling {
  return { onNull: "keep", acceptsNull: !values };
}

export function nullField(field: Schema, required: boolean, context: Context): NullHandling {
  if (!context.isCustom) return { onNull: "unset", acceptsNull: !required };
  if (field.nullable) return kept(resolved(field, context));
  return { onNull: field.default === undefined ? "prune" : "default", acceptsNull: !required };
}

function zeroValueOf({ type, format }: Schema): unknown {
  if (type) return ZERO_VALUES[type];
  return format === "quantity" ? "0" : format === "int-or-string" ? 0 : undefined;
}

function acceptsZero(schema: Schema): boolean {
  if (schema.enum) return schema.enum.some((value) => !value);
  const fields = Object.entries(schema.properties ?? {});
  return schema.format !== "time" && !fields.some(([name, field]) => isRequired(schema, name, field));
}

/** For a list's item or a map's value. */
export function nullEntry(entry: Schema, container: "list" | "map", context: Context): NullHandling {
  const schema = resolved(entry, context);
  if (!context.isCustom) {
    const zeroValue = entry.nullable ? undefined : zeroValueOf(schema);
    if (zeroValue === undefined) return { onNull: "keep", acceptsNull: true };
    return { onNull: "zero", zeroValue, acceptsNull: acceptsZero(schema) };
  }
  if (entry.nullable) return kept(schema);
  if (entry.default !== undefined) return { onNull: "default", acceptsNull: true };
  if (container === "map") return { onNull: "prune", acceptsNull: true };
  return schema.type || schema.format === "int-or-string" ? { onNull: "refuse", acceptsNull: false } : kept(schema);
}
