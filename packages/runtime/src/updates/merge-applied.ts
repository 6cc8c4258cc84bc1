// Merges an applied value into a stored one by its structure, as server-side apply does before it removes anything.
import { type Fields, isObject, ownValue, setOwn } from "@kubekinds/runtime/internal";
import { fieldOf, isEmpty, isGranular, itemElement, itemOf } from "./path-elements.js";
import type { Structure } from "./structure.js";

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
    merged.push(mergeApplied(itemOf(structure), liveItems.get(element), item));
  }
  keepOthersBefore();
  return merged;
}

/**
 * A null in the manifest clears a scalar, but only lets go of a struct, a map or a map list. The result shares parts
 * with both arguments, and changes neither.
 */
export function mergeApplied(structure: Structure, live: unknown, applied: unknown): unknown {
  if (!isGranular(structure, live) || isEmpty(live)) return applied;
  if (applied === null) return live;
  if (Array.isArray(live)) return Array.isArray(applied) ? mergeItems(structure, live, applied) : applied;
  if (!isObject(applied)) return applied;
  const merged: Fields = { ...live };
  for (const [key, part] of Object.entries(applied))
    if (part !== undefined) setOwn(merged, key, mergeApplied(fieldOf(structure, key), ownValue(merged, key), part));
  return merged;
}
