// Checks a value against a schema by reading the schema. Custom resources get generated code for this, but a CRD's own
// defaults have to be checked before there is any.
import { linearPattern } from "@kubekinds/crd-runtime";
import {
  anyOf,
  broken,
  entriesWithin,
  exactlyOneOf,
  type Fields,
  hasFormat,
  inEnum,
  isObject,
  itemsWithin,
  lengthWithin,
  matches,
  maximum,
  minimum,
  multipleOf,
  noneOf,
  ownValue,
  type Report,
  type Validator,
} from "@kubekinds/runtime/internal";
import { stringFormatTest } from "./schema-formats.js";
import { hasEntries, itemSchema, mapValueSchema, propertySchema, type SchemaNode } from "./schema-tree.js";

function typesOf(value: unknown): string[] {
  if (Number.isInteger(value) || typeof value === "bigint") return ["integer", "number"];
  return [value === null ? "null" : Array.isArray(value) ? "array" : typeof value];
}

function hasType(value: unknown, { type, format, nullable }: SchemaNode, report: Report): boolean {
  if (!type || (value === null && nullable) || typesOf(value).includes(type)) return true;
  // The server takes any text or list as a way to write a format that is not a number's.
  if (format && type !== "integer" && type !== "number" && (typeof value === "string" || Array.isArray(value)))
    return true;
  return broken(report, "type", `found ${report.show(value)}, but the schema's type is ${type}`);
}

function verifyPattern(text: string, pattern: string, report: Report): void {
  try {
    matches(text, report, linearPattern(pattern), pattern);
  } catch {
    // A malformed pattern is reported where it stands.
  }
}

function verifyBounds(value: unknown, schema: SchemaNode, report: Report): void {
  if (schema.minimum != null) minimum(value, report, schema.minimum, !!schema.exclusiveMinimum);
  if (schema.maximum != null) maximum(value, report, schema.maximum, !!schema.exclusiveMaximum);
  if (schema.multipleOf != null && typesOf(value).includes("number")) {
    if (schema.multipleOf > 0) multipleOf(value, report, schema.multipleOf);
    else broken(report, "invalid", `cannot be a multiple of ${schema.multipleOf}; multipleOf must be more than 0`);
  }
  lengthWithin(value, report, schema.minLength ?? 0, schema.maxLength ?? Infinity);
  itemsWithin(value, report, schema.minItems ?? 0, schema.maxItems ?? Infinity);
  entriesWithin(value, report, schema.minProperties ?? 0, schema.maxProperties ?? Infinity);
  if (schema.pattern && typeof value === "string") verifyPattern(value, schema.pattern, report);
  const test = schema.format && stringFormatTest(schema.format, report.release);
  if (test) hasFormat(value, report, test, schema.format ?? "");
}

function verifyAlternatives(value: unknown, schema: SchemaNode, report: Report): void {
  const validatorOf =
    (part: SchemaNode): Validator =>
    (candidate, trial) =>
      fitsSchema(candidate, part, trial);
  for (const part of schema.allOf ?? []) fitsSchema(value, part, report);
  if (schema.anyOf?.length) anyOf(value, report, schema.anyOf.map(validatorOf));
  if (schema.oneOf?.length) exactlyOneOf(value, report, schema.oneOf.map(validatorOf));
  if (schema.not) noneOf(value, report, validatorOf(schema.not));
}

function verifyFields(object: Fields, schema: SchemaNode, report: Report): void {
  for (const name of schema.required ?? []) {
    if (ownValue(object, name) === undefined) report.required([name], "by the schema");
  }
  for (const [name, value] of Object.entries(object)) {
    const field = propertySchema(schema, name) ?? mapValueSchema(schema);
    if (value === undefined) continue;
    if (field) report.within([name], value, () => fitsSchema(value, field, report));
    else if (schema.additionalProperties === false) report.forbidden([name], "where additionalProperties is false");
  }
}

export function fitsSchema(value: unknown, schema: SchemaNode, report: Report): boolean {
  if (!hasType(value, schema, report)) return false;
  if (schema.enum && hasEntries(schema.enum)) inEnum(value, report, schema.enum);
  if (value === null) return true;
  verifyBounds(value, schema, report);
  verifyAlternatives(value, schema, report);
  const item = itemSchema(schema);
  if (isObject(value)) verifyFields(value, schema, report);
  else if (Array.isArray(value) && item) {
    for (const [index, entry] of value.entries()) report.within([index], entry, () => fitsSchema(entry, item, report));
  }
  return true;
}
