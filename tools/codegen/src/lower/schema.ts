// The lowered schema: JSON Schema with a few keywords of ours. The model describes an API as its authors wrote it down.
// This describes what the API server does with a value, so no emitter asks whether it is a Go type or a CRD.
import type { KindFacts, Outline } from "@kubekinds/runtime/internal";
import type { Library } from "../model/library.js";
import type { ApiPackage, Constraint, Junctors, KindInfo, Schema, Span } from "../model/schema.js";

/** The package being lowered. */
export interface Context {
  owner: ApiPackage;
  library: Library;
  /**
   * The server prunes, defaults and validates its objects by their CRD. Otherwise it decodes them into Go structs, where
   * null and the zero value both mean unset, and validates them with code.
   */
  isCustom: boolean;
}

/** A string that the server parses while it decodes. */
export type TextFormat = "quantity" | "time" | "microTime" | "bytes";

/** A value with no schema for its parts. */
export type Leaf =
  | TextFormat
  | "string"
  | "boolean"
  | "number"
  | "int32"
  | "int64"
  | "int32OrString"
  | "int64OrString"
  /** A string, a number or a boolean. */
  | "scalar"
  /** Any JSON value but null. */
  | "any"
  /** As `any`, but every field of an object in it is unknown: a value under a CRD's `additionalProperties: true`. */
  | "fieldless";

/** How deeply a value is checked. `names`: unknown fields. `decode`: types too. `schema`: all but rules. */
export type Level = "names" | "decode" | "schema" | "full";

/** What the server does with a null. `unset` leaves it in place, and reads the field as absent. */
export type OnNull = "unset" | "prune" | "keep" | "default" | "zero" | "refuse";

export const SIZES = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"] as const;

/** JSON Schema's keywords for one value, as in draft 7. Each passes values of a type that it does not speak of. */
export interface ValueKeywords
  extends Pick<Schema, "enum" | "minimum" | "maximum" | "multipleOf" | "pattern" | (typeof SIZES)[number]> {
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  /** Only a string format that the server knows. */
  format?: string;
  /** The fields that a manifest must have. One with a default is not among them. */
  required?: string[];
  /** Fields of a shared type that a CRD's copy of it lacks. */
  absent?: string[];
}

/** What is passed on from the model as it is. */
export type Annotations = Pick<
  Schema,
  | "alias"
  | "description"
  | "deprecated"
  | "addedIn"
  | "nullable"
  | "default"
  | "serverDefault"
  | "enumSpans"
  | keyof Span
  | Extract<keyof Schema, `x-kubernetes-${string}`>
>;

/** How a place departs from the named type that stands there. */
export interface Relaxation {
  /** Only JSON types and field names are checked: no required fields, enums or bounds. */
  decodeOnly?: boolean;
  /** Paths at and below which unknown fields pass. `*` is any item or map value. */
  preserveUnknownAt?: string[][];
}

/**
 * A schema with `$ref` or `decodeAs` is structural: it says all that a value may hold. One with neither only adds to
 * another, as under `allOf`, and passes whatever it does not name.
 */
export interface LoweredSchema extends ValueKeywords, Annotations, Junctors<LoweredSchema> {
  /** Always with its package: `"core-v1#PodSpec"`. */
  $ref?: string;
  type?: Schema["type"];
  /** Finer than `type`. A `struct` is always a named type. */
  decodeAs?: Leaf | "struct" | "list" | "map" | "union";
  /** Keys come from users' CRDs: read them with `Object.entries` or `ownValue`. */
  properties?: Record<string, LoweredSchema>;
  /** Every struct and map has it. False refuses unknown fields. */
  additionalProperties?: LoweredSchema | false;
  items?: LoweredSchema;
  /** The forms that a value may take. */
  union?: LoweredSchema[];

  /** On every field, item and map value, as is `acceptsNull`. */
  onNull?: OnNull;
  /** Whether what becomes of a null here passes. */
  acceptsNull?: boolean;
  /** What `onNull: "zero"` turns a null into. */
  zeroValue?: unknown;
  /** On a required field: the server takes `""` or `[]` as missing. */
  nonEmpty?: boolean;
  /** An update may leave a value that breaks `enum` or `required` as it is. */
  ratcheting?: boolean;
  /** No two items have the same values in these fields or, if there are none, are equal. */
  uniqueBy?: string[];
  /** What the OpenAPI text says where the server enforces something else. The TypeScript types follow it, undefined included. */
  documented?: Pick<ValueKeywords, "required" | "enum">;

  /** On a field that is not checked in full. */
  level?: Level;
  /** On a kind's `apiVersion` and `kind`: the value that it has at the top of a manifest. */
  fixed?: string;
  /** From a package's `src/constraints`. Its `required`, `empty`, `enum` and `level` are already worked in. */
  constraint?: Constraint & { skipsEmpty?: boolean };
  /** The server does not know of `constraint` and `rule`, so what they find is the controller's concern. */
  ruleSource?: "controller";
  /** On the metadata of a whole resource: the names of its rules, and what they need to know of the kind. */
  objectMeta?: { nameRule: string; finalizerRule: string; namespaced: boolean; keepsGeneration: boolean };
  /** Where the server runs `x-kubernetes-validations`: the model's schema of `self`, from which CEL takes its types. */
  cel?: { self: Schema; isResourceRoot: boolean };
  /** An object inside a custom resource that the server checks as a resource of its own. */
  embeddedResource?: boolean;

  /** On a `$ref` from a custom resource to a type that is decoded in Go all the same, as its metadata is. */
  builtIn?: boolean;
  /** On a `$ref` that replaced a CRD's copy of a shared type. See `Embedding`. */
  embedding?: { release: string; level: "decode" | "full"; wider?: string[][]; merging?: Outline | undefined };
  /** Beside `embedding`: what the CRD demands beyond the shared type. */
  narrower?: LoweredSchema;
  /** On a `$ref`, once `atSchemaLevel` has worked `level` and `embedding` in. */
  relaxation?: Relaxation;
}

/** Its `since` and `until` are absent where they are those of the releases shipped. */
export interface LoweredType extends LoweredSchema {
  title: string;
  aliases?: string[];
  kind?: KindInfo & { facts: KindFacts };
  /** The runtime reads its values as parts of a custom resource. */
  custom?: boolean;
  /** On the kind of a custom resource: what the server does to the whole object. */
  customResource?: { statusSubresource: boolean; replicaFields: string[][]; selectorField?: string[] };
  /** The name of the type's own rule. */
  rule?: string;
  /** The name of the function that lists the parts of the type whose errors do not count. */
  exemptions?: string;
}
