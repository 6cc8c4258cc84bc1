// A value validation as JSON Schema. It is read beside the value's structure, which gives the type that each keyword needs
// next to it, and tells where null means absent.
import { jsonText } from "@kubekinds/runtime/internal";
import { mapJunctors, withoutUndefined } from "../../model/visit.js";
import type { ValueValidation } from "../value-validation.js";
import { both, conditional, fieldSchemas, type JsonSchema, type JsonType, NULL, typed } from "./keywords.js";

/** What the structural schema says of the value that a validation speaks of. */
export interface Structural {
  type: JsonType | undefined;
  field: (name: string) => Structural;
  entry: () => Structural;
  /** A CRD's `nullable`: the server keeps a null here, and does not prune it. */
  keepsNull?: boolean;
}

export const UNKNOWN: Structural = { type: undefined, field: () => UNKNOWN, entry: () => UNKNOWN };

/** A CRD may state a negative size, which JSON Schema cannot. */
function size(stated: number | undefined): number | undefined {
  return stated && Math.max(Math.trunc(stated), 0);
}

function objectKeywords(validation: ValueValidation, structural: Structural): JsonSchema {
  const { required, absent = [], properties = {}, additionalProperties } = validation;
  const fields = new Map<string, JsonSchema | false>();
  const needed = new Set(required);
  const parts = new Map(Object.entries(properties));
  for (const name of new Set([...parts.keys(), ...needed])) {
    const field = structural.field(name);
    const nullable = !needed.has(name) || !!field.keepsNull;
    const presence = field.type ? typed(field.type, nullable) : nullable ? {} : { not: NULL };
    fields.set(name, both(presence, validationSchema(parts.get(name) ?? {}, field, nullable)));
  }
  for (const name of absent) fields.set(name, false);
  return {
    minProperties: size(validation.minProperties),
    maxProperties: size(validation.maxProperties),
    required,
    ...fieldSchemas([...fields]),
    additionalProperties: additionalProperties && entrySchema(additionalProperties, structural.entry()),
  };
}

function entrySchema(validation: ValueValidation, entry: Structural): JsonSchema {
  return both(entry.type ? typed(entry.type, true) : {}, validationSchema(validation, entry, true));
}

function keywordsFor(type: JsonType, validation: ValueValidation, structural: Structural): JsonSchema {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf, pattern, items } = validation;
  switch (type) {
    case "object":
      return objectKeywords(validation, structural);
    case "array":
      return {
        minItems: size(validation.minItems),
        maxItems: size(validation.maxItems),
        items: items && entrySchema(items, structural.entry()),
      };
    case "string":
      return { minLength: size(validation.minLength), maxLength: size(validation.maxLength), pattern };
    case "boolean":
      return {};
    default:
      return { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf: multipleOf && Math.abs(multipleOf) };
  }
}

function keywordsForAnyType(validation: ValueValidation, structural: Structural): JsonSchema {
  const allOf = (["object", "array", "string", "number"] as const).flatMap((type) => {
    const keywords = withoutUndefined(keywordsFor(type, validation, structural));
    return Object.keys(keywords).length > 0 ? [conditional({ type }, { type, ...keywords })] : [];
  });
  return { allOf };
}

function enumSchema(values: readonly unknown[], nullable: boolean): JsonSchema {
  const distinct = new Map(values.filter((value) => value !== null).map((value) => [jsonText(value), value]));
  const members = [...distinct.values(), ...(nullable ? [null] : [])];
  return members.length > 0 ? { enum: members } : { not: {} };
}

/** To stand beside the structure's `type`, if it has one. Where the value may be null, null passes. */
export function validationSchema(validation: ValueValidation, structural: Structural, nullable: boolean): JsonSchema {
  const composites: JsonSchema = { ...mapJunctors(validation, (part) => validationSchema(part, structural, false)) };
  return [
    structural.type ? keywordsFor(structural.type, validation, structural) : keywordsForAnyType(validation, structural),
    validation.enum ? enumSchema(validation.enum, nullable) : {},
    nullable && Object.keys(composites).length > 0 ? { if: NULL, else: composites } : composites,
  ].reduce(both);
}
