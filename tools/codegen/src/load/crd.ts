// Turns CustomResourceDefinitions into packages, one per group-version, whose kinds are still wholly inline.
import { type Fields, isDns1035Label, isDnsSubdomain, isObject, type PathSegment } from "@kubekinds/runtime/internal";
import { InputError, naming } from "../input-error.js";
import { LIST_META } from "../model/library.js";
import type { ApiPackage, KindInfo, NamedType, Schema } from "../model/schema.js";
import { mapParts, sortedByKey, withoutUndefined } from "../model/visit.js";
import { expectList, expectObject, malformed, readSchema } from "./read-schema.js";
import { structural, TYPE_META } from "./structural.js";

/** The server's own limits on names. They also make the names safe in code and as file names. */
const NAME_FORMATS = {
  group: [isDnsSubdomain, "a name of lower-case letters, digits, dots and hyphens"],
  label: [isDns1035Label, "a name of lower-case letters, digits and hyphens"],
  kind: [(text: string) => isDns1035Label(text.replace(/[A-Z]/g, "a")), "a name of letters, digits and hyphens"],
} as const;

function isCrd(document: unknown): document is Fields {
  return isObject(document) && document.kind === "CustomResourceDefinition";
}

function expectName(value: unknown, path: PathSegment[], format: keyof typeof NAME_FORMATS): string {
  const [isValid, expected] = NAME_FORMATS[format];
  if (typeof value === "string" && isValid(value)) return value;
  throw malformed(path, value, expected);
}

/** `.spec.replicas` */
function scalePath(path: unknown): string[] | undefined {
  return typeof path === "string" && path ? path.split(".").slice(1) : undefined;
}

function scaleOf(subresources: unknown): KindInfo["scale"] {
  if (!isObject(subresources) || !isObject(subresources.scale)) return undefined;
  const { specReplicasPath, statusReplicasPath, labelSelectorPath } = subresources.scale;
  return withoutUndefined({
    replicas: scalePath(specReplicasPath),
    statusReplicas: scalePath(statusReplicasPath),
    selector: scalePath(labelSelectorPath),
  });
}

function listType({ apiVersion, kind }: KindInfo, listKind: string): NamedType {
  return {
    type: "object",
    kind: { apiVersion, kind: listKind, listOf: kind },
    required: ["items"],
    properties: sortedByKey({
      ...TYPE_META,
      items: { type: "array", items: { $ref: `#${kind}` } },
      metadata: { $ref: LIST_META },
    }),
  };
}

/** Each served version's kind and List, keyed by kind. */
function readCrd(crd: Fields): NamedType[] {
  if (crd.apiVersion !== "apiextensions.k8s.io/v1") {
    throw malformed(
      ["apiVersion"],
      crd.apiVersion,
      "apiextensions.k8s.io/v1, the only one served since Kubernetes 1.22",
    );
  }
  const spec = expectObject(crd.spec ?? {}, ["spec"]);
  if (spec.names == null && spec.versions == null) {
    throw new InputError(
      "spec.names and spec.versions are missing; if this is a kustomize patch, leave it out, or pipe in the output of kustomize build",
    );
  }
  const names = expectObject(spec.names, ["spec", "names"]);
  const group = expectName(spec.group, ["spec", "group"], "group");
  const kind = expectName(names.kind, ["spec", "names", "kind"], "kind");
  const plural = expectName(names.plural, ["spec", "names", "plural"], "label");
  const listKind = names.listKind ? expectName(names.listKind, ["spec", "names", "listKind"], "kind") : `${kind}List`;
  if (listKind === kind) throw malformed(["spec", "names", "listKind"], listKind, "different from the kind");
  if (spec.scope !== "Namespaced" && spec.scope !== "Cluster") {
    throw malformed(["spec", "scope"], spec.scope, "Namespaced or Cluster");
  }
  const versions = expectList(spec.versions, ["spec", "versions"]);
  const storage = versions.length > 1 ? versions.filter(isObject).find((version) => version.storage)?.name : undefined;
  return versions.flatMap((entry, index) => {
    const path = ["spec", "versions", index];
    const version = expectObject(entry, path);
    if (typeof version.served !== "boolean") throw malformed([...path, "served"], version.served, "true or false");
    if (!version.served) return [];
    const { openAPIV3Schema } = expectObject(version.schema, [...path, "schema"]);
    const message = typeof version.deprecationWarning === "string" ? { message: version.deprecationWarning } : {};
    const info: KindInfo = withoutUndefined({
      apiVersion: `${group}/${expectName(version.name, [...path, "name"], "label")}`,
      kind,
      plural,
      namespaced: spec.scope === "Namespaced",
      statusSubresource: (isObject(version.subresources) && version.subresources.status != null) || undefined,
      scale: scaleOf(version.subresources),
      selectableFields: selectableFieldsOf(version),
      storageVersion: typeof storage === "string" ? storage : undefined,
      convertsByWebhook: (isObject(spec.conversion) && spec.conversion.strategy === "Webhook") || undefined,
      deprecation: version.deprecated === true ? message : undefined,
    });
    const schemaPath = [...path, "schema", "openAPIV3Schema"];
    const schema = readSchema(openAPIV3Schema, schemaPath, true);
    assertUsable(schema, schemaPath);
    return [{ kind: info, ...structural(schema, true) }, listType(info, listKind)];
  });
}

function selectableFieldsOf({ selectableFields }: Record<string, unknown>): string[] | undefined {
  if (!Array.isArray(selectableFields)) return undefined;
  return selectableFields.flatMap((field) => (typeof field?.jsonPath === "string" ? field.jsonPath.slice(1) : []));
}

/** Refuses a schema that no later stage could handle. It is not structural, so the server refuses it too. */
function assertUsable(schema: Schema, path: PathSegment[]): void {
  if (schema.$ref !== undefined)
    throw malformed([...path, "$ref"], schema.$ref, "left out: a CRD cannot have references");
  if (!schema.type && !schema.format && !schema["x-kubernetes-preserve-unknown-fields"]) {
    throw malformed([...path, "type"], undefined, "given, unless x-kubernetes-preserve-unknown-fields is true");
  }
  if (schema.type === "array" && !schema.items) throw malformed([...path, "items"], undefined, "given for an array");
  mapParts(schema, (part, field) => {
    const keywords =
      field === undefined ? [part === schema.items ? "items" : "additionalProperties"] : ["properties", field];
    assertUsable(part, [...path, ...keywords]);
    return part;
  });
}

export interface Source {
  /** Names the document in errors: a file's path, say. */
  origin: string;
  document: unknown;
}

/** Documents that are not CRDs are passed over. As in a cluster, a later CRD replaces an earlier one of its kind. */
export function loadCrds(sources: readonly Source[]): ApiPackage[] {
  const kindsByApiVersion = new Map<string, Map<string, NamedType>>();
  for (const { origin, document } of sources) {
    if (!isCrd(document)) continue;
    const crdName = isObject(document.metadata) ? document.metadata.name : undefined;
    const label = typeof crdName === "string" ? `${origin && `${origin}, `}CRD ${JSON.stringify(crdName)}` : origin;
    for (const type of naming(label, () => readCrd(document))) {
      const { apiVersion, kind } = type.kind as KindInfo;
      kindsByApiVersion.set(apiVersion, (kindsByApiVersion.get(apiVersion) ?? new Map()).set(kind, type));
    }
  }
  return [...kindsByApiVersion]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, kinds]) => ({ name, decoding: "crd", origins: [], types: sortedByKey(Object.fromEntries(kinds)) }));
}
