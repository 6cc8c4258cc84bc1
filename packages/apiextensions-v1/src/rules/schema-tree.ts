// Walks a CRD's schema. Its structure is what `properties`, `items` and `additionalProperties` declare. Its junctors
// are the schemas under `allOf`, `anyOf`, `oneOf` and `not`, which can only restrict what is declared.
import { isObject, type PathSegment, type Wire } from "@kubekinds/runtime/internal";
import type { IJSONSchemaProps } from "../../generated/types.js";

export type SchemaNode = Wire<IJSONSchemaProps>;
export type SchemaBranch = [path: PathSegment[], schema: SchemaNode];

/**
 * These are pointers in Go, so `false` or `""` counts as set. In any other keyword it is the same as leaving it out.
 */
const POINTER_KEYWORDS: string[] = [
  "$ref",
  "additionalItems",
  "additionalProperties",
  "default",
  "example",
  "x-kubernetes-preserve-unknown-fields",
];

export function givenKeywords(schema: SchemaNode): string[] {
  return Object.entries(schema)
    .filter(
      ([keyword, value]) => value != null && ((value !== false && value !== "") || POINTER_KEYWORDS.includes(keyword)),
    )
    .map(([keyword]) => keyword);
}

/** The given keywords, without those that NewStructural drops. */
export function structuralKeywords(schema: SchemaNode): string[] {
  return givenKeywords(schema).filter((key) => !/^(example|externalDocs|definitions|patternProperties)$/.test(key));
}

export function hasEntries(value: object | null | undefined): boolean {
  return value != null && Object.keys(value).length > 0;
}

export function itemSchema({ items }: SchemaNode): SchemaNode | undefined {
  return isObject(items) ? (items as SchemaNode) : undefined;
}

export function mapValueSchema({ additionalProperties }: SchemaNode): SchemaNode | undefined {
  return isObject(additionalProperties) ? additionalProperties : undefined;
}

export function propertySchema({ properties }: SchemaNode, name: string): SchemaNode | undefined {
  return properties && Object.hasOwn(properties, name) ? properties[name] : undefined;
}

export function structureOf(schema: SchemaNode): SchemaBranch[] {
  const branches = Object.entries(schema.properties ?? {}).map(
    ([name, child]): SchemaBranch => [["properties", name], child],
  );
  const [item, value] = [itemSchema(schema), mapValueSchema(schema)];
  if (item) branches.push([["items"], item]);
  if (value) branches.push([["additionalProperties"], value]);
  return branches;
}

export function junctorsOf(schema: SchemaNode): SchemaBranch[] {
  const branches: SchemaBranch[] = schema.not ? [[["not"], schema.not]] : [];
  for (const keyword of ["allOf", "anyOf", "oneOf"] as const) {
    for (const [index, part] of schema[keyword]?.entries() ?? []) branches.push([[keyword, index], part]);
  }
  return branches;
}

/** The fields that every resource has, whether or not its schema lists them. */
export function isResourceField(name: PathSegment | undefined): boolean {
  return name === "apiVersion" || name === "kind" || name === "metadata";
}

/** Follows the path of a selectable field, or a rule's `fieldPath`, through a schema. */
export function schemaAt(root: SchemaNode, names: readonly string[]): SchemaNode | undefined {
  let schema: SchemaNode | undefined = root;
  for (const name of names) {
    if (!schema) return undefined;
    if (hasEntries(schema.properties)) schema = propertySchema(schema, name);
    else schema = mapValueSchema(schema) ?? (schema.additionalProperties == null ? undefined : {});
  }
  return schema;
}
