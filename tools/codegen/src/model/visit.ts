// The only code that knows which keywords hold schemas, so a field named `items` or `description` is never taken for one.
import { setOwn } from "@kubekinds/runtime/internal";
import type { Junctors, Schema } from "./schema.js";

/** The keywords that restrict a value. Only these may stand under allOf, anyOf, oneOf and not, besides `properties` and `items`. */
export const VALUE_KEYWORD: RegExp =
  /^(enum|required|format|pattern|multipleOf|(exclusiveM|m)(in|ax)imum|m(in|ax)(Length|Items|Properties)|(all|any|one)Of|not)$/;

export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  const changed: Record<string, To> = {};
  for (const key of Object.keys(record)) setOwn(changed, key, change(record[key] as From, key));
  return changed;
}

/** Sorted by code unit, which no locale changes. */
export function sortedByKey<T>(record: Readonly<Record<string, T>>): Record<string, T> {
  return Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function withoutUndefined<T extends object>(record: T): T {
  const present = {} as T;
  for (const key in record) if (record[key] !== undefined) setOwn(present, key, record[key]);
  return present;
}

export function unlessEmpty<T extends object>(record: T): T | undefined {
  const present = withoutUndefined(record);
  return Object.keys(present).length > 0 ? present : undefined;
}

/** Only the junctors that the schema has, with each part changed. */
export function mapJunctors<From, To>(
  { allOf, anyOf, oneOf, not }: Junctors<From>,
  change: (part: From) => To,
): Junctors<To> {
  return {
    ...(allOf && { allOf: allOf.map(change) }),
    ...(anyOf && { anyOf: anyOf.map(change) }),
    ...(oneOf && { oneOf: oneOf.map(change) }),
    ...(not && { not: change(not) }),
  };
}

/** Changes the schemas of a value's parts. `field` is undefined for a list's items and a map's values. */
export function mapParts<T extends Schema>(schema: T, change: (part: Schema, field?: string) => Schema): T {
  const { properties, items, additionalProperties } = schema;
  return {
    ...schema,
    ...(properties && { properties: mapValues(properties, change) }),
    ...(items && { items: change(items) }),
    ...(additionalProperties && { additionalProperties: change(additionalProperties) }),
  };
}

/** Changes every schema in a tree, innermost first. */
export function mapSchemas<T extends Schema>(schema: T, change: (schema: Schema) => Schema): T {
  const inner = (part: Schema): Schema => mapSchemas(part, change);
  const { embedding } = schema;
  return change({
    ...mapParts(schema, inner),
    ...mapJunctors(schema, inner),
    ...(embedding?.narrower && { embedding: { ...embedding, narrower: inner(embedding.narrower) } }),
  }) as T;
}

/** Every `$ref` in a tree. */
export function refsIn(root: Schema): string[] {
  const refs: string[] = [];
  mapSchemas(root, (schema) => {
    if (schema.$ref) refs.push(schema.$ref);
    return schema;
  });
  return refs;
}

export function withoutDescriptions<T extends Schema>(root: T): T {
  return mapSchemas(root, ({ description: _description, ...facts }) => facts);
}
