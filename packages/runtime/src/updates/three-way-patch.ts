// The patch that client-side apply sends (CreateThreeWayMergePatch): it deletes what the manifest has lost since it was
// last applied, and sets what the manifest has and the stored object has not.
import { type Fields, isObject, ownValue, type PathSegment, setOwn } from "@kubekinds/runtime/internal";
import { isEqual } from "./differences.js";
import { mergeIdentity } from "./list-order.js";
import { PatchError } from "./patch-error.js";
import { DELETE_FROM, SET_ORDER } from "./strategic-merge.js";
import { partOf, type Structure } from "./structure.js";

export interface Versions<T> {
  /** The manifest applied before. */
  original: T | undefined;
  modified: T;
  /** The stored object. */
  current: T | undefined;
}

/** kubectl sorts a list to compare it, and that reverses equal keys: repeated items are paired from the last. */
function byKey(list: Structure, items: unknown[], path: PathSegment[]): Map<unknown, Fields[]> {
  const groups = new Map<unknown, Fields[]>();
  for (const item of items) {
    const key = mergeIdentity(list, item);
    if (key === undefined)
      throw new PatchError(
        path,
        `has or had an item with no ${list.mergeKey}, which client-side apply needs to compare them`,
      );
    if (!groups.get(key)?.push(item as Fields)) groups.set(key, [item as Fields]);
  }
  return groups;
}

function itemPatches(list: Structure, lists: Versions<unknown[]>, path: PathSegment[]): Fields[] {
  const { mergeKey = "", items = {} } = list;
  const original = byKey(list, lists.original ?? [], path);
  const current = byKey(list, lists.current ?? [], path);
  const modified = byKey(list, lists.modified, path);
  const positions = new Map(lists.modified.map((item, index) => [item, index]));
  const patches = [...modified].flatMap(([key, group]): Fields[] =>
    group
      .flatMap((item, index): Fields[] => {
        const fromLast = index - group.length;
        const versions = {
          original: original.get(key)?.at(fromLast),
          modified: item,
          current: current.get(key)?.at(fromLast),
        };
        if (!versions.current) return [item];
        const patch = threeWayPatch(items, versions, [...path, positions.get(item) ?? 0]);
        return Object.keys(patch).length > 0 ? [{ ...patch, [mergeKey]: key }] : [];
      })
      .reverse(),
  );
  // The server wants the patch in the manifest's order, which it cannot be if it parts items with the same key.
  const rest = lists.modified.values();
  const follows = (patch: Fields): boolean => {
    for (let item = rest.next(); !item.done; item = rest.next())
      if (mergeIdentity(list, item.value) === mergeIdentity(list, patch)) return true;
    return false;
  };
  if (!patches.every(follows))
    throw new PatchError(path, `repeats a ${mergeKey} with other items between, so client-side apply cannot patch it`);
  // One deletion removes every item with the key, even where the manifest keeps some of them.
  const deleted = [...original].filter(([key, group]) => group.length > (modified.get(key)?.length ?? 0));
  return [...patches, ...deleted.map(([key]) => ({ [mergeKey]: key, $patch: "delete" }))];
}

function listPatch(list: Structure, name: string, lists: Versions<unknown[]>, path: PathSegment[]): Fields {
  const { original = [], modified, current = [] } = lists;
  const [kept, stored] = [new Set(modified), new Set(current)];
  const changed = list.mergeKey
    ? itemPatches(list, lists, [...path, name])
    : modified.filter((item) => !stored.has(item));
  const deleted = list.mergeKey ? [] : original.filter((item) => !kept.has(item));
  const order = (items: unknown[]): unknown[] => items.map((item) => mergeIdentity(list, item));
  if (changed.length + deleted.length === 0 && isEqual(order(modified), order(current))) return {};
  return { [name]: changed, [DELETE_FROM + name]: deleted, [SET_ORDER + name]: modified };
}

export function threeWayPatch(structure: Structure, versions: Versions<Fields>, path: PathSegment[] = []): Fields {
  const patch: Fields = {};
  for (const key of Object.keys(versions.original ?? {}))
    if (!Object.hasOwn(versions.modified, key)) setOwn(patch, key, null);
  for (const [key, modified] of Object.entries(versions.modified)) {
    const [original, current] = [ownValue(versions.original, key), ownValue(versions.current, key)];
    const part = partOf(structure, key) ?? {};
    if (isObject(modified) && isObject(current) && !part.replaced) {
      const change = threeWayPatch(part, { original: isObject(original) ? original : undefined, modified, current }, [
        ...path,
        key,
      ]);
      if (Object.keys(change).length > 0) setOwn(patch, key, change);
    } else if (Array.isArray(modified) && Array.isArray(current) && part.mergeKey !== undefined) {
      Object.assign(
        patch,
        listPatch(part, key, { original: Array.isArray(original) ? original : undefined, modified, current }, path),
      );
    } else if (!isEqual(modified, current)) setOwn(patch, key, modified);
  }
  const retained = Object.keys(versions.modified).filter((key) => versions.modified[key] !== null);
  const hasOthers = Object.keys(versions.current ?? {}).some((key) => !Object.hasOwn(versions.modified, key));
  if (structure.retainKeys && retained.length > 0 && (hasOthers || Object.keys(patch).length > 0))
    patch.$retainKeys = retained;
  return patch;
}
