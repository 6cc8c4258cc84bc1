// The keywords that speak of a value of the right type: bounds, formats, alternatives and CEL.
import { ownValue } from "@kubekinds/runtime/internal";
import type { NamedType, Schema } from "../model/schema.js";
import { mapJunctors, mapValues, withoutUndefined } from "../model/visit.js";
import { knownFormat } from "../pattern/formats.js";
import type { Context, Leaf, LoweredSchema } from "./schema.js";

function bounds(schema: Schema): LoweredSchema {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = schema;
  return {
    enum: schema.enum,
    ...(exclusiveMinimum ? { exclusiveMinimum: minimum } : { minimum }),
    ...(exclusiveMaximum ? { exclusiveMaximum: maximum } : { maximum }),
    multipleOf: schema.multipleOf || undefined,
    minLength: schema.minLength,
    maxLength: schema.maxLength,
    minItems: schema.minItems,
    maxItems: schema.maxItems,
    minProperties: schema.minProperties,
    maxProperties: schema.maxProperties,
    pattern: schema.pattern || undefined,
  };
}

function uniqueBy(schema: Schema): string[] | undefined {
  const listType = schema["x-kubernetes-list-type"];
  if (listType === "map") return schema["x-kubernetes-list-map-keys"] ?? [];
  return listType === "set" ? [] : undefined;
}

/** Some of the results are undefined. Go's validation knows nothing of a schema's formats, alternatives and lists. */
export function valueKeywords(schema: NamedType, context: Context): LoweredSchema {
  if (!context.isCustom) return bounds(schema);
  const required = schema.required?.filter((name) => ownValue(schema.properties, name)?.default === undefined);
  const isResourceRoot = !!schema.kind || !!schema["x-kubernetes-embedded-resource"];
  return Object.assign(bounds(schema), {
    format: knownFormat(schema.format),
    required: required?.length ? [...new Set(required)] : undefined,
    ratcheting: schema.enum || required?.length ? true : undefined,
    ...mapJunctors(schema, (part) => lowerNested(part, context)),
    uniqueBy: uniqueBy(schema),
    cel: schema["x-kubernetes-validations"] && { self: schema, isResourceRoot },
  });
}

/** Where a CRD's copy of a shared type takes fewer values than the type does. */
const NARROWER_TYPES: Map<string | undefined, Leaf> = new Map([
  ["int-or-string", "int64OrString"],
  ["int32", "int32"],
]);

/** A schema that only adds to a structural one. Upstream calls it a `NestedValueValidation`. */
export function lowerNested(schema: Schema, context: Context): LoweredSchema {
  const nested = (part: Schema): LoweredSchema => lowerNested(part, context);
  const { type, format, nullable, absent, properties, items, additionalProperties } = schema;
  return withoutUndefined({
    type,
    decodeAs: NARROWER_TYPES.get(format),
    nullable,
    default: schema.default,
    absent,
    properties: properties && mapValues(properties, nested),
    items: items && nested(items),
    additionalProperties: additionalProperties && nested(additionalProperties),
    ...valueKeywords(schema, context),
  });
}
