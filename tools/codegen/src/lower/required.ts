// Which fields and values of a Go type the server insists on. Its OpenAPI text often says otherwise, and a package's
// constraints correct that.
import type { NamedType, Schema } from "../model/schema.js";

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
