// Keywords that a value must meet beyond its structure: a CRD's bounds and alternatives, and what it adds to a shared
// type. They are data, under JSON Schema's names. Each passes values of a type that it does not speak of.
import { ownValue } from "@kubekinds/runtime/internal";
import type { ApiPackage, Schema } from "../../model/schema.js";
import { withoutUndefined } from "../../model/visit.js";
import { formatCheckName } from "../../pattern/formats.js";

const SIZES = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"] as const;

export interface Demands
  extends Pick<
    Schema,
    | (typeof SIZES)[number]
    | "minimum"
    | "maximum"
    | "multipleOf"
    | "pattern"
    | "format"
    | "enum"
    | "required"
    | "absent"
  > {
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  properties?: Record<string, Demands>;
  items?: Demands;
  additionalProperties?: Demands;
  allOf?: Demands[];
  anyOf?: Demands[];
  oneOf?: Demands[];
  not?: Demands;
}

export function unlessEmpty<T extends object>(record: T): T | undefined {
  const present = withoutUndefined(record);
  return Object.keys(present).length > 0 ? present : undefined;
}

export function joined(first: Demands | undefined, second: Demands | undefined): Demands | undefined {
  return first && second ? { allOf: [first, second] } : (first ?? second);
}

/** Changes the demands that stand directly inside others. */
export function mapDemands<To>(demands: Demands, change: (part: Demands) => To): Record<string, unknown> {
  const { properties, items, additionalProperties, allOf, anyOf, oneOf, not } = demands;
  return withoutUndefined({
    ...demands,
    properties: properties && Object.fromEntries(Object.entries(properties).map(([key, part]) => [key, change(part)])),
    items: items && change(items),
    additionalProperties: additionalProperties && change(additionalProperties),
    allOf: allOf?.map(change),
    anyOf: anyOf?.map(change),
    oneOf: oneOf?.map(change),
    not: not && change(not),
  });
}

function bounds(schema: Schema): Demands {
  return {
    [schema.exclusiveMinimum ? "exclusiveMinimum" : "minimum"]: schema.minimum,
    [schema.exclusiveMaximum ? "exclusiveMaximum" : "maximum"]: schema.maximum,
    multipleOf: schema.multipleOf || undefined,
    ...Object.fromEntries(SIZES.map((keyword) => [keyword, schema[keyword]])),
    pattern: schema.pattern || undefined,
    enum: schema.enum,
  };
}

/** Whether a default fits an alternative. Alternatives tell their cases apart by `enum` and `not`. */
function admits({ enum: values, not }: Schema, value: unknown): boolean {
  return (!values || values.includes(value)) && !not?.enum?.includes(value);
}

/**
 * The server fills in defaults before it checks, and we leave the value as it is. So a field with a default has to be
 * there only if that default would not do.
 */
function requiredOf(schema: Schema, structure: Schema): string[] | undefined {
  const defaultOf = (name: string): unknown => ownValue(structure.properties, name)?.default;
  const needed = (schema.required ?? []).filter((name) => defaultOf(name) === undefined);
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    if (defaultOf(name) !== undefined && !admits(field, defaultOf(name))) needed.push(name);
  }
  return needed.length > 0 ? [...new Set(needed)] : undefined;
}

function keywords(schema: Schema, structure: Schema): Demands {
  const { format, allOf, anyOf, oneOf, not } = schema;
  const alternative = (part: Schema): Demands => openDemands(part, structure) ?? {};
  return {
    ...bounds(schema),
    format: format && (format === "date-time" || formatCheckName(format)) ? format : undefined,
    allOf: allOf?.map(alternative),
    anyOf: anyOf?.map(alternative),
    oneOf: oneOf?.map(alternative),
    not: not && alternative(not),
  };
}

/** All that a schema with no structure of its own says. `structure` is the schema that holds the defaults. */
export function openDemands(schema: Schema, structure: Schema = schema): Demands | undefined {
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => [
    name,
    openDemands(field, ownValue(structure.properties, name)),
  ]);
  return unlessEmpty({
    required: requiredOf(schema, structure),
    absent: schema.absent,
    properties: unlessEmpty(Object.fromEntries(fields)),
    items: schema.items && openDemands(schema.items, structure.items),
    additionalProperties:
      schema.additionalProperties && openDemands(schema.additionalProperties, structure.additionalProperties),
    ...keywords(schema, structure),
  });
}

/** What a schema demands of its own value, and not of the value's parts. */
export function ownDemands(schema: Schema, { decoding }: ApiPackage): Demands | undefined {
  if (decoding === "go") return unlessEmpty(bounds(schema));
  const unlisted = schema.required?.filter((name) => !ownValue(schema.properties, name));
  return unlessEmpty({ required: unlisted?.length ? [...new Set(unlisted)] : undefined, ...keywords(schema, schema) });
}
