// The only code that knows which keywords hold schemas, so a field named `items` or `description` is never taken for one.
import { setOwn } from "@kubekinds/runtime/internal";
import type { Schema } from "./schema.js";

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
  const { allOf, anyOf, oneOf, not, embedding } = schema;
  return change({
    ...mapParts(schema, inner),
    ...(allOf && { allOf: allOf.map(inner) }),
    ...(anyOf && { anyOf: anyOf.map(inner) }),
    ...(oneOf && { oneOf: oneOf.map(inner) }),
    ...(not && { not: inner(not) }),
    ...(embedding?.narrower && { embedding: { ...embedding, narrower: inner(embedding.narrower) } }),
  }) as T;
}

export function visitSchemas(root: Schema, visit: (schema: Schema) => void): void {
  mapSchemas(root, (schema) => {
    visit(schema);
    return schema;
  });
}

export function withoutDescriptions<T extends Schema>(root: T): T {
  return mapSchemas(root, ({ description: _description, ...facts }) => facts);
}
