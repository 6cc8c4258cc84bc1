// A CRD's schema as its rules see it, after SchemaDeclType in k8s.io/apiserver/pkg/cel/common.
import { isObject, ownValue } from "@kubekinds/runtime/internal";
import type { Environment } from "../check/checked-tree.js";
import { type CelType, named, type Scope } from "../check/types.js";
import { isReservedWord } from "../syntax/tokens.js";
import { unescapeField } from "./fields.js";

/** The keywords that bear on rules. */
export interface CelSchema {
  type?: string | null;
  format?: string | null;
  nullable?: boolean | null;
  properties?: Record<string, CelSchema> | null;
  items?: unknown;
  additionalProperties?: unknown;
  required?: string[] | null;
  default?: unknown;
  enum?: unknown[] | null;
  maxLength?: number | null;
  maxItems?: number | null;
  maxProperties?: number | null;
  "x-kubernetes-int-or-string"?: boolean | null;
  "x-kubernetes-embedded-resource"?: boolean | null;
  "x-kubernetes-list-type"?: string | null;
  "x-kubernetes-list-map-keys"?: string[] | null;
}

type Options = Pick<Environment, "release" | "isLenient">;

const PLAIN_RESERVED_WORDS_SINCE = 32;
const SCALARS: Record<string, string> = { boolean: "bool", integer: "int", number: "double", string: "string" };
const FORMATS: Record<string, string> = {
  byte: "bytes",
  date: "timestamp",
  "date-time": "timestamp",
  duration: "duration",
};

/** Every resource shows rules its apiVersion, its kind and its two names, and more only if its schema has all four. */
function withTypeAndObjectMeta(schema: CelSchema, { isLenient }: Options): CelSchema {
  const { apiVersion, kind, metadata } = schema.properties ?? {};
  const declared = metadata?.properties;
  if (apiVersion && kind && declared?.name && declared.generateName) return schema;
  const text = { type: "string" };
  const names = { type: "object", properties: { ...(isLenient && declared), name: text, generateName: text } };
  return { ...schema, properties: { ...schema.properties, apiVersion: text, kind: text, metadata: names } };
}

/** Each field has one type, however often it is looked up, so that what rules do with it can be noted against that. */
function fieldsOf({ properties }: CelSchema, options: Options): Scope {
  const types = new Map<string, CelType | undefined>();
  return (spelling) => {
    if (options.release < PLAIN_RESERVED_WORDS_SINCE && isReservedWord(spelling)) return undefined;
    const name = unescapeField(spelling);
    const property = ownValue(properties ?? undefined, name);
    // A null field counts as unset, so it never reaches an operation.
    if (property && !types.has(name)) types.set(name, typeOfSchema({ ...property, nullable: false }, options));
    return types.get(name);
  };
}

/** Undefined for a schema that rules cannot see, because it has no type. If `isLenient`, such a schema is dyn. */
export function typeOfSchema(source: CelSchema, options: Options, isResourceRoot = false): CelType | undefined {
  const isResource = isResourceRoot || source["x-kubernetes-embedded-resource"];
  const schema = isResource ? withTypeAndObjectMeta(source, options) : source;
  const format = schema.type === "string" ? ownValue(FORMATS, schema.format ?? "") : undefined;
  const typed = (name: string, ...params: CelType[]): CelType => ({
    name,
    params,
    schema,
    isUnsure: !!(schema.nullable || format),
  });
  if (schema["x-kubernetes-int-or-string"]) return typed("dyn");
  if (schema.type === "array") {
    const item = typeOfSchema(isObject(schema.items) ? schema.items : {}, options);
    return item && typed("list", item);
  }
  if (schema.type === "object") {
    if (!isObject(schema.additionalProperties)) return { ...typed("object"), field: fieldsOf(schema, options) };
    const value = typeOfSchema(schema.additionalProperties, options);
    return value && typed("map", named("string"), value);
  }
  const scalar = format ?? ownValue(SCALARS, schema.type ?? "") ?? (options.isLenient && "dyn");
  return scalar ? typed(scalar) : undefined;
}

/** The variables of a rule on a value of this type. */
export function ruleScope(self: CelType, optionalOldSelf: boolean | null | undefined): Scope {
  const oldSelf = optionalOldSelf ? named("optional", self) : self;
  return (name) => (name === "self" ? self : name === "oldSelf" ? oldSelf : undefined);
}
