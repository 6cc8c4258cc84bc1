// From objects to sets of their fields, and back.
import { type Fields, ownValue, setOwn } from "@kubekinds/runtime/internal";
import { isSameJson } from "./differences.js";
import { type Children, type FieldSet, isMember, LEAF, mapChildren, nodeOf, withChild } from "./field-set.js";
import { PatchError } from "./patch-error.js";
import {
  fieldOf,
  isDeclared,
  isEmpty,
  isGranular,
  isIdentity,
  itemElement,
  itemOf,
  itemsByElement,
} from "./path-elements.js";
import { type Structure, UNTYPED } from "./structure.js";

/**
 * What a manager owns by applying a value: the leaves, and each item and map entry. It owns a struct or a map itself
 * only by applying an empty one, and an empty map list gives it nothing.
 */
export function fieldSetOf(structure: Structure, value: unknown, isEntry = false): FieldSet {
  if (!isGranular(structure, value)) return LEAF;
  let children: Children | undefined;
  if (Array.isArray(value)) {
    for (const [element, [item, ...repeats]] of itemsByElement(structure, value))
      children = withChild(children, element, repeats.length > 0 ? LEAF : fieldSetOf(itemOf(structure), item, true));
    return nodeOf(isEntry, children);
  }
  for (const key in value) {
    const part = value[key];
    if (part !== undefined)
      children = withChild(
        children,
        `f:${key}`,
        fieldSetOf(fieldOf(structure, key), part, !isDeclared(structure, key)),
      );
  }
  return nodeOf(isEntry || isEmpty(value), children);
}

function newItems(list: Structure, before: unknown[], after: unknown[], orModified: boolean): Children | undefined {
  const earlier = itemsByElement(list, before);
  let children: Children | undefined;
  for (const [element, items] of itemsByElement(list, after)) {
    if (!isIdentity(element)) throw new PatchError([], "has a list whose items server-side apply cannot tell apart");
    const old = earlier.get(element) ?? [];
    // Items that repeat a key are owned together, as one leaf.
    if (items.length === 1) {
      const item = newFields(itemOf(list), old.length === 1 ? old[0] : undefined, items[0], orModified);
      children = withChild(children, element, item);
    } else if (old.length < 2 || (orModified && !isSameJson(old, items))) children = withChild(children, element, LEAF);
  }
  return children;
}

/**
 * The fields that `after` has and `before` has not and, with `orModified`, those that it has another value in. What a
 * change removes is what the opposite change adds.
 */
export function newFields(structure: Structure, before: unknown, after: unknown, orModified: boolean): FieldSet {
  if (before === after || after === undefined) return undefined;
  if (typeof after !== "object") return before === undefined || orModified ? LEAF : undefined;
  const hadParts = isGranular(structure, before) && !isEmpty(before);
  let children: Children | undefined;
  if (!isGranular(structure, after)) {
    // A null in place of something with parts only removes those.
    if (after === null && hadParts) return undefined;
  } else if (Array.isArray(after))
    children = newItems(structure, hadParts && Array.isArray(before) ? before : [], after, orModified);
  else {
    const old = hadParts && !Array.isArray(before) ? before : undefined;
    for (const key in after) {
      const child = newFields(fieldOf(structure, key), ownValue(old, key), after[key], orModified);
      if (child) children = withChild(children, `f:${key}`, child);
    }
  }
  if (before === undefined || !orModified) return nodeOf(before === undefined, children);
  const isContainer = (value: unknown): boolean => value === null || isGranular(structure, value);
  const isSameContainer = (hadParts || !!children) && isContainer(before) && isContainer(after);
  return nodeOf(!isSameContainer && !isSameJson(before, after), children);
}

/** Adds each struct's field that has a member below it, since such a field goes with the last of them. */
export function withDeclaredFields(structure: Structure, set: FieldSet, isField = false): FieldSet {
  if (!set || set === LEAF) return set;
  const children = mapChildren(set, (child, element) => {
    if (element[0] !== "f") return withDeclaredFields(itemOf(structure), child);
    const key = element.slice(2);
    return withDeclaredFields(fieldOf(structure, key), child, isDeclared(structure, key));
  });
  return nodeOf(isField || isMember(set), children);
}

/** The value without the set's members. What loses its last part becomes null, as in the server's RemoveItems. */
export function withoutFields(structure: Structure, value: unknown, set: FieldSet): unknown {
  if (!set || typeof value !== "object") return value;
  if (!isGranular(structure, value)) return null;
  if (Array.isArray(value)) {
    const items = value.flatMap((item) => {
      const child = set[itemElement(structure, item)];
      return isMember(child) ? [] : [withoutFields(itemOf(structure), item, child)];
    });
    return items.length > 0 ? items : null;
  }
  const rest: Fields = {};
  for (const key in value) {
    const child = set[`f:${key}`];
    if (!isMember(child)) setOwn(rest, key, withoutFields(fieldOf(structure, key), value[key], child));
  }
  return isEmpty(rest) ? null : rest;
}

/** After a CRD has made a list or an object atomic, whoever owned a part of it owns the whole. */
export function fittedTo(structure: Structure, set: FieldSet): FieldSet {
  // The server passes over a map whose values have no single type.
  const isUntypedMap = structure.values?.values === UNTYPED && isEmpty(structure.fields?.() ?? {});
  if (set === LEAF || isUntypedMap) return set;
  if (structure.atomic) return set && LEAF;
  const isAtomicList = !structure.keys && Object.keys(set ?? {}).some((element) => /^[kv]/.test(element));
  if (isAtomicList) return LEAF;
  const children = mapChildren(set, (child, element) =>
    fittedTo(element[0] === "f" ? fieldOf(structure, element.slice(2)) : itemOf(structure), child),
  );
  return nodeOf(isMember(set), children);
}
