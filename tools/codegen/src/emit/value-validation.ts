// What a lowered schema demands of a value beyond its structure: a CRD's bounds and alternatives, and what it adds to a
// shared type. Upstream calls that part of a schema its `ValueValidation`. Zod and Pydantic take it as data.
import { ownValue } from "@kubekinds/runtime/internal";
import { type LoweredSchema, SIZES, type ValueKeywords } from "../lower/schema.js";
import type { Junctors } from "../model/schema.js";
import { mapJunctors, mapValues, unlessEmpty, withoutUndefined } from "../model/visit.js";

export interface ValueValidation extends ValueKeywords, Junctors<ValueValidation> {
  properties?: Record<string, ValueValidation>;
  items?: ValueValidation;
  additionalProperties?: ValueValidation;
}

const BOUNDS = ["minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"] as const;

/** The bounds, the sizes and the pattern, in the order in which outputs list them. Those not stated are undefined. */
export function limitsOf(schema: LoweredSchema): ValueKeywords {
  return Object.fromEntries([...BOUNDS, ...SIZES, "pattern" as const].map((keyword) => [keyword, schema[keyword]]));
}

export function both(first?: ValueValidation, second?: ValueValidation): ValueValidation | undefined {
  return first && second ? { allOf: [first, second] } : (first ?? second);
}

/** Changes the validations that stand directly inside another. */
export function mapNested<To>(
  validation: ValueValidation,
  change: (part: ValueValidation) => To,
): Record<string, unknown> {
  const { properties, items, additionalProperties } = validation;
  return withoutUndefined({
    ...validation,
    properties: properties && mapValues(properties, change),
    items: items && change(items),
    additionalProperties: additionalProperties && change(additionalProperties),
    ...mapJunctors(validation, change),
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
  return {
    ...limitsOf(schema),
    enum: schema.enum,
    format: schema.format === "password" ? undefined : schema.format,
    ...mapJunctors(schema, (part) => nestedValidation(part, structure) ?? {}),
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
