// What the API server demands of a field, from the schema and its constraints together. Every emitter of checks asks
// here, so that they all agree. The TypeScript types do not: they follow the documented schema.
import { OBJECT_META } from "./library.js";
import type { ApiPackage, NamedType, Schema } from "./schema.js";

/** `names`: only unknown fields matter. `decode`: types too. `schema`: required fields, enums and bounds too. */
export type Level = "names" | "decode" | "schema" | "full";

export function isRequired(type: Schema, name: string, field: Schema): boolean {
  return field.constraint?.required ?? type.required?.includes(name) ?? false;
}

/** Whether the zero value of a built-in type's field passes. */
export function allowsEmpty(type: NamedType, name: string, field: Schema): boolean {
  if (type.kind?.listOf) return true;
  return field.constraint?.empty ?? !isRequired(type, name, field);
}

/** The values that the server allows in a built-in type's string field, or in the items of its list of strings. */
export function allowedValues(type: Schema, name: string, field: Schema): unknown[] | undefined {
  const values = field.constraint?.enum ?? (field.items ?? field).enum;
  if (!values) return undefined;
  return !field.items && allowsEmpty(type, name, field) && !values.includes("") ? [...values, ""] : values;
}

/** Whether the field is the metadata of a whole resource, and not that of a template. */
export function isResourceMetadata(type: NamedType, name: string, field: Schema): boolean {
  return !!type.kind && name === "metadata" && field.$ref === OBJECT_META;
}

export function levelOf(owner: ApiPackage, type: NamedType, name: string, field: Schema): Level {
  if (field.constraint?.level) return field.constraint.level;
  if (name === "status" && type.kind?.statusSubresource) return owner.decoding === "crd" ? "names" : "decode";
  if (field.$ref === OBJECT_META && !field.embedding) {
    return isResourceMetadata(type, name, field) && type.nameRule !== false ? "full" : "decode";
  }
  return "full";
}
