// Finds the kind that an instance was made from. It goes by what a class has, and not by `instanceof`, since the command
// has its own copy of the runtime.

import { unpackLists } from "@kubekinds/runtime/internal";
import type { DefinedKind } from "@kubekinds/runtime/internal/updates";

/** The class as it was generated. What a user's subclass changes must not hold for the other objects of its kind. */
export function classOf(value: unknown): DefinedKind | undefined {
  let found = value == null ? undefined : Object.getPrototypeOf(value)?.constructor;
  if (typeof found !== "function" || !found["~facts"]) return undefined;
  while (!Object.hasOwn(found, "~facts") && !Object.hasOwn(found, "~strategy")) found = Object.getPrototypeOf(found);
  return found;
}

/** The classes of a value and, if it is a List, of its items. */
export function classesIn(value: unknown): DefinedKind[] {
  try {
    return [value, ...unpackLists(value).map((item) => item.value)].flatMap((each) => classOf(each) ?? []);
  } catch {
    // A getter may throw, which the value's own check reports.
    return [];
  }
}
