import { defineClass } from "./model.js";
import type { KindClass } from "./model-types.js";
import { isObject } from "./plain.js";
import { describeReleases } from "./release.js";
import type { Report, Validator } from "./report.js";
import { wrongType } from "./shape/faults.js";

/**
 * What `merge` and server-side apply need of a structure, as data. It leaves out scalars, atomic lists and plain structs.
 * `ref` names another outline, or a shipped type as `core-v1#PodSpec`.
 */
export interface Outline {
  ref?: string;
  /** The CRD has its own copy of the shipped type, and says this of how it merges. */
  copy?: Outline;
  fields?: Record<string, Outline>;
  items?: Outline;
  values?: Outline;
  /** Any other field is free-form data. `fields` then leaves none out. */
  preserves?: boolean;
  atomic?: boolean;
  keys?: readonly string[];
  mergeKey?: string;
  replaced?: boolean;
  defaults?: Record<string, unknown>;
}

export interface KindFacts {
  plural?: string;
  namespaced?: boolean;
  custom?: boolean;
  /** The shipped group whose `/updates` entry judges changes to the kind. */
  entry?: string;
  /** Of a custom resource that is not shipped. */
  statusSubresource?: boolean;
  /** Of a custom resource: the paths of the fields that its scale subresource reads. */
  scale?: { replicas?: string[]; statusReplicas?: string[]; selector?: string[] };
  /** Of a custom resource: the dotted paths that a field selector can name. */
  selectableFields?: string[];
  /** Of a CRD with several versions: the one that its objects are stored in, and whether a webhook converts them. */
  storageVersion?: string;
  convertsByWebhook?: boolean;
  /** Of a kind that is not shipped. Its own outline is named "". */
  outlines?: Record<string, Outline>;
  /** Of a typed List, such as DeploymentList. */
  itemClass?(): object;
  /** The first and last release that serve the kind. */
  since?: number;
  until?: number;
  deprecatedSince?: number;
  /** What to do about the kind's deprecation or removal. */
  advice?: string;
}

function checkServed(report: Report, subject: string, { since, until, deprecatedSince, advice }: KindFacts): void {
  const { release } = report;
  const rest = advice ? `; ${advice}` : "";
  if ((since && release < since) || (until && release > until)) {
    const message = `${subject} is served by ${describeReleases(since, until)}, not by 1.${release}`;
    report.error("unavailable", "apiVersion", until && release > until ? message + rest : message);
  } else if (deprecatedSince !== undefined && release >= deprecatedSince) {
    report.warn(
      "deprecated",
      "apiVersion",
      `${subject} is deprecated${until ? ` and gone in 1.${until + 1}` : ""}${rest}`,
    );
  }
}

function checkTypeField(report: Report, field: string, found: unknown, expected: string): void {
  if (found === expected) return;
  report.fault(found ? "invalid" : "required", field, report.found(found, `be "${expected}"`));
}

/** For a kind that every release serves, and none deprecates. It leaves the check of that out of a bundle. */
export function defineStableKind<Data extends { apiVersion: string; kind: string }, Plural extends string | undefined>(
  apiVersion: Data["apiVersion"],
  kind: Data["kind"],
  validator: Validator,
  facts: KindFacts,
): KindClass<Data, Plural> {
  const custom = !!facts.custom;
  const check = (value: unknown, report: Report): unknown => {
    if (!isObject(value)) return wrongType(value, report, "an object");
    checkTypeField(report, "apiVersion", value.apiVersion, apiVersion);
    checkTypeField(report, "kind", value.kind, kind);
    const { previous, apply, subresource } = report.options;
    if (apply || ((previous != null || subresource) && !custom)) {
      const entry = facts.entry && !subresource ? `@kubekinds/${facts.entry}/updates` : "kubekinds";
      report.warn("unchecked", "", `is checked as a create; to judge a change, use "${entry}"`);
    }
    return validator(value, report);
  };
  const typeMeta = { apiVersion, kind };
  return Object.assign(defineClass({ name: kind, check, custom, typeMeta }), typeMeta, {
    plural: facts.plural,
    namespaced: !!facts.namespaced,
    "~facts": facts,
    "~check": check,
    is: (value: unknown) => isObject(value) && value.apiVersion === apiVersion && value.kind === kind,
  }) as object as KindClass<Data, Plural>;
}

export function defineKindClass<Data extends { apiVersion: string; kind: string }, Plural extends string | undefined>(
  apiVersion: Data["apiVersion"],
  kind: Data["kind"],
  validator: Validator,
  facts: KindFacts,
): KindClass<Data, Plural> {
  const subject = `${apiVersion} ${kind}`;
  const ifServed: Validator = (value, report) => {
    checkServed(report, subject, facts);
    return validator(value, report);
  };
  return defineStableKind<Data, Plural>(apiVersion, kind, ifServed, facts);
}
