// The patch that client-side `kubectl apply` sends (strategicpatch.CreateThreeWayMergePatch). The server then applies
// it, so the reference shares nothing with the library's own merge. A cluster test compares this with real kubectl.
import { differences, isObject, type Json, type JsonObject, serialize, valueAt, withValue } from "../json.js";
import type { Shape } from "../schema/shape.js";

const LAST_APPLIED = ["metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"];

/** kubectl gives up before it sends anything. */
export class PatchError extends Error {}

/** The manifest applied before, the one applied now, and the stored object. */
interface Versions<T> {
  original: T | undefined;
  modified: T;
  current: T | undefined;
}

/** As Go's encoder writes it, since the annotation's length counts. */
function goJson(manifest: JsonObject): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${serialize(manifest).replace(/[<>&\u2028\u2029]/g, escaped)}\n`;
}

/** The object that kubectl creates, or compares with the stored one: the manifest, with a copy of itself inside. */
export function withLastApplied(manifest: JsonObject): JsonObject {
  // kubectl cannot read such a manifest. Left as it is, the server refuses it too.
  if (!isObject(valueAt(manifest, LAST_APPLIED.slice(0, 2)) ?? {})) return manifest;
  const bare = withValue(manifest, LAST_APPLIED, undefined);
  return withValue(bare, LAST_APPLIED, goJson(bare));
}

/** Items with the same key are paired from the last, because kubectl's sort reverses equal items. */
function byOccurrence(items: Json[] | undefined, key: string): Map<string, JsonObject> {
  const found = new Map<string, JsonObject>();
  for (const item of items?.toReversed() ?? []) {
    if (!isObject(item) || !(key in item)) throw new PatchError(`an item has no merge key "${key}"`);
    let identity = serialize(item[key]);
    while (found.has(identity)) identity += "'";
    found.set(identity, item);
  }
  return found;
}

/** Where two parts of a patch have the same field, the later wins, but a deletion never wins over a value. */
function overlaid(under: Json | undefined, over: Json): Json {
  if (!isObject(under) || !isObject(over)) return over ?? under ?? null;
  return {
    ...under,
    ...Object.fromEntries(Object.entries(over).map(([name, part]) => [name, overlaid(under[name], part)])),
  };
}

/** kubectl merges a list's changes into its deletions, if it has any, and that joins the items with the same key. */
function foldedByKey(items: JsonObject[], key: string): JsonObject[] {
  const folded = new Map<Json | undefined, Json>();
  for (const item of items) folded.set(item[key], overlaid(folded.get(item[key]), item));
  return [...folded.values()] as JsonObject[];
}

function objectListPatch(lists: Versions<Json[]>, key: string, shape: Shape | undefined, retainsKeys: boolean): Json[] {
  const [original, modified, current] = [lists.original, lists.modified, lists.current].map((items) =>
    byOccurrence(items, key),
  );
  let patch: JsonObject[] = [];
  for (const [identity, item] of modified ?? []) {
    const versions = { original: original?.get(identity), modified: item, current: current?.get(identity) };
    const change = versions.current ? objectPatch(versions, shape, retainsKeys) : item;
    if (Object.keys(change).length > 0) patch.push({ ...change, [key]: item[key] as Json });
  }
  const position = (item: JsonObject): number =>
    lists.modified.findIndex((other) => valueAt(other, [key]) === item[key]);
  patch.sort((a, b) => position(a) - position(b));
  const losesFields = [...(modified ?? [])].some(([identity, item]) => {
    const deletions = objectPatch({ original: original?.get(identity), modified: item, current: item }, shape);
    return Object.keys(deletions).length > 0;
  });
  if (losesFields) patch = foldedByKey(patch, key);
  for (const [identity, item] of original ?? [])
    if (!modified?.has(identity)) patch.push({ [key]: item[key] as Json, $patch: "delete" });
  return patch;
}

/** The fields of the patch that stand for the merged list `name`. */
function listPatch(name: string, lists: Versions<Json[]>, parent: Shape, retainsKeys: boolean): JsonObject {
  const { original = [], modified, current = [] } = lists;
  if (current.length === 0) return modified.length > 0 ? { [name]: modified } : {};
  const key = parent.schema.properties?.[name]?.["x-kubernetes-patch-merge-key"];
  const element = parent.properties.get(name)?.element;
  const order = (items: Json[]): Json[] => items.map((item) => (key ? { [key]: valueAt(item, [key]) ?? null } : item));
  const changed = key
    ? objectListPatch(lists, key, element, retainsKeys)
    : modified.filter((item) => !current.includes(item));
  const removed = key ? [] : [...new Set(original.filter((item) => !modified.includes(item)))];
  const patch: JsonObject = {};
  if (changed.length > 0) patch[name] = changed;
  if (removed.length > 0) patch[`$deleteFromPrimitiveList/${name}`] = removed;
  const isReordered = differences(order(current), order(modified)).length > 0;
  if (modified.length > 0 && (isReordered || Object.keys(patch).length > 0))
    patch[`$setElementOrder/${name}`] = order(modified);
  return patch;
}

function objectPatch(objects: Versions<JsonObject>, shape: Shape | undefined, retainsKeys = false): JsonObject {
  const patch: JsonObject = {};
  for (const key of Object.keys(objects.original ?? {})) if (!(key in objects.modified)) patch[key] = null;
  for (const [key, modified] of Object.entries(objects.modified)) {
    const [original, current] = [valueAt(objects.original, [key]), valueAt(objects.current, [key])];
    const strategies = shape?.schema.properties?.[key]?.["x-kubernetes-patch-strategy"]?.split(",") ?? [];
    const retains = strategies.includes("retainKeys");
    if (isObject(modified) && isObject(current) && !strategies.includes("replace")) {
      const versions = { original: isObject(original) ? original : undefined, modified, current };
      const change = objectPatch(versions, shape?.properties.get(key), retains);
      if (Object.keys(change).length > 0) patch[key] = change;
    } else if (shape && Array.isArray(modified) && Array.isArray(current) && strategies.includes("merge")) {
      const versions = { original: Array.isArray(original) ? original : undefined, modified, current };
      Object.assign(patch, listPatch(key, versions, shape, retains));
    } else if (differences(current, modified).length > 0) patch[key] = modified;
  }
  const retained = Object.keys(objects.modified).filter((key) => objects.modified[key] !== null);
  const hasOtherKeys = Object.entries(objects.current ?? {}).some(
    ([key, value]) => value !== null && !(key in objects.modified),
  );
  if (retainsKeys && retained.length > 0 && (hasOtherKeys || Object.keys(patch).length > 0))
    patch.$retainKeys = retained.sort();
  return patch;
}

/** With no `shape`, the result is a JSON merge patch, which is what kubectl sends for a custom resource. */
export function clientPatch(previous: JsonObject, manifest: JsonObject, stored: JsonObject, shape?: Shape): JsonObject {
  const original = withValue(previous, LAST_APPLIED, undefined);
  return objectPatch({ original, modified: withLastApplied(manifest), current: stored }, shape);
}
