// Finds the kind that an instance was made from.

import { classOf, unpackLists, valueAt } from "@kubekinds/runtime/internal";
import type { KindWithFacts } from "@kubekinds/runtime/internal/updates";

/** The class as it was generated. What a user's subclass changes must not hold for the other objects of its kind. */
export function kindClassOf(value: unknown): KindWithFacts | undefined {
  let found: object | undefined = classOf(value);
  if (!found || !("~facts" in found)) return undefined;
  while (!Object.hasOwn(found as object, "~facts") && !Object.hasOwn(found as object, "~strategy"))
    found = Object.getPrototypeOf(found);
  return found as KindWithFacts;
}

/** The classes of a value and, if it is a List, of its items, which need not be instances if the List is typed. */
export function classesIn(value: unknown): KindWithFacts[] {
  try {
    const items = unpackLists(value);
    const lists = items.map(({ path }) => valueAt(value, path.slice(0, -2)));
    const implied = lists.flatMap((list) => kindClassOf(list)?.["~facts"].itemClass?.() ?? []) as KindWithFacts[];
    return [...implied, ...[value, ...items.map((item) => item.value)].flatMap((each) => kindClassOf(each) ?? [])];
  } catch {
    // A getter may throw, which the value's own check reports.
    return [];
  }
}
