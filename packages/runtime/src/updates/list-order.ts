import { isObject, ownValue } from "@kubekinds/runtime/internal";
import type { Structure } from "./structure.js";

/** What a strategic merge patch knows an item by: the value of its merge key or, in a set, the item itself. */
export function mergeIdentity({ mergeKey, items }: Structure, item: unknown): unknown {
  if (!mergeKey) return item;
  // A CRD may give its key a default. A reference's default of "" only says that the name may be absent.
  return isObject(item) ? (ownValue(item, mergeKey) ?? (ownValue(items?.defaults, mergeKey) || undefined)) : undefined;
}

/** Where each identity first appears in a list. */
export function positionsIn(list: Structure, items: readonly unknown[]): Map<unknown, number> {
  return new Map(items.map((item, index) => [mergeIdentity(list, item), index] as const).reverse());
}

/**
 * Orders a merged list as normalizeElementOrder does. The items that the patch names come in its order. Each of the
 * others stays in front of those that it preceded in the base, so a new item goes before all that the patch leaves out.
 */
export function inPatchOrder(list: Structure, items: unknown[], patch: unknown[], base: unknown[]): unknown[] {
  const [inPatch, inBase] = [positionsIn(list, patch), positionsIn(list, base)];
  const at = (positions: Map<unknown, number>, item: unknown): number => positions.get(mergeIdentity(list, item)) ?? -1;
  const named = items.filter((item) => at(inPatch, item) >= 0).sort((a, b) => at(inPatch, a) - at(inPatch, b));
  const others = items.filter((item) => at(inPatch, item) < 0).sort((a, b) => at(inBase, a) - at(inBase, b));
  const ordered: unknown[] = [];
  let next = 0;
  for (const item of named) {
    for (; next < others.length && at(inBase, others[next]) < at(inBase, item); next++) ordered.push(others[next]);
    ordered.push(item);
  }
  return [...ordered, ...others.slice(next)];
}
