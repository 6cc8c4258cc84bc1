// Modelling choices, not upstream bugs: these types have their own JSON encoding in Go, which OpenAPI cannot state.
import { ownValue } from "@kubekinds/runtime/internal";
import type { Schema } from "../model/schema.js";
import { mapValues, withoutUndefined } from "../model/visit.js";
import type { Definitions } from "./openapi.js";

const MACHINERY = "io.k8s.apimachinery.pkg";
const EXTENSIONS = "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1";
const ANY_JSON: Schema = { "x-kubernetes-preserve-unknown-fields": true };
const SCHEMA: Schema = { $ref: `${EXTENSIONS}.JSONSchemaProps` };

const ENCODINGS: Record<string, Schema> = {
  [`${MACHINERY}.api.resource.Quantity`]: { format: "quantity" },
  [`${MACHINERY}.apis.meta.v1.Time`]: { type: "string", format: "time" },
  [`${MACHINERY}.apis.meta.v1.MicroTime`]: { type: "string", format: "micro-time" },
  [`${MACHINERY}.apis.meta.v1.FieldsV1`]: ANY_JSON,
  [`${MACHINERY}.apis.meta.v1.Patch`]: ANY_JSON,
  [`${MACHINERY}.runtime.RawExtension`]: ANY_JSON,
  [`${EXTENSIONS}.JSON`]: ANY_JSON,
  [`${EXTENSIONS}.JSONSchemaPropsOrArray`]: { anyOf: [SCHEMA, { type: "array", items: SCHEMA }] },
  [`${EXTENSIONS}.JSONSchemaPropsOrBool`]: { anyOf: [SCHEMA, { type: "boolean" }] },
  [`${EXTENSIONS}.JSONSchemaPropsOrStringArray`]: { anyOf: [SCHEMA, { type: "array", items: { type: "string" } }] },
};

export function withKubernetesEncodings(definitions: Definitions): Definitions {
  return mapValues(definitions, (type, id) => {
    const encoding = ownValue(ENCODINGS, id);
    if (encoding) return withoutUndefined({ ...encoding, description: type.description });
    // Every other object of Kubernetes' own that lists no fields is an empty struct.
    const isEmptyStruct =
      id.startsWith("io.k8s.") && type.type === "object" && !type.properties && !type.additionalProperties;
    return isEmptyStruct ? { ...type, properties: {} } : type;
  });
}
