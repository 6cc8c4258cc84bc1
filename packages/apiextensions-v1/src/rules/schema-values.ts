// Checks a value against a schema by reading the schema. Custom resources get generated code for this, but a CRD's own
// defaults have to be checked before there is any.
import { linearPattern } from "@kubekinds/crd-runtime";
import {
  broken,
  checkValueKeywords,
  type Fields,
  isObject,
  ownValue,
  type Report,
  type ValueKeywords,
} from "@kubekinds/runtime/internal";
import { stringFormatTest } from "./schema-formats.js";
import { itemSchema, mapValueSchema, propertySchema, type SchemaNode } from "./schema-tree.js";

function typesOf(value: unknown): string[] {
  if (Number.isInteger(value) || typeof value === "bigint") return ["integer", "number"];
  return [value === null ? "null" : Array.isArray(value) ? "array" : typeof value];
}

function hasType(value: unknown, { type, format, nullable }: SchemaNode, report: Report): boolean {
  if (!type || (value === null && nullable) || typesOf(value).includes(type)) return true;
  // kube-openapi's typeValidator passes any string or list once a schema that is not numeric has a format.
  if (format && type !== "integer" && type !== "number" && (typeof value === "string" || Array.isArray(value)))
    return true;
  return broken(report, "type", `${report.found(value)}, but the schema's type is ${report.show(type)}`);
}

function matcherOf(pattern: string): { test(text: string): boolean } {
  return {
    test(text) {
      try {
        return linearPattern(pattern).test(text);
      } catch {
        // A malformed pattern is reported where it stands.
        return true;
      }
    },
  };
}

function keywordsOf(schema: SchemaNode, release: number): ValueKeywords<SchemaNode> {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf, pattern, format, ...others } = schema;
  const formatTest = format && stringFormatTest(format, release);
  return {
    ...others,
    [exclusiveMinimum ? "exclusiveMinimum" : "minimum"]: minimum,
    [exclusiveMaximum ? "exclusiveMaximum" : "maximum"]: maximum,
    multipleOf: multipleOf && multipleOf > 0 ? multipleOf : undefined,
    pattern: pattern ? [matcherOf(pattern), pattern] : undefined,
    format: formatTest ? [formatTest, format] : undefined,
  };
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
  checkValueKeywords(
    value,
    report,
    keywordsOf(schema, report.release),
    (part) => (candidate, trial) => fitsSchema(candidate, part, trial),
  );
  if (schema.multipleOf != null && schema.multipleOf <= 0 && typesOf(value).includes("number")) {
    broken(report, "invalid", `cannot be a multiple of ${schema.multipleOf}; multipleOf must be more than 0`);
  }
  const item = itemSchema(schema);
  if (isObject(value)) verifyFields(value, schema, report);
  else if (Array.isArray(value) && item) {
    for (const [index, entry] of value.entries()) report.within([index], entry, () => fitsSchema(entry, item, report));
  }
  return true;
}
