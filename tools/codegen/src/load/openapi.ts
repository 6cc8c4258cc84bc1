// Reads OpenAPI 3 and Swagger 2 into types keyed by their upstream names. Kinds get their plural and scope from the
// document's paths.
import { type Fields, isObject, ownValue } from "@kubekinds/runtime/internal";
import type { KindInfo, NamedType, Schema } from "../model/schema.js";
import { mapSchemas, mapValues, sortedByKey, withoutUndefined } from "../model/visit.js";
import { expectObject, readSchema } from "./read-schema.js";

/** Here a `$ref` is an upstream name, such as `io.k8s.api.core.v1.PodSpec`. */
export type Definitions = Record<string, NamedType>;

const GVK = "x-kubernetes-group-version-kind";
const RESOURCE_PATH =
  /^\/(?:api|apis\/[^/]+)\/[^/]+(\/namespaces\/\{namespace\})?\/([a-z0-9-]+)(?:\/\{name\}(?:\/(\w+))?)?$/;

export function isOpenApi(document: unknown): document is Fields {
  return isObject(document) && (document.swagger !== undefined || document.openapi !== undefined);
}

function typeMetaOf(gvk: unknown): KindInfo | undefined {
  if (!isObject(gvk) || typeof gvk.version !== "string" || typeof gvk.kind !== "string") return undefined;
  return { apiVersion: gvk.group ? `${gvk.group}/${gvk.version}` : gvk.version, kind: gvk.kind };
}

function readResources(paths: unknown): Map<string, Partial<KindInfo>> {
  const resources = new Map<string, Partial<KindInfo>>();
  for (const [path, operations] of Object.entries(isObject(paths) ? paths : {})) {
    const [, namespace, plural, subresource] = RESOURCE_PATH.exec(path) ?? [];
    for (const operation of plural && isObject(operations) ? Object.values(operations) : []) {
      const typeMeta = isObject(operation) ? typeMetaOf(operation[GVK]) : undefined;
      if (!typeMeta) continue;
      const key = `${typeMeta.apiVersion} ${typeMeta.kind}`;
      const known = resources.get(key);
      resources.set(key, {
        plural: subresource ? known?.plural : plural,
        namespaced: !!namespace || !!known?.namespaced,
        statusSubresource: subresource === "status" || known?.statusSubresource,
      });
    }
  }
  return resources;
}

/** OpenAPI 3.0 wraps a reference in allOf to put words beside it, and other authors use allOf for inheritance. */
function flattenAllOf(schema: Schema, definitions: Definitions, inheriting: readonly string[] = []): Schema {
  const { allOf, ...own } = schema;
  if (!allOf?.some((part) => part.$ref)) return schema;
  if (allOf.length === 1 && !own.properties) return { ...allOf[0], ...own };
  const parts = allOf.map((part) => {
    const base = part.$ref && !inheriting.includes(part.$ref) ? ownValue(definitions, part.$ref) : undefined;
    return base ? flattenAllOf(base, definitions, [...inheriting, part.$ref as string]) : part;
  });
  const all = [...parts, own];
  return {
    ...own,
    type: "object",
    properties: sortedByKey(Object.fromEntries(all.flatMap((part) => Object.entries(part.properties ?? {})))),
    required: [...new Set(all.flatMap((part) => part.required ?? []))],
  };
}

export function loadOpenApi(document: Fields): Definitions {
  const path = document.swagger === undefined ? ["components", "schemas"] : ["definitions"];
  const holder =
    document.swagger === undefined ? expectObject(document.components, ["components"]).schemas : document.definitions;
  const raw = expectObject(holder, path);
  const schemas = mapValues(raw, (definition, id) => readSchema(definition, [...path, id]));
  const resources = readResources(document.paths);
  return mapValues(schemas, (schema, id): NamedType => {
    const type = mapSchemas(schema, (part) => flattenAllOf(part, schemas));
    const gvks = (raw[id] as Fields)[GVK];
    // DeleteOptions and WatchEvent are registered in every group, and belong to none.
    const typeMeta = Array.isArray(gvks) && gvks.length <= 2 ? typeMetaOf(gvks[0]) : undefined;
    if (!typeMeta || !type.properties) return type;
    const isList = typeMeta.kind.endsWith("List") && type.properties.items?.items?.$ref;
    const listOf = isList ? typeMeta.kind.slice(0, -"List".length) : undefined;
    return {
      kind: withoutUndefined({ ...typeMeta, ...resources.get(`${typeMeta.apiVersion} ${typeMeta.kind}`), listOf }),
      ...type,
    };
  });
}

/** A server describes each group-version in a file of its own, and only there does a kind have its paths. */
export function mergeDefinitions(files: readonly Definitions[]): Definitions {
  const merged = new Map<string, NamedType>();
  for (const [id, type] of files.flatMap((definitions) => Object.entries(definitions))) {
    const known = merged.get(id);
    merged.set(id, known?.kind ? { ...known, kind: { ...type.kind, ...known.kind } } : type);
  }
  return Object.fromEntries(merged);
}
