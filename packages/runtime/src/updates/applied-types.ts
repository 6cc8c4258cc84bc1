// Server-side apply does not read a manifest with the server's usual decoder. It checks JSON types and field names by the
// kind's OpenAPI schema, and it prunes no nulls from a custom resource. The validator knows the types, so it is asked.
import {
  applyRepairs,
  type Fields,
  formatField,
  isObject,
  isRefusal,
  type PathSegment,
  type Repair,
  requestedRelease,
  valueAt,
} from "@kubekinds/runtime/internal";
import type { CheckOptions, Issue } from "../issue.js";
import { listFaults } from "./check-apply.js";
import { partAt } from "./path-elements.js";
import { read } from "./stored-form.js";
import { type KindWithFacts, runKind, type Strategy } from "./strategy.js";
import { isKnown, type Structure, UNTYPED } from "./structure.js";

/** Those of its status too, which an ordinary write of a custom resource does not look at. */
function schemaIssues(kind: KindWithFacts, strategy: Strategy, value: Fields, options: CheckOptions): Issue[] {
  const check = (subresource?: "status"): Issue[] =>
    runKind(kind, value, { ...options, level: "schema", unknownFields: "error", subresource }).issues;
  const hidesStatus = strategy.custom && strategy.statusSubresource && value.status !== undefined;
  return hidesStatus ? [...check(), ...check("status")] : check();
}

/** Tells which of these places take a value of the stand-in's type. */
function placesTaking(standIn: unknown, paths: PathSegment[][], issuesOf: (repairs: Repair[]) => Issue[]): Set<string> {
  const issues = issuesOf(paths.map((path) => [path, standIn]));
  const refusing = new Set(issues.filter(({ code, rule }) => code === "type" && !rule).map(({ field }) => field));
  return new Set(paths.map(formatField).filter((field) => !refusing.has(field)));
}

/** Any field passes in a Go struct that has none, and anywhere below an object that preserves unknown fields. */
function takesAnyField({ structure: root, custom }: Strategy, path: readonly PathSegment[]): boolean {
  let structure: Structure = root;
  for (const key of path) {
    if (custom && structure.values === UNTYPED && key !== "metadata") return true;
    structure = partAt(structure, key);
  }
  return custom ? structure.values === UNTYPED : Object.keys(structure.fields?.() ?? {}).length === 0;
}

/** A kind or an enum's value may be unavailable too, and is a string like any other. */
function isUnknownAt(structure: Structure, path: readonly PathSegment[], release: number): boolean {
  return !isKnown(path.reduce(partAt, structure), { release });
}

/** The fields that the kind's schema lacks, or gives another JSON type. Field management takes no object with any. */
export function schemaFaults(
  kind: KindWithFacts,
  strategy: Strategy,
  manifest: Fields,
  options: CheckOptions,
): Issue[] {
  const issues = schemaIssues(kind, strategy, manifest, options).filter(isRefusal);
  const faults = issues.filter(
    ({ code, path }) =>
      code === "limit" ||
      (code === "unknown-field" && !takesAnyField(strategy, path.slice(0, -1))) ||
      (code === "unavailable" && isUnknownAt(strategy.structure, path, requestedRelease(options))),
  );
  const mistyped = issues.filter(
    ({ code, rule, path }) => code === "type" && !rule && valueAt(manifest, path) !== null,
  );
  if (mistyped.length > 0) {
    const paths = mistyped.map(({ path }) => path);
    const issuesOf = (repairs: Repair[]): Issue[] =>
      schemaIssues(kind, strategy, applyRepairs(manifest, repairs) as Fields, options);
    const [numbers, strings] = [placesTaking(0, paths, issuesOf), placesTaking("", paths, issuesOf)];
    // To this schema a fraction is an integer, any string has its format, and a CRD's int-or-string is anything.
    const passes = ({ field, path }: Issue): boolean => {
      const type = typeof valueAt(manifest, path);
      if (type === "object" && !strategy.custom) return false;
      return (numbers.has(field) || type === "string") && (strings.has(field) || type === "number");
    };
    faults.push(...mistyped.filter((issue) => !passes(issue)));
  }
  return faults;
}

/** The faults for which the server does not begin to merge a manifest, whatever the request's field validation. */
export function unappliable(kind: KindWithFacts, strategy: Strategy, manifest: Fields, options: CheckOptions): Issue[] {
  const faults = schemaFaults(kind, strategy, manifest, options);
  return faults.length > 0 ? faults : listFaults(strategy.structure, manifest);
}

function nullFields(value: unknown, path: PathSegment[], found: PathSegment[][]): PathSegment[][] {
  if (typeof value !== "object" || !value) return found;
  for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (part === null && isObject(value)) found.push([...path, key]);
    else if (typeof part === "object") nullFields(part, [...path, key], found);
  }
  return found;
}

/** The nulls of a custom resource that any other write would prune, and that are refused after an apply. */
export function unprunedNulls(kind: KindWithFacts, strategy: Strategy, merged: Fields, options: CheckOptions): Issue[] {
  // With a status subresource, a write validates either the status or all the rest.
  const { metadata: _, status, ...rest } = merged;
  const validated = options.subresource ? { status } : strategy.statusSubresource ? rest : { ...rest, status };
  const nulls = strategy.custom ? nullFields(validated, [], []) : [];
  if (nulls.length === 0) return [];
  // With itself for the stored object, its status is pruned as well.
  const { root } = read(kind, merged, { ...options, previous: merged, subresource: undefined });
  const pruned = nulls.filter((path) => valueAt(root, path) === undefined && valueAt(root, path.slice(0, -1)));
  const issuesOf = (repairs: Repair[]): Issue[] =>
    schemaIssues(kind, strategy, applyRepairs(merged, repairs) as Fields, options);
  const [lists, flags] = [placesTaking([], pruned, issuesOf), placesTaking(true, pruned, issuesOf)];
  const message =
    "is null or has lost all its fields, which server-side apply refuses in a custom resource; leave it out";
  return pruned
    .map(
      (path): Issue => ({
        path,
        field: formatField(path),
        code: "type",
        message,
        severity: "error",
        source: "apiserver",
      }),
    )
    .filter(({ field }) => !(lists.has(field) && flags.has(field)));
}
