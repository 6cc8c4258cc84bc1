// A schema as its CEL rules see it. Where it sets no bound, the server assumes a value that fills a whole request.
import { type CelScope, type CelType, celObject, isCelKeyword } from "@kubekinds/apimachinery/internal";
import { byteLength, ownValue } from "@kubekinds/runtime/internal";
import { isResourceField, itemSchema, mapValueSchema, propertySchema, type SchemaNode } from "./schema-tree.js";

export const REQUEST_BYTES: number = 3 * 1024 * 1024;
/** What is left inside a pair of quotes or brackets. */
const CONTENT_BYTES = 3 * 1024 * 1024 - 2;
const PLAIN_KEYWORDS_SINCE = 32;
const BYTES_PER_CHARACTER = 4;

const SCALARS: Record<string, string> = { boolean: "bool", integer: "int", number: "double" };
const FORMATS: Record<string, string> = {
  byte: "bytes",
  duration: "duration",
  date: "timestamp",
  "date-time": "timestamp",
};
const SHORTEST: Record<string, number> = { boolean: 4, integer: 1, number: 1, duration: 3, date: 12, "date-time": 21 };
const ESCAPES: Record<string, string> = { underscores: "__", dot: ".", dash: "-", slash: "/" };

/** A rule spells `a-b` as `a__dash__b`, and a word that CEL reserves as `__if__`. */
function unescaped(spelling: string): string {
  return spelling.replace(/__([a-z]+)__/g, (_, word: string) => ownValue(ESCAPES, word) ?? word);
}

/** Every resource shows rules its apiVersion, its kind and its two names, and more only if its schema has all four. */
function resourceField(schema: SchemaNode, name: string, release: number): CelType {
  if (name !== "metadata") return { sort: "string" };
  const metadata = propertySchema(schema, name) ?? {};
  const declared = [
    propertySchema(schema, "apiVersion"),
    propertySchema(schema, "kind"),
    propertySchema(metadata, "name"),
    propertySchema(metadata, "generateName"),
  ];
  return (
    (declared.every(Boolean) && celTypeOf(metadata, release)) || celObject({ name: "string", generateName: "string" })
  );
}

/** The bytes of the shortest JSON that the server thinks could fit the schema. */
export function shortestJson(schema: SchemaNode): number {
  if (schema["x-kubernetes-int-or-string"]) return 1;
  let bytes = ownValue(SHORTEST, (schema.type === "string" ? schema.format : schema.type) ?? "") ?? 2;
  for (const name of new Set(schema.required)) {
    const field = propertySchema(schema, name);
    if (field && field.default == null) bytes += byteLength(`"${name}":,`) + shortestJson(field);
  }
  return bytes;
}

function longestText({ maxLength, enum: values, type }: SchemaNode): number {
  if (maxLength != null) return Math.max(Number(maxLength), 0) * BYTES_PER_CHARACTER;
  if (!values?.length || type !== "string") return CONTENT_BYTES;
  return values.reduce((most: number, value) => Math.max(most, typeof value === "string" ? byteLength(value) : 0), 0);
}

/** The bound that the schema of a list or a map sets on its entries. */
export function mostEntries(schema: SchemaNode): number | undefined {
  const bound = schema.type === "array" ? schema.maxItems : schema.maxProperties;
  return bound == null ? undefined : Math.max(Number(bound), 0);
}

function collectionType(schema: SchemaNode, content: SchemaNode, release: number): CelType | undefined {
  const sort = schema.type === "array" ? "list" : "map";
  const element = celTypeOf(content, release);
  const entryBytes = shortestJson(content) + (sort === "list" ? 1 : 6);
  return element && { sort, element, size: mostEntries(schema) ?? Math.floor(CONTENT_BYTES / entryBytes) };
}

/** Undefined for a schema that rules cannot see, because it has no type. */
export function celTypeOf(schema: SchemaNode, release: number, isRoot = false): CelType | undefined {
  if (schema["x-kubernetes-int-or-string"]) return { sort: "dyn", size: longestText(schema) };
  if (schema.type === "string") {
    const sort = ownValue(FORMATS, schema.format ?? "");
    return sort ? { sort } : { sort: "string", size: longestText(schema) };
  }
  const [item, value] = [itemSchema(schema), mapValueSchema(schema)];
  if (schema.type === "array") return item && collectionType(schema, item, release);
  if (schema.type !== "object") {
    const sort = ownValue(SCALARS, schema.type ?? "");
    return sort ? { sort } : undefined;
  }
  if (value) return collectionType(schema, value, release);
  const isResource = isRoot || schema["x-kubernetes-embedded-resource"];
  const field: CelScope = (spelling) => {
    if (isResource && isResourceField(spelling)) return resourceField(schema, spelling, release);
    if (release < PLAIN_KEYWORDS_SINCE && isCelKeyword(spelling)) return undefined;
    const property = propertySchema(schema, unescaped(spelling));
    return property && celTypeOf(property, release);
  };
  return { sort: "object", field, origin: schema };
}
