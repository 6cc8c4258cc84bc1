// The fields that an applier owns, in the form of managedFields' fieldsV1: "f:name" for a field, "k:{…}" for an item
// of a map list and "v:…" for one of a set. This follows ToFieldSet in structured-merge-diff.
import { isObject, jsonText, ownValue, setOwn } from "@kubekinds/runtime/internal";
import { partOf, type Structure } from "./structure.js";

export interface FieldSet {
  [element: string]: FieldSet;
}

/** What identifies an item of a list that has `keys`. A key that is left out has its default. */
export function itemElement({ keys = [], items = {} }: Structure, item: unknown): string {
  if (keys.length === 0 || !isObject(item)) return `v:${jsonText(item)}`;
  const keyValue = (key: string): unknown =>
    ownValue(item, key) ??
    ownValue(items.defaults, key) ??
    (items.always?.includes(key) ? partOf(items, key)?.zero : undefined);
  return `k:${jsonText(Object.fromEntries(keys.toSorted().map((key) => [key, keyValue(key)])))}`;
}

/** Whether server-side apply owns and merges the value's parts one by one. */
export function isGranular(structure: Structure, value: unknown): boolean {
  if (Array.isArray(value)) return !!structure.keys;
  return isObject(value) && !!(structure.fields || structure.values) && !structure.atomic;
}

/** Undefined where a value gives no ownership, as an empty map list does not. */
export function fieldSetOf(structure: Structure, value: unknown): FieldSet | undefined {
  if (!isGranular(structure, value)) return {};
  const set: FieldSet = {};
  if (Array.isArray(value)) {
    for (const item of value) set[itemElement(structure, item)] = fieldSetOf(structure.items ?? {}, item) ?? {};
    return value.length > 0 ? set : undefined;
  }
  const entries = Object.entries(value as object).filter(([, part]) => part !== undefined);
  for (const [key, part] of entries) {
    const owned = fieldSetOf(partOf(structure, key) ?? {}, part);
    if (owned) set[`f:${key}`] = owned;
  }
  return entries.length === 0 || Object.keys(set).length > 0 ? set : undefined;
}

export function unionOf(sets: readonly (FieldSet | undefined)[]): FieldSet {
  const members = new Map<string, FieldSet[]>();
  for (const [element, set] of sets.flatMap((set) => Object.entries(isObject(set) ? set : {}))) {
    if (!members.get(element)?.push(set)) members.set(element, [set]);
  }
  const union: FieldSet = {};
  for (const [element, parts] of members) setOwn(union, element, unionOf(parts));
  return union;
}
