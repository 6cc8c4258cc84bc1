// What a lowered schema demands of a value beyond its structure: a CRD's bounds and alternatives, and what it adds to a
// shared type. Upstream calls that part of a schema its `ValueValidation`. Zod and Pydantic take it as data.
import { ownValue } from "@kubekinds/runtime/internal";
import type { LoweredSchema, ValueKeywords } from "../lower/schema.js";
import { mapValues, withoutUndefined } from "../model/visit.js";

export interface ValueValidation extends ValueKeywords {
  properties?: Record<string, ValueValidation>;
  items?: ValueValidation;
  additionalProperties?: ValueValidation;
  allOf?: ValueValidation[];
  anyOf?: ValueValidation[];
  oneOf?: ValueValidation[];
  not?: ValueValidation;
}

const BOUNDS = ["minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"] as const;
const SIZES = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"] as const;

export function unlessEmpty<T extends object>(record: T): T | undefined {
  const present = withoutUndefined(record);
  return Object.keys(present).length > 0 ? present : undefined;
}

export function both(first?: ValueValidation, second?: ValueValidation): ValueValidation | undefined {
  return first && second ? { allOf: [first, second] } : (first ?? second);
}

/** Changes the validations that stand directly inside another. */
export function mapNested<To>(
  validation: ValueValidation,
  change: (part: ValueValidation) => To,
): Record<string, unknown> {
  const { properties, items, additionalProperties, allOf, anyOf, oneOf, not } = validation;
  return withoutUndefined({
    ...validation,
    properties: properties && mapValues(properties, change),
    items: items && change(items),
    additionalProperties: additionalProperties && change(additionalProperties),
    allOf: allOf?.map(change),
    anyOf: anyOf?.map(change),
    oneOf: oneOf?.map(change),
    not: not && change(not),
  });
}

/** Whether a default fits an alternative. Alternatives tell their cases apart by `enum` and `not`. */
function admits({ enum: values, not }: LoweredSchema, value: unknown): boolean {
  return (!values || values.includes(value)) && !not?.enum?.includes(value);
}

/**
 * The server fills in defaults before it checks, and these outputs leave the value as it is. So a field with a default
 * has to be there only if that default would not do.
 */
function requiredOf(schema: LoweredSchema, structure: LoweredSchema): string[] | undefined {
  const defaultOf = (name: string): unknown => ownValue(structure.properties, name)?.default;
  const needed = (schema.required ?? []).filter((name) => defaultOf(name) === undefined);
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    if (defaultOf(name) !== undefined && !admits(field, defaultOf(name))) needed.push(name);
  }
  return needed.length > 0 ? [...new Set(needed)] : undefined;
}

function ownKeywords(schema: LoweredSchema, structure: LoweredSchema): ValueValidation {
  const { format, allOf, anyOf, oneOf, not } = schema;
  const alternative = (part: LoweredSchema): ValueValidation => nestedValidation(part, structure) ?? {};
  return {
    ...Object.fromEntries([...BOUNDS, ...SIZES, "pattern" as const].map((keyword) => [keyword, schema[keyword]])),
    enum: schema.enum,
    format: format === "password" ? undefined : format,
    allOf: allOf?.map(alternative),
    anyOf: anyOf?.map(alternative),
    oneOf: oneOf?.map(alternative),
    not: not && alternative(not),
  };
}

/** All that a schema with no structure of its own says. `structure` is the schema that holds the defaults. */
function nestedValidation(schema: LoweredSchema, structure: LoweredSchema = schema): ValueValidation | undefined {
  const { properties = {}, items, additionalProperties: values } = schema;
  return unlessEmpty({
    required: requiredOf(schema, structure),
    absent: schema.absent,
    properties: unlessEmpty(
      mapValues(properties, (field, name) => nestedValidation(field, ownValue(structure.properties, name))),
    ) as ValueValidation["properties"],
    items: items && nestedValidation(items, structure.items),
    additionalProperties: values ? nestedValidation(values, structure.additionalProperties || undefined) : undefined,
    ...ownKeywords(schema, structure),
  });
}

/** The members of an enum, if they can stand as the value's type. */
export function enumMembers({ enum: values, type }: LoweredSchema): (string | number | boolean)[] | undefined {
  const fits = (value: unknown): value is string | number | boolean =>
    type === "integer" ? Number.isInteger(value) : type !== "number" && typeof value === type && type !== "object";
  const members = values?.filter(fits);
  return members?.length ? [...new Set(members)] : undefined;
}

/** Leaves out what an output says in the value's type: `enumMembers`, and which of a struct's fields are required. */
export function valueValidationOf(schema: LoweredSchema): ValueValidation | undefined {
  const unlisted = schema.required?.filter((name) => !ownValue(schema.properties, name));
  const own = unlessEmpty({
    required: unlisted?.length ? unlisted : undefined,
    ...ownKeywords(schema, schema),
    ...(enumMembers(schema) && { enum: undefined }),
  });
  return both(own, schema.narrower && nestedValidation(schema.narrower));
}
