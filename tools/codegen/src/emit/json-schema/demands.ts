// A value's demands as JSON Schema. They are read beside the value's shape, which gives the type that each keyword needs
// next to it, and tells where null means absent.
import { withoutUndefined } from "../../model/visit.js";
import type { Demands } from "../shapes/demands.js";
import { both, conditional, fieldSchemas, type JsonSchema, type JsonType, jsonText, NULL, typed } from "./keywords.js";

/** What is known of the value that demands speak of. */
export interface Subject {
  type: JsonType | undefined;
  field: (name: string) => Subject;
  entry: () => Subject;
  /** A CRD's `nullable`: the server keeps a null here, and does not prune it. */
  keepsNull?: boolean;
}

export const UNKNOWN: Subject = { type: undefined, field: () => UNKNOWN, entry: () => UNKNOWN };

/** A CRD may state a negative size, which JSON Schema cannot. */
function size(stated: number | undefined): number | undefined {
  return stated && Math.max(Math.trunc(stated), 0);
}

function objectKeywords(demands: Demands, subject: Subject): JsonSchema {
  const { required, absent = [], properties = {}, additionalProperties } = demands;
  const fields = new Map<string, JsonSchema | false>();
  const needed = new Set(required);
  const parts = new Map(Object.entries(properties));
  for (const name of new Set([...parts.keys(), ...needed])) {
    const field = subject.field(name);
    const nullable = !needed.has(name) || !!field.keepsNull;
    const presence = field.type ? typed(field.type, nullable) : nullable ? {} : { not: NULL };
    fields.set(name, both(presence, demandsSchema(parts.get(name) ?? {}, field, nullable)));
  }
  for (const name of absent) fields.set(name, false);
  return {
    minProperties: size(demands.minProperties),
    maxProperties: size(demands.maxProperties),
    required,
    ...fieldSchemas([...fields]),
    additionalProperties: additionalProperties && entrySchema(additionalProperties, subject.entry()),
  };
}

function entrySchema(demands: Demands, entry: Subject): JsonSchema {
  return both(entry.type ? typed(entry.type, true) : {}, demandsSchema(demands, entry, true));
}

function keywordsFor(type: JsonType, demands: Demands, subject: Subject): JsonSchema {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf, pattern, items } = demands;
  switch (type) {
    case "object":
      return objectKeywords(demands, subject);
    case "array":
      return {
        minItems: size(demands.minItems),
        maxItems: size(demands.maxItems),
        items: items && entrySchema(items, subject.entry()),
      };
    case "string":
      return { minLength: size(demands.minLength), maxLength: size(demands.maxLength), pattern };
    case "boolean":
      return {};
    default:
      return { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf: multipleOf && Math.abs(multipleOf) };
  }
}

function keywordsForAnyType(demands: Demands, subject: Subject): JsonSchema {
  const allOf = (["object", "array", "string", "number"] as const).flatMap((type) => {
    const keywords = withoutUndefined(keywordsFor(type, demands, subject));
    return Object.keys(keywords).length > 0 ? [conditional({ type }, { type, ...keywords })] : [];
  });
  return { allOf };
}

function enumSchema(values: readonly unknown[], nullable: boolean): JsonSchema {
  const distinct = new Map(values.filter((value) => value !== null).map((value) => [jsonText(value), value]));
  const members = [...distinct.values(), ...(nullable ? [null] : [])];
  return members.length > 0 ? { enum: members } : { not: {} };
}

/** To stand beside the subject's `type`, if it has one. Where the value may be null, null passes. */
export function demandsSchema(demands: Demands, subject: Subject, nullable: boolean): JsonSchema {
  const alternative = (part: Demands): JsonSchema => demandsSchema(part, subject, false);
  const composites = withoutUndefined({
    allOf: demands.allOf?.map(alternative),
    anyOf: demands.anyOf?.map(alternative),
    oneOf: demands.oneOf?.map(alternative),
    not: demands.not && alternative(demands.not),
  });
  return [
    subject.type ? keywordsFor(subject.type, demands, subject) : keywordsForAnyType(demands, subject),
    demands.enum ? enumSchema(demands.enum, nullable) : {},
    nullable && Object.keys(composites).length > 0 ? { if: NULL, else: composites } : composites,
  ].reduce(both);
}
