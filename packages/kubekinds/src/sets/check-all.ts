import type { Issue, Kind } from "@kubekinds/runtime";
import { type Fields, formatField, isObject, type PathSegment, show } from "@kubekinds/runtime/internal";
import { type Check, type GroupLookup, kindOf } from "../check/checker.js";
import type { WithDefaults } from "../check/defaulter.js";
import { admissionChain } from "./admission/chain.js";
import type { PolicyAdmission } from "./admission/request.js";
import { type Entry, entriesOf } from "./entries.js";
import type { Finding } from "./finding.js";
import { findingsOf } from "./findings-of.js";
import { IdentityMap } from "./identity-map.js";
import type { Identity } from "./member.js";
import { identityOf, ObjectSet } from "./object-set.js";
import { type SetOptions, wrongSetOption } from "./options.js";

export interface CheckAllOptions extends SetOptions {
  /** What the cluster already has. It is consulted, and not judged. */
  context?: Iterable<unknown> | undefined;
  /** The objects that these replace, in any order. They pair by group, kind, namespace and name. */
  previous?: Iterable<unknown> | undefined;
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

export type CheckAll = (objects: Iterable<unknown>, options?: CheckAllOptions) => SetIssue[][];

interface Tools {
  check: Check;
  withDefaults: WithDefaults;
  groups: GroupLookup;
  policies?: PolicyAdmission;
}

function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

function optionProblem(options: CheckAllOptions): string | undefined {
  const notAList = (["context", "previous"] as const).find((key) => options[key] != null && !isList(options[key]));
  const [option, expected] = notAList ? [notAList, "a list of objects"] : (wrongSetOption(options) ?? []);
  return option && `${option} is ${show(options[option])}, but must be ${expected}`;
}

function placed({ path: base }: Entry, path: readonly PathSegment[]): Pick<Issue, "path" | "field"> {
  return { path: [...base, ...path], field: formatField([...base, ...path]) };
}

function toIssue(entry: Entry, { related, ...finding }: Finding, judged: ReadonlySet<Entry>): SetIssue {
  const issue = { ...finding, ...placed(entry, finding.path) };
  if (!related) return issue;
  const { apiVersion, kind, namespace, name } = related.member;
  const other = related.member.source as Entry;
  const identity = {
    in: judged.has(other) ? "objects" : "context",
    index: other.index,
    apiVersion,
    kind,
    namespace,
    name,
  } as const;
  return { ...issue, related: { ...identity, ...placed(other, related.path) } };
}

/** A getter may throw. Such an object gets an issue from its own check, and has no part in the set. */
function quietly<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function setChecker({ check, withDefaults, groups, policies }: Tools): CheckAll {
  return (objects, given) => {
    if (!isList(objects)) throw new TypeError(`checkAll takes a list of objects, but was given ${show(objects)}`);
    const all = [...objects];
    const problem = optionProblem(given ?? {});
    if (problem) {
      return all.map(() => [
        { path: [], field: "", code: "options", message: problem, severity: "error", source: "apiserver" },
      ]);
    }
    const { context: existing, previous, ...options } = given ?? {};
    const definitionOf = (value: unknown): Kind | undefined => kindOf(isObject(value) ? value : {}, groups, options);
    const identify = (value: unknown): Identity | undefined =>
      quietly(() => identityOf(value as Fields, definitionOf(value), options.namespace));

    const context = new ObjectSet(options);
    for (const entry of entriesOf([...(existing ?? [])]))
      quietly(() => context.add(entry.value, entry, definitionOf(entry.value)));
    const earlier = new IdentityMap<unknown>();
    for (const { value } of entriesOf([...(previous ?? [])])) {
      const identity = identify(value);
      if (identity?.name) earlier.set(identity, value);
    }

    const set = new ObjectSet(options, context);
    const entries = entriesOf(all);
    const results = all.map((): SetIssue[] => []);
    for (const entry of entries) {
      const identity = previous && identify(entry.value);
      entry.previous = identity && earlier.get(identity);
      const issues = check(entry.value, entry.previous ? { ...options, previous: entry.previous } : options);
      for (const issue of issues) results[entry.index]?.push({ ...issue, ...placed(entry, issue.path) });
      quietly(() => set.add(entry.value, entry, definitionOf(entry.value), issues));
    }

    const admit = set.isGoverned
      ? admissionChain(set, {
          withDefaults,
          policies,
          definitionOf: (apiVersion, kind) => definitionOf({ apiVersion, kind }),
        })
      : undefined;
    const judged = new Set(entries);
    for (const member of set.members) {
      const entry = member.source as Entry;
      for (const finding of findingsOf(member, set, admit)) results[entry.index]?.push(toIssue(entry, finding, judged));
    }
    return results;
  };
}
