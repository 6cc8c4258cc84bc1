// A strategic merge patch as the server takes it from any client. It reads directives only where the stored object has
// something to merge with, and refuses those that contradict the rest of the patch.
import { type Fields, isObject, ownValue, type PathSegment, show } from "@kubekinds/runtime/internal";
import { mergeIdentity } from "./list-order.js";
import { applyMergePatch } from "./merge-patch.js";
import { PatchError } from "./patch-error.js";
import { DELETE_FROM, SET_ORDER, StrategicMerge } from "./strategic-merge.js";
import { partOf, type Structure } from "./structure.js";

function isDirected(value: unknown): value is Fields {
  return isObject(value) && value.$patch !== undefined;
}

/** Whatever has a `$patch` is dropped. Other directives stay, and are unknown fields. */
function withoutDirected(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => !isDirected(item)).map(withoutDirected);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([, part]) => !isDirected(part));
  return Object.fromEntries(entries.map(([key, part]) => [key, withoutDirected(part)]));
}

function isSameContainer(a: unknown, b: unknown): boolean {
  return Array.isArray(a) ? Array.isArray(b) : isObject(a) && isObject(b);
}

function unknownAction({ $patch }: Fields, path: PathSegment[]): PatchError {
  return new PatchError([...path, "$patch"], `is ${show($patch)}, but must be "delete" or "replace"`);
}

function checkItems({ mergeKey }: Structure, items: unknown[], path: PathSegment[]): void {
  if (Array.isArray(items[0])) throw new PatchError(path, "is a list of lists, which cannot be merged", 422);
  const typeOf = (item: unknown): string => (item === null || Array.isArray(item) ? "other" : typeof item);
  if (items.some((item) => typeOf(item) !== typeOf(items[0]) || isObject(item) !== !!mergeKey))
    throw new PatchError(
      path,
      `must have only ${mergeKey ? "objects" : "scalars of one type"} to be merged or ordered`,
    );
}

function checkKeys(list: Structure, items: unknown[], path: PathSegment[]): void {
  if (items.some((item) => mergeIdentity(list, item) === undefined))
    throw new PatchError(path, `has or is merged with an item that has no ${list.mergeKey}`);
}

/** The patch's items must come in the order that it sets. */
function checkOrder(list: Structure, order: unknown, given: unknown, path: PathSegment[]): void {
  if (!Array.isArray(order) || !Array.isArray(given)) throw new PatchError(path, "and its order must be lists");
  checkKeys(list, order, path);
  const wanted = order.map((item) => mergeIdentity(list, item));
  let next = 0;
  for (const item of wanted.length > 0 ? given : []) {
    if (isDirected(item)) continue;
    next = wanted.indexOf(mergeIdentity(list, item), next) + 1;
    if (next === 0) throw new PatchError(path, `has its items in another order than ${SET_ORDER} gives`);
  }
}

function checkDirectives(structure: Structure, base: Fields, patch: Fields, path: PathSegment[]): void {
  const { $retainKeys, ...rest } = patch;
  const retained = new Set(Array.isArray($retainKeys) ? $retainKeys : []);
  if ($retainKeys !== undefined && !Array.isArray($retainKeys))
    throw new PatchError([...path, "$retainKeys"], "must be a list", 400);
  for (const [key, value] of Object.entries(rest)) {
    const directive = [SET_ORDER, DELETE_FROM].find((prefix) => key.startsWith(prefix.slice(0, -1)));
    if (directive && !key.startsWith(directive)) throw new PatchError([...path, key], "must name a list", 400);
    if (!directive && $retainKeys && value != null && !retained.has(key))
      throw new PatchError([...path, key], "is set, but $retainKeys does not name it", 400);
    // Free-form data has no Go struct in which the server could look up how a part merges.
    if (!partOf(structure, key) && isSameContainer(ownValue(base, key), value))
      throw new PatchError([...path, key], "is free-form data, which only a merge patch can merge");
    if (directive !== SET_ORDER) continue;
    const name = key.slice(SET_ORDER.length);
    const list = partOf(structure, name);
    if (!list?.items) throw new PatchError([...path, key], "names no list");
    const [stored, given] = [ownValue(base, name), ownValue(patch, name)];
    checkOrder(list, value, given === undefined ? [] : given, [...path, name]);
    if (stored === undefined && given === undefined) continue;
    const items = [stored ?? [], given ?? []].flat();
    if (stored === null || items.length === 0) throw new PatchError([...path, key], "orders a list that has no items");
    checkItems(list, items, [...path, name]);
    if (given === undefined) checkKeys(list, items, [...path, name]);
  }
}

class ServerMerge extends StrategicMerge {
  override merge(structure: Structure, base: unknown, patch: unknown, path: PathSegment[] = []): unknown {
    if (Array.isArray(base) && Array.isArray(patch)) return this.#mergeLists(structure, base, patch, path);
    // A new item of a list is taken as it is.
    if (typeof path.at(-1) === "number" && !base) return patch;
    if (!isObject(base) || !isObject(patch))
      return isDirected(patch) ? undefined : (withoutDirected(applyMergePatch(undefined, patch)) ?? undefined);
    if (structure.replaced) return patch;
    const { $patch, ...rest } = patch;
    if ($patch === "replace" || $patch === "delete") return $patch === "replace" ? rest : {};
    if ($patch !== undefined) throw unknownAction(patch, path);
    checkDirectives(structure, base, patch, path);
    return super.merge(structure, base, patch, path);
  }

  #mergeLists(list: Structure, base: unknown[], patch: unknown[], path: PathSegment[]): unknown {
    if (list.mergeKey === undefined) return patch;
    checkItems(list, [...base, ...patch], path);
    const directed = patch.filter(isDirected);
    const unknown = directed.find(({ $patch }) => $patch !== "replace" && $patch !== "delete");
    if (unknown) throw unknownAction(unknown, [...path, patch.indexOf(unknown)]);
    const isReplaced = directed.some(({ $patch }) => $patch === "replace");
    // The server orders the result by its merge key, so each item needs one, even in a list that is replaced.
    const items = isReplaced ? patch.filter((item) => !isDirected(item)) : [...base, ...patch];
    checkKeys(list, items, path);
    return isReplaced ? items : super.merge(list, base, patch, path);
  }
}

/** Changes neither argument. @throws {PatchError} */
export function applyStrategicPatch(structure: Structure, base: Fields, patch: Fields): unknown {
  return new ServerMerge().merge(structure, base, patch);
}
