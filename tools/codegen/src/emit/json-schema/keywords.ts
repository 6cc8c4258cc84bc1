// Small pieces of JSON Schema, spelt so that Ajv's strict mode has nothing to say: no keyword of our own, no `format`,
// no list of types but a type and null, and a `type` wherever a keyword speaks of one.

import { ownValue, textPatterns } from "@kubekinds/runtime/internal";
import type { Leaf, LoweredSchema } from "../../lower/schema.js";
import { withoutUndefined } from "../../model/visit.js";
import type { ValueValidation } from "../value-validation.js";

export type JsonSchema = Record<string, unknown>;

export type JsonType = "object" | "array" | "string" | "number" | "integer" | "boolean";

export const NULL: JsonSchema = { type: "null" };

export function typed(type: JsonType, nullable: boolean | undefined): JsonSchema {
  return { type: nullable ? [type, "null"] : type };
}

export function conditional(condition: JsonSchema, consequence: JsonSchema): JsonSchema {
  // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword, and no function
  return { if: condition, then: consequence };
}

/** One schema for two: flat where their keywords differ, since editors and error messages read that best. */
export function both(first: JsonSchema, second: JsonSchema): JsonSchema {
  const [{ allOf: firstParts = [], ...own }, { allOf: secondParts = [], ...added }] = [
    withoutUndefined(first),
    withoutUndefined(second),
  ];
  // These have their meaning only beside one another.
  const family = (keyword: string): string =>
    /^(patternP|additionalP|p)roperties$/.test(keyword) ? "fields" : keyword;
  const taken = new Set(Object.keys(own).map(family));
  const clashes = Object.keys(added).some((keyword) => taken.has(family(keyword)));
  const allOf = [firstParts, clashes ? added : [], secondParts].flat();
  return { ...own, ...(!clashes && added), ...(allOf.length > 0 && { allOf }) };
}

/** Under `properties`, Ajv would take an inherited `constructor` for a field, and pass over `__proto__`. */
export function fieldSchemas(fields: readonly (readonly [name: string, schema: JsonSchema | false])[]): JsonSchema {
  const plain = fields.filter(([name]) => !(name in Object.prototype));
  const inherited = fields.filter(([name]) => name in Object.prototype).map(([name, schema]) => [`^${name}$`, schema]);
  return {
    ...(plain.length > 0 && { properties: Object.fromEntries(plain) }),
    ...(inherited.length > 0 && { patternProperties: Object.fromEntries(inherited) }),
  };
}

const INT32 = { type: "integer", minimum: -(2 ** 31), maximum: 2 ** 31 - 1 } as const;
const INT64 = { type: "integer", minimum: -(2 ** 63), maximum: 2 ** 63 } as const;

/** The forms that each leaf may take. */
const FORMS: Record<Exclude<Leaf, "fieldless">, ({ type: JsonType } & ValueValidation)[]> = {
  string: [{ type: "string" }],
  boolean: [{ type: "boolean" }],
  number: [{ type: "number" }],
  int32: [INT32],
  int64: [INT64],
  int32OrString: [INT32, { type: "string" }],
  int64OrString: [INT64, { type: "string" }],
  quantity: [{ type: "string", pattern: textPatterns().quantity }, { type: "number" }],
  time: [{ type: "string", pattern: textPatterns().time }],
  microTime: [{ type: "string", pattern: textPatterns().microTime }],
  bytes: [{ type: "string", pattern: textPatterns().bytes }],
  scalar: [{ type: "string" }, { type: "number" }, { type: "boolean" }],
  any: [],
};

function formsOf({ decodeAs = "any" }: LoweredSchema): (typeof FORMS)["any"] {
  return ownValue(FORMS, decodeAs) ?? [];
}

export function leafSchema(schema: LoweredSchema, nullable: boolean | undefined): JsonSchema {
  const forms = formsOf(schema);
  const [first] = forms;
  if (!first) return nullable ? {} : { not: NULL };
  if (forms.length > 1) return { anyOf: nullable ? [...forms, NULL] : forms };
  // A bound of the field's own stands in for that of its width.
  const { minimum = -Infinity, maximum = Infinity } = schema;
  return {
    ...first,
    ...typed(first.type, nullable),
    minimum: minimum >= (first.minimum ?? 0) ? undefined : first.minimum,
    maximum: maximum <= (first.maximum ?? 0) ? undefined : first.maximum,
  };
}

export const FIELDLESS_NAME = "fieldless";

/** A value under `additionalProperties: true`. It refers to itself, so it needs a definition. */
export const FIELDLESS: JsonSchema = {
  anyOf: [
    ...FORMS.scalar,
    NULL,
    { type: "array", items: { $ref: `#/definitions/${FIELDLESS_NAME}` } },
    { type: "object", additionalProperties: false },
  ],
};
