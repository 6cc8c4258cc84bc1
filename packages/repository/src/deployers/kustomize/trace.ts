// Finds where a field of kustomize's output was written.
import { groupOf } from "@kubekinds/cluster/internal";
import { isObject, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { InputText, Origin } from "../../documents/input-text.js";
import { referenceOf } from "../../documents/manifest.js";
import { originInText } from "../helm/values/origins.js";
import type { KustomizeCopy } from "./copy.js";
import type { Draft } from "./draft.js";
import { withoutHash } from "./name-hash.js";
import { fieldOf, type Resource } from "./transformers.js";
import { groupBy } from "./written.js";

/** Gives the resource that an object of the output was made from. */
export function resourceFinder(resources: readonly Resource[]): (object: unknown) => Resource | undefined {
  const nameOf = (resource: Resource): string => fieldOf(resource, "metadata", "name");
  const byKind = groupBy(resources, (each) => fieldOf(each, "kind"));
  const byName = groupBy(resources, (each) => `${fieldOf(each, "kind")} ${nameOf(each)}`);
  return (object) => {
    const { apiVersion, kind, name, namespace } = referenceOf(object);
    const score = (each: Resource): number =>
      // A kustomization's own configurations may rename otherwise, so the longest name within the final one wins.
      4 * Math.max(...[...each.names].map((old) => (name?.includes(String(old)) ? String(old).length : 0))) +
      2 * Number(groupOf(fieldOf(each, "apiVersion")) === groupOf(apiVersion ?? "")) +
      Number(fieldOf(each, "metadata", "namespace") === (namespace ?? ""));
    const named = byName.get(`${kind} ${name}`) ?? byName.get(`${kind} ${name && withoutHash(name)}`);
    const candidates = named ?? byKind.get(kind ?? "")?.filter((each) => score(each) >= 4) ?? [];
    return candidates.reduce((best, each) => (best && score(best) >= score(each) ? best : each), candidates[0]);
  };
}

/** The deepest field on the path that the draft has, and the rest of the path. */
function follow({ draft: root, spread }: Resource, object: unknown, path: Path): [Draft, Path] {
  let [draft, output, depth] = [root, object, 0];
  for (const key of path) {
    output = valueAt(output, [key]);
    const child = draft.isList && typeof key === "number" ? draft.findItem(output, key) : draft.at(key);
    if (!child) break;
    [draft, depth] = [child, depth + 1];
  }
  const [value, given] = [valueAt(object, path), spread.get(String(path.at(-1)))];
  const isSpread = given && given.value === value && (depth < path.length || draft.value !== value);
  return isSpread ? [given, []] : [draft, path.slice(depth)];
}

/** Of a small mapping, such as a selector. Undefined for one that holds a list. */
function leavesOf(value: unknown, path: Path, depth: number): Path[] | undefined {
  if (typeof value !== "object" || value === null) return [path];
  if (!isObject(value) || depth === 0) return undefined;
  const leaves = Object.entries(value).map(([key, each]) => leavesOf(each, [...path, key], depth - 1));
  return leaves.includes(undefined) ? undefined : (leaves.flat() as Path[]);
}

function originIn(resource: Resource, object: unknown, path: Path, atKey: boolean): Origin | undefined {
  let [draft, rest] = follow(resource, object, path);
  const [next] = rest;
  if (next === undefined) {
    if (atKey) return (draft.key ?? draft.from).originOf([], true);
    // What is wrong with a mapping as a whole is most likely the last change to it.
    for (const leaf of (path.length > 1 && leavesOf(valueAt(object, path), path, 2)) || []) {
      const [other] = follow(resource, object, leaf);
      if (other.turn > draft.turn) draft = other;
    }
    return draft.from.originOf([]);
  }
  if (typeof draft.value === "string") return originInText(draft.from.originOf([]), rest);
  // What the source has under an index may be another item.
  if (typeof next === "number") rest = [];
  return draft.removed.get(String(next))?.originOf([], true) ?? draft.from.originOf(rest, atKey);
}

/** `replay` is called only once a place is asked for. */
export function traceKustomize(replay: () => Resource[], copy: KustomizeCopy): InputText["trace"] {
  let find: ReturnType<typeof resourceFinder> | undefined;
  const [root] = copy.entries.values();
  const fallback = (): Origin | undefined =>
    copy.request.originOf?.([]) ?? (root && { file: copy.sources.nameOf(root.file) });
  return (manifest, path, atKey = false) => {
    find ??= resourceFinder(replay());
    const object = manifest.read();
    const resource = find(object);
    return (resource && originIn(resource, object, path, atKey)) ?? fallback();
  };
}
