// Reads one schema of any dialect into the model. The text may be anybody's, so every keyword's type is checked here
// and emitters can trust the model.
import type { ValidationRule } from "@kubekinds/cel/internal";
import { type Fields, formatField, isObject, type PathSegment, show } from "@kubekinds/runtime/internal";
import { InputError } from "../input-error.js";
import type { Schema } from "../model/schema.js";
import { mapValues, sortedByKey, withoutUndefined } from "../model/visit.js";
import { knownFormat } from "../pattern/formats.js";

/** Segments in the path of a schema. The deepest published CRDs reach about 50. */
const MAX_SCHEMA_DEPTH = 200;

interface Expectation {
  text: string;
  test: (value: unknown) => boolean;
}

const STRING: Expectation = { text: "a string", test: (value) => typeof value === "string" };
const BOOLEAN: Expectation = { text: "true or false", test: (value) => typeof value === "boolean" };
const NUMBER: Expectation = { text: "a number", test: Number.isFinite };
const LIST: Expectation = { text: "a list", test: Array.isArray };
const STRINGS: Expectation = {
  text: "a list of strings",
  test: (value) => Array.isArray(value) && value.every(STRING.test),
};

function among(...values: string[]): Expectation {
  return { text: `one of ${values.join(", ")}`, test: (value) => values.includes(value as string) };
}

const PLAIN_KEYWORDS: Record<string, Expectation> = {
  type: among("object", "array", "string", "integer", "number", "boolean"),
  format: STRING,
  description: STRING,
  deprecated: BOOLEAN,
  nullable: BOOLEAN,
  enum: LIST,
  required: STRINGS,
  minimum: NUMBER,
  maximum: NUMBER,
  exclusiveMinimum: BOOLEAN,
  exclusiveMaximum: BOOLEAN,
  multipleOf: NUMBER,
  minLength: NUMBER,
  maxLength: NUMBER,
  pattern: STRING,
  minItems: NUMBER,
  maxItems: NUMBER,
  minProperties: NUMBER,
  maxProperties: NUMBER,
  "x-kubernetes-preserve-unknown-fields": BOOLEAN,
  "x-kubernetes-embedded-resource": BOOLEAN,
  "x-kubernetes-list-type": among("atomic", "set", "map"),
  "x-kubernetes-list-map-keys": STRINGS,
  "x-kubernetes-map-type": among("atomic", "granular"),
  "x-kubernetes-patch-strategy": STRING,
  "x-kubernetes-patch-merge-key": STRING,
  "x-kubernetes-unions": LIST,
};

const CEL_KEYWORDS: Record<keyof ValidationRule, Expectation> = {
  rule: STRING,
  message: STRING,
  messageExpression: STRING,
  reason: STRING,
  fieldPath: STRING,
  optionalOldSelf: BOOLEAN,
};

const SAYS_DEPRECATED = /(?:^|[.\n] ?)(?:deprecated[:.]|This (?:field|API) is deprecated)/i;

export function malformed(path: readonly PathSegment[], found: unknown, expected: string): InputError {
  const problem = found === undefined ? "is missing; it" : `is ${show(found)}, but`;
  return new InputError(`${formatField(path)} ${problem} must be ${expected}`.trim());
}

export function expectObject(value: unknown, path: readonly PathSegment[]): Fields {
  if (!isObject(value)) throw malformed(path, value, "an object");
  return value;
}

export function expectList(value: unknown, path: readonly PathSegment[]): unknown[] {
  if (!Array.isArray(value)) throw malformed(path, value, "a list");
  return value;
}

function pick(raw: Fields, keywords: Record<string, Expectation>, path: readonly PathSegment[]): Fields {
  const picked: Fields = {};
  for (const keyword in keywords) {
    if (raw[keyword] == null) continue;
    const { test, text } = keywords[keyword] as Expectation;
    // Bounds such as the largest int64 come from the YAML reader as big integers.
    const value = typeof raw[keyword] === "bigint" ? Number(raw[keyword]) : raw[keyword];
    if ((value === false && text === BOOLEAN.text) || (value === "" && keyword === "type")) continue;
    if (!test(value)) throw malformed([...path, keyword], value, text);
    picked[keyword] = value;
  }
  return picked;
}

function readCelRule(value: unknown, path: readonly PathSegment[]): ValidationRule {
  const rule = pick(expectObject(value, path), CEL_KEYWORDS, path);
  if (rule.rule === undefined) throw malformed([...path, "rule"], undefined, "a CEL expression");
  return rule as unknown as ValidationRule;
}

/** Generators spell int-or-string out a second time as alternatives, which say nothing new. */
function spellsIntOrString(alternatives: Schema[] | undefined): boolean {
  return JSON.stringify(alternatives) === '[{"type":"integer"},{"type":"string"}]';
}

/** A format that the server ignores in a CRD, and that the model would take for one of a Go type. */
function isInertFormat({ type, format = "" }: Schema): boolean {
  return (
    ["int-or-string", "quantity", "time", "micro-time"].includes(format) || (format === "int32" && type !== "integer")
  );
}

/** A `$ref` is left as the upstream name of its target. */
export function readSchema(value: unknown, path: readonly PathSegment[], inCrd = false): Schema {
  if (path.length > MAX_SCHEMA_DEPTH) {
    throw new InputError(`${formatField(path.slice(0, 12))} is nested more than ${MAX_SCHEMA_DEPTH} levels deep`);
  }
  const raw = expectObject(value, path);
  const part = (item: unknown, itemPath: PathSegment[]): Schema => readSchema(item, itemPath, inCrd);
  const one = (keyword: string): Schema | undefined =>
    raw[keyword] == null ? undefined : part(raw[keyword], [...path, keyword]);
  const many = <T>(keyword: string, read: (item: unknown, path: PathSegment[]) => T): T[] | undefined => {
    const items = raw[keyword] == null ? [] : expectList(raw[keyword], [...path, keyword]);
    return items.length > 0 ? items.map((item, index) => read(item, [...path, keyword, index])) : undefined;
  };
  const fields =
    raw.properties == null ? undefined : sortedByKey(expectObject(raw.properties, [...path, "properties"]));
  const schema: Schema = {
    $ref: typeof raw.$ref === "string" ? raw.$ref.replace(/^#\/(definitions|components\/schemas)\//, "") : undefined,
    ...pick(raw, PLAIN_KEYWORDS, path),
    default: raw.default ?? undefined,
    properties: fields && mapValues(fields, (field, name) => part(field, [...path, "properties", name])),
    additionalProperties: typeof raw.additionalProperties === "boolean" ? undefined : one("additionalProperties"),
    items: one("items"),
    allOf: many("allOf", part),
    anyOf: many("anyOf", part),
    oneOf: many("oneOf", part),
    not: one("not"),
    "x-kubernetes-validations": many("x-kubernetes-validations", readCelRule),
  };
  if (raw.additionalProperties === true) schema["x-kubernetes-preserve-unknown-fields"] = true;
  if (raw.additionalProperties === true && inCrd) schema.prunesValues = true;
  if (inCrd && isInertFormat(schema)) schema.format = undefined;
  if (raw.additionalProperties === false) schema.properties ??= {};
  // A CRD may say this only of an object that lists no fields. It holds even where unknown fields are preserved.
  if (raw.additionalProperties === false && inCrd && Object.keys(fields ?? {}).length === 0) schema.maxProperties = 0;
  if (SAYS_DEPRECATED.test(schema.description ?? "")) schema.deprecated = true;
  if (schema.enum?.length === 0) schema.enum = undefined;
  if (raw["x-kubernetes-int-or-string"] === true || (schema.format === "int-or-string" && !schema.$ref)) {
    const allOf = schema.allOf?.filter((part) => !spellsIntOrString(part.anyOf)) ?? [];
    // The model's `format` is about to be taken, and the CRD's own still holds for a string.
    if (inCrd && knownFormat(schema.format)) allOf.push({ type: "string", format: schema.format });
    Object.assign(schema, { type: undefined, format: "int-or-string", allOf: allOf.length > 0 ? allOf : undefined });
    if (spellsIntOrString(schema.anyOf)) schema.anyOf = undefined;
    if (spellsIntOrString(schema.oneOf)) schema.oneOf = undefined;
  }
  return withoutUndefined(schema);
}
