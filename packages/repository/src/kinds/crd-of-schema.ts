// Recovers a CRD from the JSON Schema that kubeconform's openapi2jsonschema.py or flux-schema's `extract crd` made of it.
import { type Fields, isObject } from "@kubekinds/runtime/internal";

/** The deepest published CRDs have about 25 levels. */
const MAX_DEPTH = 100;

/** Keywords of JSON Schema that the API server refuses in a CRD, or does not know. */
const FOREIGN_KEYWORD =
  /^(\$ref|\$defs|definitions|patternProperties|propertyNames|additionalItems|prefixItems|contains|const|if|dependen.*|unevaluated.*)$/;

/** What a walk over a schema noticed. */
interface Signs {
  /** A keyword or a form that no CRD has. */
  foreign: boolean;
  /** An `x-kubernetes-*` keyword. */
  kubernetes: boolean;
  /** An object that lists its fields and allows others, which the converters never leave. */
  open: boolean;
}

function isRewrittenIntOrString({ type, oneOf }: Fields): boolean {
  return type === undefined && JSON.stringify(oneOf) === '[{"type":"string"},{"type":"integer"}]';
}

/** The Python script closes any map that has the key `properties`, be it a schema, a list of fields or a default. */
function withoutClosing(map: Fields): Fields {
  const { additionalProperties, ...rest } = map;
  return "properties" in map && additionalProperties === false ? rest : map;
}

function mapValues(map: Fields, convert: (value: unknown) => unknown): Fields {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, convert(value)]));
}

function restoreDefault(value: unknown, depth: number): unknown {
  if (!isObject(value) || depth > MAX_DEPTH) return value;
  return mapValues(withoutClosing(value), (field) => restoreDefault(field, depth + 1));
}

function restore(node: unknown, signs: Signs, depth: number): unknown {
  if (!isObject(node) || depth > MAX_DEPTH) {
    signs.foreign = true;
    return node;
  }
  const keywords = Object.keys(node);
  signs.foreign ||= keywords.some((keyword) => FOREIGN_KEYWORD.test(keyword)) || Array.isArray(node.type);
  signs.foreign ||= node.uniqueItems === true;
  signs.kubernetes ||= keywords.some((keyword) => keyword.startsWith("x-kubernetes-"));
  signs.open ||= depth > 0 && !!node.type && !!node.properties && node.additionalProperties === undefined;

  const part = (value: unknown): unknown => restore(value, signs, depth + 1);
  const schema = { ...withoutClosing(node) };
  if (isRewrittenIntOrString(schema)) return { ...schema, oneOf: undefined, "x-kubernetes-int-or-string": true };
  if (isObject(schema.properties)) schema.properties = mapValues(withoutClosing(schema.properties), part);
  if (isObject(schema.additionalProperties)) schema.additionalProperties = part(schema.additionalProperties);
  for (const keyword of ["items", "not"]) if (schema[keyword] != null) schema[keyword] = part(schema[keyword]);
  for (const keyword of ["allOf", "anyOf", "oneOf"]) {
    const alternatives = schema[keyword];
    if (Array.isArray(alternatives)) schema[keyword] = alternatives.map(part);
  }
  if (schema.default !== undefined) schema.default = restoreDefault(schema.default, depth);
  return schema;
}

/** Undefined if the schema is not a CRD's. A schema says nothing of scope and subresources, so they are the usual ones. */
export function crdOfSchema(schema: unknown, apiVersion: string, kind: string): Fields | undefined {
  const signs: Signs = { foreign: false, kubernetes: false, open: false };
  const root = restore(schema, signs, 0);
  if (signs.foreign || !isObject(root)) return undefined;
  // A schema that was written as JSON Schema allows what it does not list, where a CRD refuses it.
  const looksConverted = !root.$schema && !signs.open && isObject(root.properties);
  if (!signs.kubernetes && !looksConverted) return undefined;
  const [group, name] = apiVersion.split("/");
  const isRequired = Array.isArray(root.required) && root.required.includes("status");
  const hasStatus = isObject(root.properties) && "status" in root.properties && !isRequired;
  const version = {
    name,
    served: true,
    schema: { openAPIV3Schema: root },
    subresources: hasStatus ? { status: {} } : {},
  };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    spec: { group, scope: "Namespaced", names: { kind, plural: `${kind.toLowerCase()}s` }, versions: [version] },
  };
}
