// A structure says how the server holds a type: its fields, which values count as unset, and how its lists merge.
// Defaulting, both kinds of apply and merge() all walk the same generated structures.
import type { FeatureGate, Fields } from "@kubekinds/runtime/internal";
import type { CheckOptions } from "../issue.js";

/** A value in its stored form. Any field may be absent, nothing is null, and an enum may hold any string. */
export type Stored<T> = T extends string
  ? string
  : T extends readonly (infer Item)[]
    ? Stored<Item>[]
    : T extends object
      ? string extends keyof T
        ? { [K in keyof T]: Stored<T[K]> }
        : { [K in keyof T]?: Stored<Exclude<T[K], null | undefined>> }
      : T;

export interface Context {
  /** The minor version: 34 for Kubernetes 1.34. */
  release: number;
  options: CheckOptions;
  enabled(gate: FeatureGate): boolean;
  /** Each quantity gets one spelling for its value, so that equal objects are equal data. */
  forComparison?: boolean;
  /** In an update, the object as it reaches the server. It has the empty lists and maps that a stored form lacks. */
  request?: unknown;
  /**
   * The result is not a stored form but exactly Go's JSON, nulls included. A list or map that was `"sent"` empty is
   * still empty. Once it is `"stored"` as protobuf, it is the same as none.
   */
  json?: "sent" | "stored" | undefined;
  /** The value has only just been decoded, and still has what the kind's strategy will drop, such as gated fields. */
  beforeStrategy?: boolean;
  /** The value only goes through its Go struct, as it does when field management converts it. */
  skipsDefaults?: boolean;
  /** Only a cluster has a clock, for the defaults that are the time of the write. */
  now?: () => string;
}

export interface Structure {
  /** The fields of a struct. They are made on first use, because types refer to each other. */
  fields?: () => Record<string, Structure>;
  /** The items of a list. */
  items?: Structure;
  /** The values of a map. */
  values?: Structure;
  /** Of a scalar that is no pointer in Go: the value that the server cannot tell from an absent field. */
  zero?: string | number | boolean;
  /** Of a list or map: the server tells an empty one from an absent one. */
  keepsEmpty?: boolean;
  /** Rewrites a scalar as the server writes it back. */
  decode?: (value: never, context: Context) => unknown;

  /** The fields that the server writes even when they are unset: required ones, and structs that are no pointers. */
  always?: readonly string[];
  /** What Go's JSON has for an unset field, where a stored form lacks the field or has it empty. */
  unset?: Fields;
  defaults?: Fields;
  /**
   * Sets the defaults that depend on other fields. It runs after `defaults`, and before those of the fields. `gated`
   * has the fields that a feature gate has just dropped.
   */
  setDefaults?: (value: never, context: Context, gated: never) => void;
  /** Of a field: the first and the last release that keep it. */
  since?: number;
  until?: number;
  /** Of a field in `unset`: the first release whose JSON leaves it out. */
  omittedSince?: number;
  /** Of a field: the server drops it while this gate is off. */
  gate?: FeatureGate;

  /** Server-side apply merges the list's items by these fields. With none, it is a set. Absent, it is replaced. */
  keys?: readonly string[];
  /** Server-side apply replaces the value as a whole. */
  atomic?: boolean;
  /** A strategic merge patch merges the list's items by this field. With `""`, it is a set. Absent, it is replaced. */
  mergeKey?: string;
  /** A strategic merge patch replaces the struct as a whole. */
  replaced?: boolean;
  /** Client-side apply clears the fields of this struct that the manifest does not name. */
  retainKeys?: boolean;
}

export const STRING: Structure = { zero: "" };
export const NUMBER: Structure = { zero: 0 };
export const BOOLEAN: Structure = { zero: false };
/** A pointer to a scalar, or free-form data: kept as it is given. */
export const VERBATIM: Structure = {};
/** A custom resource's data that has no schema: its objects merge field by field, and its lists are replaced. */
export const UNTYPED: Structure = {
  get values(): Structure {
    return UNTYPED;
  },
};
/** Go skips line breaks and spare bits when it reads base64. */
export const BYTES: Structure = { zero: "", decode: (text: string) => btoa(atob(text)) };

/** A copy that has every property, in one order. V8 reads from objects of one shape several times as fast. */
function inOneShape(part: Structure | undefined): Structure | undefined {
  if (!part || part === UNTYPED) return part;
  const { fields, items, values, zero, keepsEmpty, decode, always, unset, defaults, setDefaults } = part;
  const { since, until, omittedSince, gate, keys, atomic, mergeKey, replaced, retainKeys } = part;
  return {
    fields,
    items: inOneShape(items),
    values: inOneShape(values),
    zero,
    keepsEmpty,
    decode,
    always,
    unset,
    defaults,
    setDefaults,
    since,
    until,
    omittedSince,
    gate,
    keys,
    atomic,
    mergeKey,
    replaced,
    retainKeys,
  } satisfies Record<keyof Structure, unknown> as Structure;
}

export function struct(define: () => Record<string, Structure>, facts?: Structure): Structure {
  let fields: Record<string, Structure> | undefined;
  const make = (): Record<string, Structure> => {
    // With no prototype, any key can be looked up in one step.
    const made = Object.create(null);
    for (const [name, part] of Object.entries(define())) made[name] = inOneShape(part);
    return made;
  };
  return { ...facts, fields: () => (fields ??= make()) };
}

/** The structure of an object's field or a map's value. Undefined where a struct has no such field. */
export function partOf(structure: Structure, key: string): Structure | undefined {
  return structure.fields?.()[key] ?? structure.values;
}

/** Whether the release has the field. */
export function isKnown({ since, until }: Structure, { release }: Pick<Context, "release">): boolean {
  return !(since && release < since) && !(until && release > until);
}

/** Whether the release has the field, and no feature gate drops it. */
export function isKept(field: Structure, context: Context): boolean {
  return isKnown(field, context) && (!field.gate || context.enabled(field.gate));
}

/** Whether a gate drops its fields. They are still in an object as it was sent, and so in its managedFields. */
export function isDropped(gate: FeatureGate, context: Context): boolean {
  return !context.beforeStrategy && !context.enabled(gate);
}
