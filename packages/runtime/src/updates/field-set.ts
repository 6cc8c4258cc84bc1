// A set of an object's fields, held as managedFields' fieldsV1 writes it, so that no write has to convert one. It is a
// tree of elements: "f:name" for a field, "k:{…}" for an item of a map list and "v:…" for one of a set. A node is in the
// set if it has no children, or has ".". Sets are never changed, and share their parts.

/** Undefined is the empty set. */
export type FieldSet = { readonly [element: string]: FieldSet } | undefined;

export type Children = Record<string, FieldSet>;

/** A member with no children. */
export const LEAF: FieldSet = /*#__PURE__*/ Object.freeze({});

export function isMember(set: FieldSet): boolean {
  if (!set || set["."]) return !!set;
  for (const _ in set) return false;
  return true;
}

/** Adds a child, unless it is empty. The children are made on first use. */
export function withChild(children: Children | undefined, element: string, child: FieldSet): Children | undefined {
  if (!child) return children;
  const all = children ?? {};
  all[element] = child;
  return all;
}

export function nodeOf(member: boolean, children: Children | undefined): FieldSet {
  if (!children) return member ? LEAF : undefined;
  if (member) children["."] = LEAF;
  return children;
}

export function mapChildren(set: FieldSet, map: (child: FieldSet, element: string) => FieldSet): Children | undefined {
  let children: Children | undefined;
  for (const element in set) if (element !== ".") children = withChild(children, element, map(set[element], element));
  return children;
}

function combine(a: FieldSet, b: FieldSet, has: (inA: boolean, inB: boolean) => boolean): FieldSet {
  if (!a || !b) return has(!!a, !!b) ? (a ?? b) : undefined;
  if (a === b) return has(true, true) ? a : undefined;
  let children = mapChildren(a, (child, element) => combine(child, b[element], has));
  if (has(false, true))
    for (const element in b) if (element !== "." && !a[element]) children = withChild(children, element, b[element]);
  return nodeOf(has(isMember(a), isMember(b)), children);
}

export function union(a: FieldSet, b: FieldSet): FieldSet {
  return combine(a, b, (inA, inB) => inA || inB);
}

/** It joins halves, since adding one set after another would copy a large union again and again. */
export function unionOf(sets: readonly FieldSet[]): FieldSet {
  const half = sets.length >> 1;
  return half === 0 ? sets[0] : union(unionOf(sets.slice(0, half)), unionOf(sets.slice(half)));
}

export function intersection(a: FieldSet, b: FieldSet): FieldSet {
  return combine(a, b, (inA, inB) => inA && inB);
}

export function difference(a: FieldSet, b: FieldSet): FieldSet {
  return combine(a, b, (inA, inB) => inA && !inB);
}

/** The set of these fields, each given by the names that lead to it. */
export function setOfPaths(paths: readonly (readonly string[])[]): FieldSet {
  const ofPath = (path: readonly string[]): FieldSet =>
    path.reduceRight<FieldSet>((child, name) => ({ [`f:${name}`]: child }), LEAF);
  return unionOf(paths.map(ofPath));
}

/** Drops all that is at or below the members of `roots`. */
export function outside(set: FieldSet, roots: FieldSet): FieldSet {
  if (!set || !roots) return set;
  if (isMember(roots)) return undefined;
  return nodeOf(
    isMember(set),
    mapChildren(set, (child, element) => outside(child, roots[element])),
  );
}

/** The elements that lead to each member. */
export function membersOf(set: FieldSet, path: readonly string[] = []): string[][] {
  const elements = Object.keys(set ?? {}).filter((element) => element !== ".");
  const below = elements.sort().flatMap((element) => membersOf(set?.[element], [...path, element]));
  return isMember(set) ? [[...path], ...below] : below;
}
