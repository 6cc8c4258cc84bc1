import { ownValue, textPatterns } from "@kubekinds/runtime/internal";
import type { Leaf, LoweredSchema } from "../../lower/schema.js";
import type { ValueValidation } from "../value-validation.js";
import { type JsonSchema, type JsonType, NULL, typed } from "./keywords.js";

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
