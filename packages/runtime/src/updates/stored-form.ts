import {
  applyRepairs,
  cannotBeDecoded,
  type Fields,
  isObject,
  isRefusal,
  type Report,
  toPlain,
} from "@kubekinds/runtime/internal";
import type { CheckOptions, Issue } from "../issue.js";
import { decode, setDefaults } from "./decode.js";
import { type KindWithFacts, runKind, type Strategy } from "./strategy.js";
import { type Context, partOf, type Structure, UNTYPED } from "./structure.js";

/** A value of a Go type that is known to be well-shaped needs no report. */
type Reading = Pick<Report, "root" | "issues">;

/** The faults for which the server could not read an object at all. */
export function decodingFaults(issues: readonly Issue[]): Issue[] {
  return issues.filter((issue) => isRefusal(issue) && cannotBeDecoded(issue));
}

/** Checks no more than is needed to take the stored form from the report. */
export function read(kind: KindWithFacts, value: unknown, options: CheckOptions & { decodesStatus?: true }): Report {
  return runKind(kind, value, { ...options, level: "schema", unknownFields: "warning" });
}

export function contextOf(report: Report, options: CheckOptions): Context {
  return { release: report.release, options, enabled: (gate) => report.enabled(gate) };
}

export function goForm(structure: Structure, value: unknown, context: Context): Fields {
  const decoded = decode(structure, value, context);
  setDefaults(structure, decoded, context);
  return decoded as Fields;
}

/** Rewrites in place the metadata of each embedded resource. It is known by having the fields of the object's own. */
function decodeMetadata(structure: Structure, value: unknown, metadata: Structure, context: Context): void {
  if (Array.isArray(value) && structure.items)
    for (const item of value) decodeMetadata(structure.items, item, metadata, context);
  if (!isObject(value) || structure === UNTYPED) return;
  for (const key of Object.keys(value)) {
    const part = typeof value[key] === "object" && partOf(structure, key);
    if (part && part.fields === metadata.fields) value[key] = goForm(metadata, value[key] ?? {}, context);
    else if (part) decodeMetadata(part, value[key], metadata, context);
  }
}

/** The validator has filled in a custom resource's defaults and pruned its nulls. Its unknown fields remain to prune. */
function customForm(structure: Structure, { root, issues }: Reading, context: Context): Fields {
  const unknown = issues.filter(({ code }) => code === "unknown-field");
  const pruned = applyRepairs(
    root,
    unknown.map(({ path }) => [path, undefined]),
  );
  const object = toPlain(pruned) as Fields;
  object.metadata ??= {};
  decodeMetadata(structure, object, partOf(structure, "metadata") as Structure, context);
  return object;
}

/** The server drops an owner that is in every way the same as an earlier one (dedupOwnerReferences). */
function withoutRepeats(owners: Fields[]): Fields[] {
  return [...new Map(owners.map((owner) => [JSON.stringify(owner, Object.keys(owner).sort()), owner])).values()];
}

/** The object of a report from `read`, as the server holds it once it has decoded it and filled in its defaults. */
export function storedForm(kind: KindWithFacts, strategy: Strategy, report: Reading, context: Context): Fields {
  const { structure, custom } = strategy;
  const object = custom ? customForm(structure, report, context) : goForm(structure, report.root, context);
  const { metadata } = object;
  if (!isObject(metadata)) return object;
  if (kind.plural && !kind.namespaced) delete metadata.namespace;
  if (Array.isArray(metadata.ownerReferences)) metadata.ownerReferences = withoutRepeats(metadata.ownerReferences);
  return object;
}

/** Makes a stored form that of a new object. The server fills in defaults once more when it reads the object back. */
export function prepareForCreate(strategy: Strategy, object: Fields, context: Context): void {
  if (!strategy.prepareForCreate) return;
  strategy.prepareForCreate(object as never, context);
  setDefaults(strategy.structure, object, context);
}
