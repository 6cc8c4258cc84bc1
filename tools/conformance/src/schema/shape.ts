// The explorer's view of a schema. It is read from the server's own OpenAPI, so a fault in our generator cannot hide
// a field from it.
import type { Json } from "../json.js";

/** A CRD read from YAML keeps a huge integer as a bigint. */
type Bound = number | bigint;

export interface OpenApiSchema {
  $ref?: string;
  allOf?: OpenApiSchema[];
  type?: string;
  format?: string;
  description?: string;
  properties?: Record<string, OpenApiSchema>;
  additionalProperties?: OpenApiSchema | boolean;
  items?: OpenApiSchema;
  required?: string[];
  enum?: Json[];
  default?: Json;
  minimum?: Bound;
  maximum?: Bound;
  minLength?: Bound;
  maxLength?: Bound;
  minItems?: Bound;
  maxItems?: Bound;
  maxProperties?: Bound;
  "x-kubernetes-int-or-string"?: boolean;
  "x-kubernetes-patch-strategy"?: string;
  "x-kubernetes-patch-merge-key"?: string;
  "x-kubernetes-group-version-kind"?: { group: string; version: string; kind: string }[];
}

const PLAIN_TYPES = ["string", "integer", "number", "boolean", "array"] as const;
export type ShapeType = (typeof PLAIN_TYPES)[number] | "object" | "map" | "quantity" | "int-or-string" | "any";

export interface Shape {
  /** A named type's name, or else the path from the nearest named type. */
  name: string;
  type: ShapeType;
  schema: OpenApiSchema;
  properties: Map<string, Shape>;
  /** An array's items, or a map's values. */
  element?: Shape;
}

function typeOf(name: string, schema: OpenApiSchema): ShapeType {
  if (name.endsWith("resource.Quantity")) return "quantity";
  if (schema.format === "int-or-string" || schema["x-kubernetes-int-or-string"]) return "int-or-string";
  if (schema.properties) return "object";
  if (typeof schema.additionalProperties === "object") return "map";
  return PLAIN_TYPES.find((type) => type === schema.type) ?? "any";
}

export class ShapeReader {
  readonly definitions: Record<string, OpenApiSchema> = {};
  readonly #named = new Map<string, Shape>();

  named(reference: string): Shape {
    // OpenAPI gives no type to JSONSchemaPropsOrArray and its like, though a schema is what they usually hold.
    const name = reference.replace("#/components/schemas/", "").replace(/(?<=\.JSONSchemaProps)Or\w+$/, "");
    return this.#named.get(name) ?? this.read(name, this.definitions[name] ?? {});
  }

  read(name: string, schema: OpenApiSchema): Shape {
    const reference = schema.$ref ?? schema.allOf?.[0]?.$ref;
    if (reference) return this.named(reference);
    const shape: Shape = { name, type: typeOf(name, schema), schema, properties: new Map() };
    this.#named.set(name, shape);
    for (const [key, property] of Object.entries(schema.properties ?? {}))
      shape.properties.set(key, this.read(`${name}.${key}`, property));
    const element = schema.items ?? schema.additionalProperties;
    if (typeof element === "object") shape.element = this.read(`${name}[]`, element);
    return shape;
  }
}
