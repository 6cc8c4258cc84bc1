// Spells out what the server assumes of a CRD's schema, so that emitters need not know it.
import { ownValue } from "@kubekinds/runtime/internal";
import { OBJECT_META } from "../model/library.js";
import type { Schema } from "../model/schema.js";
import { mapParts, mapSchemas, mapValues, sortedByKey, withoutUndefined } from "../model/visit.js";

export const TYPE_META: Record<string, Schema> = { apiVersion: { type: "string" }, kind: { type: "string" } };

/** Every resource has apiVersion, kind and metadata, whether its schema lists them or not. */
function withResourceFields(schema: Schema, isRoot: boolean): Schema {
  const { description, type: _type, ...limits } = ownValue(schema.properties, "metadata") ?? {};
  const saysMore = (part: Schema): boolean =>
    Object.keys(part).some((key) => !["type", "description", "properties", "additionalProperties"].includes(key)) ||
    Object.values(part.properties ?? {}).some(saysMore);
  const metadata = withoutUndefined({ $ref: OBJECT_META, description });
  const narrower = { properties: { metadata: { type: "object" as const, ...limits } } };
  // A null apiVersion or kind is refused before a default could replace it.
  const typeMeta = mapValues(TYPE_META, (plain, name) => {
    const field = ownValue(schema.properties, name) ?? plain;
    return field.default === undefined || isRoot ? field : { ...field, nullable: true };
  });
  return {
    ...schema,
    type: "object",
    properties: sortedByKey({ ...schema.properties, ...typeMeta, metadata }),
    ...(saysMore(limits) && { allOf: [...(schema.allOf ?? []), narrower] }),
  };
}

/** SchemaDeclType gives CEL no type for an untyped value, so the server runs no rule below one. */
function withoutRules(schema: Schema): Schema {
  return mapParts(schema, (part) => mapSchemas(part, ({ "x-kubernetes-validations": _rules, ...rest }) => rest));
}

/** The declared type decides. The server allows `properties` beside `type: string`, and never has an object to apply them to. */
function withoutOtherTypesParts(schema: Schema): Schema {
  const { properties, additionalProperties, prunesValues, required, items, ...rest } = schema;
  if (schema.type === "object") return withoutUndefined({ ...schema, items: undefined });
  if (schema.type === "array") return { ...rest, items };
  return schema.type || schema.format === "int-or-string" ? rest : schema;
}

export function structural(declared: Schema, isRoot = false): Schema {
  const schema = withoutOtherTypesParts(declared);
  let own = isRoot || schema["x-kubernetes-embedded-resource"] ? withResourceFields(schema, isRoot) : schema;
  const preserves = own["x-kubernetes-preserve-unknown-fields"];
  if (!own.type) own = withoutRules(own);
  // A list that keeps unknown fields keeps those of its items.
  if (preserves && (own.items?.type === "object" || own.items?.type === "array")) {
    own = { ...own, items: { ...own.items, "x-kubernetes-preserve-unknown-fields": true } };
  }
  // Every field is pruned from an object that lists none, so there is nothing left to count.
  if (own.type === "object" && !own.additionalProperties && !preserves) {
    const isEmpty = Object.keys(own.properties ?? {}).length === 0;
    own = withoutUndefined({
      ...own,
      properties: own.properties ?? {},
      maxProperties: isEmpty ? undefined : own.maxProperties,
    });
  }
  return mapParts(own, (part) => structural(part));
}
