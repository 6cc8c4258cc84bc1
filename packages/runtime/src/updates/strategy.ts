import {
  type Fields,
  type KindFacts,
  type Report,
  type RuleContext,
  run,
  type Step,
  valueAt,
} from "@kubekinds/runtime/internal";
import type { CheckOptions, Issue } from "../issue.js";
import type { Kind } from "../model-types.js";
import { isEqual } from "./differences.js";
import { immutable, immutableOnceSet } from "./immutable.js";
import type { Ratcheting } from "./ratcheting.js";
import type { Context, Structure } from "./structure.js";

export type UpdateRule = (next: never, previous: never, context: RuleContext, ratcheting: Ratcheting) => void;

/** What the server does with a kind's objects besides validating them, as its registry's strategy does. */
export interface Strategy {
  structure: Structure;
  /** The kind is a custom resource, so its validator fills in its defaults. */
  custom?: boolean;
  /** A create drops `status`, and an update keeps the stored one. */
  statusSubresource?: boolean;
  /** Changes a new object as PrepareForCreate does, but for what only a cluster can choose. */
  prepareForCreate?: (object: never, context: Context) => void;
  /** Gives an object that has been created what a running cluster has added to it since. */
  allocate?: (object: never, context: Context) => void;
  /** Carries values over from the stored object, as PrepareForUpdate does. */
  prepareForUpdate?: (next: never, previous: never, context: Context) => void;
  /** Its immutable fields, and the other update rules that are data. */
  facts?: UpdateFacts;
  /** The update rules of the kind's own type and of the structs in it, each with its path. */
  rules?: readonly (readonly [path: string, rule: UpdateRule])[];
}

/** A kind as `defineKindClass` makes it. */
export interface KindWithFacts extends Kind {
  readonly plural: string | undefined;
  readonly namespaced: boolean;
  readonly "~facts": KindFacts;
  /** Of a class from a group's `/updates` entry. */
  readonly "~strategy"?: Strategy;
  readonly "~check": Step<unknown>;
}

/** As the kind's `check`, but the report also has the value as its validator has repaired it. */
export function runKind(kind: KindWithFacts, value: unknown, options?: CheckOptions): Report {
  return run(value, kind["~check"], options, !!kind["~facts"].custom);
}

/** One change to one object. */
export interface Update {
  kind: KindWithFacts;
  strategy: Strategy;
  /** What the user gave, and its issues as a create. */
  manifest: Fields;
  manifestIssues: Issue[];
  /** The stored forms after any merge, and before it. Both are private copies. */
  next: Fields;
  previous: Fields;
  /** Its options have neither `previous` nor `apply`. */
  context: Context;
}

/** A kind's entry in its package's `src/updates/*.yaml`. Fields are dotted paths from the object. */
export interface UpdateFacts {
  immutable?: readonly string[];
  immutableOnceSet?: readonly string[];
  /** Completes "To make this change, …" for the immutable fields. */
  advice?: string;
  /** The server validates these only when they change. */
  checksOnlyChanged?: readonly string[];
  /** The rules that an update may break if the previous object does. */
  allowsIfPresent?: readonly string[];
  /** The first release that does not check the format of the name in an update. */
  skipsNameSince?: number;
}

export function applyUpdateFacts(
  facts: UpdateFacts,
  next: Fields,
  previous: Fields,
  context: RuleContext,
  ratcheting: Ratcheting,
): void {
  const pairAt = (field: string): [unknown, unknown] => [
    valueAt(next, field.split(".")),
    valueAt(previous, field.split(".")),
  ];
  for (const field of facts.immutable ?? []) immutable(...pairAt(field), context, field, facts.advice);
  for (const field of facts.immutableOnceSet ?? []) immutableOnceSet(...pairAt(field), context, field);
  for (const field of facts.checksOnlyChanged ?? []) if (isEqual(...pairAt(field))) ratcheting.skip({ within: field });
  for (const rule of facts.allowsIfPresent ?? []) ratcheting.allowIfPresent({ rule });
  if (context.release >= (facts.skipsNameSince ?? Infinity) && valueAt(next, ["metadata", "name"]))
    for (const field of ["metadata.name", "metadata.generateName"]) ratcheting.skip({ field });
}
