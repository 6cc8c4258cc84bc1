// The one model that every loader produces, and `lower` reads. It is OpenAPI's shape with the dialects' differences
// removed, so a package's schema.json is this model as JSON.
import type { ValidationRule } from "@kubekinds/cel/internal";

/** The Kubernetes releases that have something. An absent end is that of whatever holds it. */
export interface Span {
  since?: string;
  /** The last release that has it. */
  until?: string;
}

/** What the API server does with a field, where its OpenAPI text says nothing or something else. */
export interface Constraint {
  /** Overrides the `required` list of the type. Validators follow it; the TypeScript types follow the list. */
  required?: boolean;
  /** Whether `""`, `[]` or `{}` passes. Default: it does for an optional field, and not for a required one. */
  empty?: boolean;
  /** The values that the server allows, or `false` if it does not enforce the documented ones. */
  enum?: string[] | false;
  min?: number;
  max?: number;
  /** Of a string in bytes, or of a list or map in entries. */
  maxSize?: number;
  /** No two items of a list are equal, or have the same value in this field. */
  unique?: true | string;
  /** Names of exported rules: for the value, for each item or map value, and for each map key. */
  rule?: string;
  each?: string;
  keys?: string;
  /** Lowers how deeply the value is checked. The server only decodes a `decode` value. */
  level?: "decode" | "schema" | "full";
  /** Messages must not show the value. */
  secret?: boolean;
  /** The server drops unknown fields inside this one even when it is strict, so they are only warnings. */
  lenient?: boolean;
  /** The feature gate, as the runtime exports it, without which the server drops the field and only decodes it. */
  gate?: string;
  /** The warning for a field that is set. */
  deprecated?: string;
}

/** How a CRD's inlined copy of a shared type differs from the type that now stands in its place. */
export interface Embedding {
  /** The newest Kubernetes release whose fields the shared type had when the two were compared. */
  release: string;
  /** What the CRD demands beyond the shared type's field names and JSON types. Its objects list only such fields. */
  narrower?: Schema;
  /** Paths where the CRD takes any value. `*` is any item, field or map value. */
  wider?: string[][];
}

/** The logical junctors, which hold schemas that speak of the same value. */
export interface Junctors<Part> {
  allOf?: Part[];
  anyOf?: Part[];
  oneOf?: Part[];
  not?: Part;
}

export interface Schema extends Span, Junctors<Schema> {
  /** `"#Name"` in the same package, or `"core-v1#PodSpec"`. */
  $ref?: string;
  /** On a `$ref`: the one of its target's `aliases` that fits this place. */
  alias?: string;
  /** Absent on a `$ref`, on int-or-string, and where any value is allowed. */
  type?: "object" | "array" | "string" | "integer" | "number" | "boolean";
  /** OpenAPI's formats. Without a `type`: `int-or-string` and `quantity`. On built-in strings: `time`, `micro-time`. */
  format?: string;
  /** Never in a committed snapshot. */
  description?: string;
  deprecated?: boolean;
  /** The version of a third party's project that added it, such as `"Argo Rollouts 1.10"`. It is only documentation. */
  addedIn?: string;
  nullable?: boolean;
  /** Only a CRD's defaults are kept, because only they are applied before checking. */
  default?: unknown;
  /** Joined in at build time from a package's `src/defaults`. It is only shown, and no validator applies it. */
  serverDefault?: unknown;
  enum?: unknown[];
  /** For the values of `enum` that only some releases have. */
  enumSpans?: Record<string, Span>;

  /** Keys come from users' CRDs: read them with `Object.entries` or `ownValue`. */
  properties?: Record<string, Schema>;
  required?: string[];
  /** The values of a map. */
  additionalProperties?: Schema;
  /** A CRD's `additionalProperties: true`: any key is kept, but no field of an object below it is. */
  prunesValues?: boolean;
  /** Only in `Embedding.narrower`: fields of the shared type that the CRD does not have. */
  absent?: string[];
  items?: Schema;

  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: boolean;
  exclusiveMaximum?: boolean;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  minItems?: number;
  maxItems?: number;
  minProperties?: number;
  maxProperties?: number;

  "x-kubernetes-preserve-unknown-fields"?: boolean;
  "x-kubernetes-embedded-resource"?: boolean;
  "x-kubernetes-list-type"?: "atomic" | "set" | "map";
  "x-kubernetes-list-map-keys"?: string[];
  "x-kubernetes-map-type"?: "atomic" | "granular";
  "x-kubernetes-patch-strategy"?: string;
  "x-kubernetes-patch-merge-key"?: string;
  "x-kubernetes-unions"?: unknown[];
  "x-kubernetes-validations"?: ValidationRule[];

  /** On a `$ref` that replaced a CRD's inlined copy. */
  embedding?: Embedding;
  /** Joined in at build time from a package's `src/constraints`. */
  constraint?: Constraint;
}

export interface KindInfo {
  apiVersion: string;
  kind: string;
  /** Absent where the API has no such collection: lists, options and subresources' bodies. */
  plural?: string;
  namespaced?: boolean;
  /** The kind has a status subresource, so a create ignores `status`. */
  statusSubresource?: boolean;
  /** The paths of the fields that a custom resource's scale subresource reads. */
  scale?: { replicas?: string[]; statusReplicas?: string[]; selector?: string[] };
  /** Of a custom resource: the dotted paths that a field selector can name. */
  selectableFields?: string[];
  /** Of a CRD with several versions: the one that its objects are stored in, and whether a webhook converts them. */
  storageVersion?: string;
  convertsByWebhook?: boolean;
  /** On a List: the kind of its items. */
  listOf?: string;
  /** The server warns of the kind from this release on, or always if there is none. */
  deprecation?: { since?: string; replacement?: string; message?: string };
}

export interface NamedType extends Schema {
  kind?: KindInfo;
  /** Further names, where equal structures from several places were merged into this type. */
  aliases?: string[];
  /** Joined in at build time: the name of the type's own rule. */
  rule?: string;
  /** Joined in at build time: the name of the function that lists the parts of the type that go unchecked. */
  exemptions?: string;
  /** Joined in at build time: the rule for a kind's name, or `false` if the server does not check its metadata. */
  nameRule?: string | false;
}

/** An upstream file that a snapshot was distilled from. */
export interface Origin {
  origin: string;
  sha256: string;
}

export interface ApiPackage {
  /** What follows `@kubekinds/` in an import: `"core-v1"`, or `"flux/source.toolkit.fluxcd.io/v1"`. */
  name: string;
  /**
   * How the server reads objects. `"go"` decodes them into structs, where null is the zero value and an empty string
   * means unset. `"crd"` prunes, defaults and checks them against the schema.
   */
  decoding: "go" | "crd";
  /**
   * What the controller makes of a pod, or a part of one, inside a custom resource. It creates a `"complete"` one as it
   * stands, so Kubernetes' rules apply. It merges a `"patch"` into a pod of its own, so only names and types can be
   * checked. Default: `"patch"`, which raises no false alarm for a project that we know nothing about.
   */
  embeddedPods?: "complete" | "patch";
  /** Built-in groups only: the Kubernetes releases that serve the group-version, oldest first. */
  releases?: string[];
  origins: Origin[];
  types: Record<string, NamedType>;
  /** Shipped Go types only: the versions of the source that was read, and a line for each struct (go-fields.ts). */
  go?: { sources: string[]; types: Record<string, string> } | undefined;
}
