// Applies a strategic merge patch, as mergeMap in apimachinery's strategicpatch does. With no structure to give merge
// keys, that is a JSON merge patch. The result shares the untouched parts of the base.
import { type Fields, isObject, ownValue, type PathSegment, setOwn, show } from "@kubekinds/runtime/internal";
import { inPatchOrder, mergeIdentity, positionsIn } from "./list-order.js";
import { PatchError } from "./patch-error.js";
import { partOf, type Structure } from "./structure.js";

export const SET_ORDER = "$setElementOrder/";
export const DELETE_FROM = "$deleteFromPrimitiveList/";

/** Chooses among the items that have the patch item's merge key. The server takes the first. */
export type ItemChooser = (list: Structure, candidates: Fields[], patchItem: Fields) => Fields | undefined;

function isDirective(key: string): boolean {
  return key === "$patch" || key === "$retainKeys" || key.startsWith(SET_ORDER) || key.startsWith(DELETE_FROM);
}

function directiveOf(value: unknown): unknown {
  return isObject(value) ? value.$patch : undefined;
}

/** The server edits a list in place, so when it sets the order, new items stand in the room that deleted ones have left. */
function refilled(list: Structure, base: unknown[], patch: unknown): unknown[] {
  if (!list.mergeKey || !Array.isArray(patch)) return base;
  const deleted = positionsIn(
    list,
    patch.filter((item) => directiveOf(item) === "delete"),
  );
  const kept = base.filter((item) => !deleted.has(mergeIdentity(list, item)));
  const known = positionsIn(list, kept);
  const added = patch.filter((item) => !directiveOf(item) && !known.has(mergeIdentity(list, item)));
  return [...kept, ...added].slice(0, base.length);
}

export class StrategicMerge {
  readonly #choose: ItemChooser;

  constructor(choose: ItemChooser = (_, candidates) => candidates[0]) {
    this.#choose = choose;
  }

  /** Undefined where the patch removes the value. */
  merge(structure: Structure, base: unknown, patch: unknown, path: PathSegment[] = []): unknown {
    if (Array.isArray(patch)) return this.#mergeList(structure, Array.isArray(base) ? base : undefined, patch, path);
    if (!isObject(patch)) return patch ?? undefined;
    const { $patch: action, $retainKeys: retained } = patch;
    if (action === "delete") return undefined;
    if (action !== undefined && action !== "replace" && action !== "merge")
      throw new PatchError([...path, "$patch"], `is ${show(action)}, but must be "delete" or "replace"`);

    const kept = isObject(base) && action !== "replace" && !structure.replaced ? Object.entries(base) : [];
    const merged: Fields = Object.fromEntries(
      kept.filter(([key]) => !Array.isArray(retained) || retained.includes(key)),
    );
    const names = Object.keys(patch).map((key) => (isDirective(key) ? key.replace(/^[^/]*\/?/, "") : key));
    for (const name of new Set(names)) {
      const field = this.#mergeField(partOf(structure, name) ?? {}, ownValue(merged, name), patch, name, path);
      if (field === undefined) delete merged[name];
      else setOwn(merged, name, field);
    }
    return merged;
  }

  #mergeField(part: Structure, base: unknown, patch: Fields, name: string, path: PathSegment[]): unknown {
    const [given, order, deleted] = [name, SET_ORDER + name, DELETE_FROM + name].map((key) => ownValue(patch, key));
    const merged = given === undefined ? base : this.merge(part, base, given, [...path, name]);
    if (!Array.isArray(merged)) return merged;
    const unwanted = new Set(Array.isArray(deleted) ? deleted : []);
    const items = merged.filter((item) => !unwanted.has(item));
    if (!Array.isArray(order)) return items;
    return inPatchOrder(part, items, order, Array.isArray(base) ? refilled(part, base, given) : []);
  }

  #mergeList(list: Structure, base: unknown[] | undefined, patch: unknown[], path: PathSegment[]): unknown[] {
    const { mergeKey, items: structure = {} } = list;
    const isMarker = (item: unknown): boolean =>
      directiveOf(item) === "replace" && Object.keys(item as Fields).length === 1;
    if (mergeKey === undefined || !base || patch.some(isMarker)) {
      return patch.flatMap((item, index) => {
        if (isMarker(item) || directiveOf(item) === "delete") return [];
        // Nothing in a list that is replaced means "remove", so its nulls are data.
        return [mergeKey === undefined ? item : this.merge(structure, undefined, item, [...path, index])];
      });
    }
    if (!mergeKey) return inPatchOrder(list, [...new Set([...base, ...patch])], patch, base);

    const merged = new Map<Fields, unknown>(base.map((item) => [{ ...(item as Fields) }, item]));
    const byKey = new Map<unknown, Fields[]>();
    const remember = (item: Fields): void => {
      const identity = mergeIdentity(list, item);
      if (!byKey.get(identity)?.push(item)) byKey.set(identity, [item]);
    };
    for (const item of merged.keys()) remember(item);
    const deletionsFirst = [...patch.entries()].sort(
      ([, a], [, b]) => Number(directiveOf(b) === "delete") - Number(directiveOf(a) === "delete"),
    );
    for (const [index, item] of deletionsFirst) {
      const identity = mergeIdentity(list, item);
      if (!isObject(item) || identity === undefined)
        throw new PatchError([...path, index], `has no ${mergeKey}, by which the items of its list are merged`);
      const candidates = byKey.get(identity) ?? [];
      if (item.$patch === "delete") {
        const doomed = new Set(candidates.filter((candidate) => this.#choose(list, [candidate], item)));
        for (const candidate of doomed) merged.delete(candidate);
        byKey.set(
          identity,
          candidates.filter((candidate) => !doomed.has(candidate)),
        );
        continue;
      }
      const match = this.#choose(list, candidates, item);
      if (!match) remember(item);
      merged.set(match ?? item, this.merge(structure, match && merged.get(match), item, [...path, index]));
    }
    return inPatchOrder(list, [...merged.values()], patch, base);
  }
}
