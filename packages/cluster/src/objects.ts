// Applies a program's objects to a cluster, and gives each result its place among them.

import { type Issue, type Kind, ValidationError } from "@kubekinds/runtime";
import {
  applyRepairs,
  formatField,
  type Listed,
  type PathSegment,
  type Repair,
  show,
  toPlain,
  unpackLists,
} from "@kubekinds/runtime/internal";
import type { DefaultsOptions } from "@kubekinds/runtime/internal/updates";
import { type Applied, Cluster } from "./cluster.js";
import { asIssue, type Finding } from "./finding.js";
import { kindClassOf } from "./kinds/instances.js";
import { KindRegistry, type Modules, typeOf } from "./kinds/registry.js";
import { type CheckOptions, type ClusterOptions, clusterWarnings, optionsIssue } from "./options.js";
import { PreviousObjects } from "./previous.js";
import type { Request } from "./store/member.js";
import { quietly, validate } from "./validate.js";

export interface CheckAllOptions extends ClusterOptions {
  /** What the cluster already has. It is consulted, and not judged. */
  context?: Iterable<unknown> | undefined;
  /** The objects that these replace, in any order. They pair by group, kind, namespace and name. */
  previous?: Iterable<unknown> | undefined;
}

export interface WithDefaultsOptions extends DefaultsOptions {
  /** Further kinds, from `compileCrds` or from generated classes. They take precedence over the shipped ones. */
  kinds?: readonly Kind[] | undefined;
}

/** The second object that an issue involves, and the place in it. */
export interface RelatedObject {
  /** Which list it is in, and where. */
  in: "objects" | "context";
  index: number;
  apiVersion: string;
  kind: string;
  /** Empty for a kind that has none. */
  namespace: string;
  name: string;
  path: PathSegment[];
  field: string;
}

export interface SetIssue extends Issue {
  related?: RelatedObject;
}

/** An object that was given, or an item of a List that was. */
type Entry = Request & Pick<RelatedObject, "in" | "index" | "path">;

export function unpack(value: unknown): Listed[] {
  return quietly(() => unpackLists(value)) ?? [{ value, path: [] }];
}

function entriesOf(objects: unknown[], list: Entry["in"]): Entry[] {
  const entries: Entry[] = [];
  for (const [index, object] of objects.entries())
    for (const { value, path } of unpack(object)) entries.push({ read: () => value, in: list, index, path });
  return entries;
}

function apply(modules: Modules, objects: unknown[], { context, previous, ...options }: CheckAllOptions): Applied[] {
  const kinds = new KindRegistry(modules, options.kinds);
  // An iterator can be read only once.
  const [before, existing] = [[...(previous ?? [])], [...(context ?? [])]];
  // The last class of a kind counts, and the objects' own are the newest.
  for (const value of [...before, ...existing, ...objects]) kinds.bring(value);
  const earlier = new PreviousObjects<Request>(options.namespace);
  for (const entry of entriesOf(before, "context")) quietly(() => earlier.add(entry.read(), entry));
  return Cluster.apply(kinds, options, entriesOf(existing, "context"), entriesOf(objects, "objects"), earlier);
}

function toIssue(finding: Finding, entry: Entry): SetIssue {
  const issue = asIssue(finding, entry.path);
  if (!finding.related) return issue;
  const { apiVersion, kind, namespace, name, request } = finding.related.member;
  const { in: list, index, path: base } = request as Entry;
  const path = [...base, ...finding.related.path];
  return { ...issue, related: { in: list, index, apiVersion, kind, namespace, name, path, field: formatField(path) } };
}

export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

export function checkObjects(modules: Modules, objects: Iterable<unknown>, options: CheckAllOptions): SetIssue[][] {
  if (!isIterable(objects)) throw new TypeError(`checkAll takes a list of objects, but was given ${show(objects)}`);
  const all = [...objects];
  const notAList = (["context", "previous"] as const).find((key) => options[key] != null && !isIterable(options[key]));
  const problem = optionsIssue(options, notAList && [notAList, "a list of objects"]);
  if (problem) return all.map(() => [{ ...problem }]);
  const issues = all.map((): SetIssue[] => []);
  for (const result of apply(modules, all, options)) {
    const entry = result.request as Entry;
    for (const finding of result.issues) issues[entry.index]?.push(toIssue(finding, entry));
  }
  issues[0]?.push(...clusterWarnings(options));
  return issues;
}

/** Most calls can share the registry of shipped kinds, which stays as it is. */
function kindsFor(value: unknown, shipped: KindRegistry, { kinds: given, previous }: CheckOptions): KindRegistry {
  const isNew = (each: unknown): boolean => {
    const kind = quietly(() => kindClassOf(each));
    return !!kind && shipped.lacks(kind);
  };
  if (!given && !isNew(value) && !isNew(previous)) return shipped;
  const kinds = new KindRegistry(shipped.modules, given);
  for (const each of [previous, value]) kinds.bring(each);
  return kinds;
}

/** `shipped` is a registry that serves no CRD. */
export function checkValue(shipped: KindRegistry, value: unknown, options: CheckOptions | undefined): Issue[] {
  if (unpack(value)[0]?.path.length !== 0)
    return checkObjects(shipped.modules, [value], { ...options, previous: [options?.previous] })[0] as Issue[];
  // Alone in a cluster, an object meets nothing after validation.
  if (!options) return validate(value, kindsFor(value, shipped, {}), {});
  const problem = optionsIssue(options);
  if (problem) return [problem];
  return validate(value, kindsFor(value, shipped, options), options).concat(clusterWarnings(options));
}

export function defaultedValue(modules: Modules, value: unknown, given: WithDefaultsOptions): unknown {
  const { kubernetesVersion, featureGates, kinds } = given;
  // What breaks a rule still has a stored form, so the rules need not run.
  const options = { kubernetesVersion, featureGates, kinds, level: "schema" } as const;
  const problem = optionsIssue(options);
  if (problem) throw new ValidationError([problem], "The object");
  const forms = apply(modules, [value], options).map(({ request, issues, stored }): Repair => {
    const form = stored();
    if (form) return [(request as Entry).path, form];
    const faults = issues.map((issue) => toIssue(issue, request as Entry));
    const object = request.read();
    throw new ValidationError(faults, quietly(() => typeOf(object)?.kind) ?? "The object", object);
  });
  return forms[0]?.[0].length === 0 ? forms[0][1] : toPlain(applyRepairs(value, forms));
}
