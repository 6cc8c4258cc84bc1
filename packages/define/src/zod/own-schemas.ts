// The schemas of the groups' `/zod` entries, and of `generate --target zod`, check some things in code of their own.
import {
  mapJunctors,
  mapParts,
  mapValues,
  type Schema,
  withoutDescriptions,
  withoutUndefined,
} from "@kubekinds/codegen/internal/compile";
import { ownValue, textPatterns } from "@kubekinds/runtime/internal";
import {
  type Demand,
  isOriginal,
  mergingOf,
  type StructDefinition,
  type ValueValidation,
  validationOf,
} from "@kubekinds/runtime/zod";
import type * as z from "zod";
import type { Place } from "../faults.js";
import { named } from "./patterns.js";
import { restrict } from "./restrict.js";

function parserOf(schema: z.core.$ZodType | undefined): string | undefined {
  return (schema?._zod.def as { parser?: string[] } | undefined)?.parser?.[0];
}

/** The schema of a quantity, a time or bytes. Undefined for any other. */
export function parsedText(schema: z.core.$ZodType): Schema | undefined {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const parser = parserOf(def.type === "union" ? def.options[0] : schema);
  if (!parser) return undefined;
  const { quantity, time, microTime, bytes } = textPatterns();
  switch (parser) {
    case "quantity":
      return { format: "int-or-string", pattern: named("quantity", quantity) };
    case "time":
      return { type: "string", format: "date-time", pattern: named("time", time) };
    case "micro-time":
      return { type: "string", format: "date-time", pattern: named("microTime", microTime) };
    case "bytes":
      return { type: "string", pattern: named("base64", bytes) };
    default:
      return undefined;
  }
}

function keywordsOf(validation: ValueValidation): Schema {
  const { pattern, format, exclusiveMinimum, exclusiveMaximum, absent, properties, items, ...rest } = validation;
  const { additionalProperties: values, allOf, anyOf, oneOf, not, ...plain } = rest;
  const own = withoutUndefined({
    ...(plain as Schema),
    ...mapJunctors(
      { allOf, anyOf, oneOf, not } as Parameters<typeof mapJunctors<ValueValidation, Schema>>[0],
      keywordsOf,
    ),
    pattern: pattern?.[1],
    format: format?.[1],
    absent,
    properties: properties && mapValues(properties, keywordsOf),
    items: items && keywordsOf(items),
    additionalProperties: values && keywordsOf(values),
  });
  if (exclusiveMinimum != null) Object.assign(own, { minimum: exclusiveMinimum, exclusiveMinimum: true });
  if (exclusiveMaximum != null) Object.assign(own, { maximum: exclusiveMaximum, exclusiveMaximum: true });
  return own;
}

export function withDemand(schema: Schema, demand: Demand, place: Place): Schema {
  if (demand === "value") return withoutUndefined({ ...schema, nullable: undefined });
  if (demand === "fieldless") return place.refuse("comes from `additionalProperties: true`; use z.unknown()");
  return restrict(schema, keywordsOf(demand));
}

/**
 * Only the struct's own fields keep their descriptions. With all of them, two pod templates would be too much for the
 * annotation in which `kubectl apply` keeps a CRD.
 */
export function asOwnStruct(schema: Schema, struct: StructDefinition, place: Place): Schema {
  const brief = mapParts(schema, (part, name) =>
    name !== undefined && isOriginal(struct, name)
      ? withoutUndefined({ ...withoutDescriptions(part), description: part.description })
      : part,
  );
  const validation = validationOf(struct);
  return validation ? withDemand(brief, validation, place) : brief;
}

/** In Go, a key that is left out has its default or its zero value. */
function withKeys(items: Schema, keys: string[], defaults: Record<string, unknown> | undefined): Schema {
  const properties = mapValues(items.properties ?? {}, (field, name) =>
    keys.includes(name)
      ? { ...field, serverDefault: ownValue(defaults, name) ?? (field.type === "string" ? "" : 0) }
      : field,
  );
  return { ...items, properties };
}

/** Adds the list keys and the atomicity that the core type has. */
export function withMerging(schema: Schema, source: z.core.$ZodType): Schema {
  const {
    keys,
    defaults,
    atomic = (source._zod.def as Partial<StructDefinition>).original?.atomic,
  } = mergingOf(source) ?? {};
  if (!schema.items) return atomic ? { ...schema, "x-kubernetes-map-type": "atomic" } : schema;
  // One of OpenShift's lists names a key that its items lack, so it cannot merge by it.
  if (!keys?.every((key) => ownValue(schema.items?.properties, key))) return schema;
  if (keys.length === 0) return { ...schema, "x-kubernetes-list-type": "set" };
  const items = withKeys(schema.items, keys, defaults);
  return { ...schema, items, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": keys };
}
