// The object that the server goes on to validate after a server-side apply: the manifest merged into the stored object,
// less what the applier owned and has let go. This follows Updater.Apply in structured-merge-diff.
import { type Fields, isObject, ownValue, setOwn } from "@kubekinds/runtime/internal";
import type { EarlierApply } from "./earlier-apply.js";
import { type FieldSet, fieldSetOf, isGranular, itemElement, unionOf } from "./field-set.js";
import type { Strategy } from "./strategy.js";
import { partOf, type Structure } from "./structure.js";

/** The manifest's items in its own order. An item that only the stored list has stays after those that it followed. */
function mergeItems(structure: Structure, live: unknown[], applied: unknown[]): unknown[] {
  const liveElements = live.map((item) => itemElement(structure, item));
  const liveItems = new Map<string, unknown>();
  // Repeated items are given up for the manifest's one.
  for (const [index, element] of liveElements.entries())
    liveItems.set(element, liveItems.has(element) ? undefined : live[index]);
  const appliedItems = new Map(applied.map((item) => [itemElement(structure, item), item]));
  const shared = [...appliedItems.keys()].filter((element) => liveItems.has(element)).reverse();
  const merged: unknown[] = [];
  let next = 0;
  const keepOthersBefore = (element?: string): void => {
    for (; next < live.length && liveElements[next] !== element; next++)
      if (!appliedItems.has(liveElements[next] as string)) merged.push(live[next]);
  };
  for (const [element, item] of appliedItems) {
    keepOthersBefore(shared.at(-1));
    if (element === shared.at(-1)) shared.pop();
    merged.push(mergeApplied(structure.items ?? {}, liveItems.get(element), item));
  }
  keepOthersBefore();
  return merged;
}

/** A null in the manifest clears a scalar, but only lets go of a struct, a map or a map list. */
export function mergeApplied(structure: Structure, live: unknown, applied: unknown): unknown {
  if (!isGranular(structure, live) || Object.keys(live as object).length === 0) return applied;
  if (applied === null) return live;
  if (Array.isArray(live)) return Array.isArray(applied) ? mergeItems(structure, live, applied) : applied;
  if (!isObject(applied)) return applied;
  const merged: Fields = { ...(live as Fields) };
  for (const [key, part] of Object.entries(applied)) {
    if (part !== undefined)
      setOwn(merged, key, mergeApplied(partOf(structure, key) ?? {}, ownValue(merged, key), part));
  }
  return merged;
}

/**
 * Removes what `released` has and `kept` has not. Defaults are in neither, so they stay unless the struct that holds
 * them goes. With `dropsEmptied`, a struct that loses its last field becomes null, as it does in RemoveItems.
 */
function prune(
  structure: Structure,
  value: unknown,
  released: FieldSet,
  kept: FieldSet,
  dropsEmptied: boolean,
): unknown {
  if (!isGranular(structure, value)) return value;
  const remains = (element: string, part: Structure | undefined, entry: unknown): unknown[] => {
    const [before, now] = [ownValue(released, element), ownValue(kept, element)];
    if (!before) return [entry];
    return now ? [prune(part ?? {}, entry, before, now, dropsEmptied)] : [];
  };
  if (Array.isArray(value))
    return value.flatMap((item) => remains(itemElement(structure, item), structure.items, item));
  const entries = Object.entries(value as Fields);
  const remaining = entries.flatMap(([key, entry]) =>
    remains(`f:${key}`, partOf(structure, key), entry).map((rest) => [key, rest]),
  );
  return dropsEmptied && entries.length > 0 && remaining.length === 0 ? null : Object.fromEntries(remaining);
}

export function afterServerSideApply(
  { structure, custom }: Strategy,
  live: Fields,
  manifest: Fields,
  earlier: EarlierApply,
): unknown {
  const kept = unionOf([fieldSetOf(structure, manifest), ...earlier.ofOthers]);
  return prune(structure, mergeApplied(structure, live, manifest), earlier.owned, kept, !custom);
}
