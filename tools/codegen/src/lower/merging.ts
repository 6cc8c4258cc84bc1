import { type Outline, ownValue } from "@kubekinds/runtime/internal";
import type { Structure } from "@kubekinds/runtime/internal/updates";
import { type Library, resolveRef } from "../model/library.js";
import type { ApiPackage, Schema } from "../model/schema.js";
import { mapValues, unlessEmpty, withoutUndefined } from "../model/visit.js";
import type { Annotations } from "./schema.js";

/** How server-side apply and a strategic merge patch treat the value, and a list's items. */
export function mergeFacts(
  schema: Annotations & { items?: unknown },
  isCustom: boolean,
): { ofValue: Structure; ofItems: Structure } {
  const strategies = schema["x-kubernetes-patch-strategy"]?.split(",") ?? [];
  const retainKeys = strategies.includes("retainKeys") || undefined;
  if (!schema.items) {
    // A field may take apart a type that is atomic elsewhere.
    const mapType = schema["x-kubernetes-map-type"];
    const atomic = mapType && mapType === "atomic";
    return { ofValue: { atomic, retainKeys, replaced: strategies.includes("replace") || undefined }, ofItems: {} };
  }
  const patchKey = strategies.includes("merge") ? (schema["x-kubernetes-patch-merge-key"] ?? "") : undefined;
  const keysByType = { map: schema["x-kubernetes-list-map-keys"], set: [], atomic: undefined };
  const listType = schema["x-kubernetes-list-type"];
  // With no list type, server-side apply goes by the patch strategy. A CRD has only list types, so merge() goes by them.
  const keys = listType ? keysByType[listType] : patchKey === undefined ? undefined : [patchKey].filter(Boolean);
  return { ofValue: { keys, mergeKey: isCustom && keys ? (keys[0] ?? "") : patchKey }, ofItems: { retainKeys } };
}

/** A key's default tells items apart. A bigint is left out, since compiled kinds are cached as JSON. */
function keyDefaults(keys: readonly string[] = [], itemFields: Schema["properties"]): Outline["defaults"] {
  const defaults = keys.map((key) => [key, ownValue(itemFields, key)?.default]);
  return unlessEmpty(Object.fromEntries(defaults.filter(([, value]) => typeof value !== "bigint")));
}

/** How a CRD's copy of a shipped type merges, from the `narrower` of its embedding. */
export function outlineOfCopy(narrower: Schema = {}): Outline | undefined {
  const { properties = {}, items, additionalProperties, "x-kubernetes-map-type": mapType } = narrower;
  const { keys } = mergeFacts({ ...narrower, items: {} }, true).ofValue;
  return unlessEmpty({
    fields: unlessEmpty(mapValues(properties, (field) => outlineOfCopy(field))) as Outline["fields"],
    items: items && unlessEmpty({ ...outlineOfCopy(items), defaults: keyDefaults(keys, items.properties) }),
    values: additionalProperties && outlineOfCopy(additionalProperties),
    atomic: mapType && mapType === "atomic",
    keys,
  });
}

/**
 * The parts of a kind's structure that change how it merges, by type, with the kind itself under "". A user's class
 * carries these, because `merge` from `kubekinds` cannot import the structures that were generated beside it.
 */
export function outlinesOf(kind: Schema, apiPackage: ApiPackage, library: Library): Record<string, Outline> {
  const isCustom = apiPackage.decoding === "crd";
  const outlines = new Map<string, Outline | undefined>();

  const ofReference = (ref: string, from: ApiPackage): string | undefined => {
    const { owner, name, type } = resolveRef(ref, from, library);
    if (owner.origins.length > 0) return type.properties && `${owner.name}#${name}`;
    const key = owner === apiPackage ? name : `${owner.name} ${name}`;
    // The empty outline stands in while a struct that holds itself is walked.
    if (!outlines.has(key)) outlines.set(key, type.properties && {}).set(key, ofSchema(type, owner));
    return outlines.get(key) && key;
  };

  const ofSchema = (schema: Schema, from: ApiPackage): Outline | undefined => {
    const { $ref, embedding, properties = {}, items, additionalProperties: values } = schema;
    const { atomic, keys, mergeKey, replaced } = mergeFacts(schema, isCustom).ofValue;
    // What a CRD leaves untyped is merged as free-form data.
    if (isCustom && !$ref && !schema.type && !schema.format && schema !== kind)
      return withoutUndefined({ preserves: true, atomic, fields: unlessEmpty(mapValues(properties, () => ({}))) });
    const hasFields = Object.keys(properties).length > 0;
    // To server-side apply, an object that lists no fields is free-form too.
    const isOpen = schema["x-kubernetes-preserve-unknown-fields"] || !hasFields;
    const preserves = (isCustom && schema.type === "object" && !values && isOpen) || undefined;
    const itemFields = (items?.$ref ? resolveRef(items.$ref, from, library).type : items)?.properties;
    const ofValues = isCustom && values?.format === "int-or-string" ? { preserves: true } : {};
    const fields = mapValues(properties, (field) => ofSchema(field, from) ?? (preserves && {}));
    return unlessEmpty({
      ref: $ref && ofReference($ref, from),
      copy: embedding && (outlineOfCopy(embedding.narrower) ?? {}),
      fields: unlessEmpty(fields) as Outline["fields"],
      items: items && unlessEmpty({ ...ofSchema(items, from), defaults: keyDefaults(keys, itemFields) }),
      values: values && !hasFields ? (ofSchema(values, from) ?? ofValues) : undefined,
      preserves,
      atomic,
      keys,
      mergeKey,
      replaced,
    });
  };

  outlines.set("", ofSchema(kind, apiPackage));
  return withoutUndefined(Object.fromEntries(outlines)) as Record<string, Outline>;
}
