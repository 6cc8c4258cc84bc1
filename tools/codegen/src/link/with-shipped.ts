import { InputError } from "../input-error.js";
import { type Library, libraryOf } from "../model/library.js";
import type { ApiPackage, KindInfo, NamedType } from "../model/schema.js";
import { mapValues } from "../model/visit.js";

function keyOf({ apiVersion, kind }: KindInfo): string {
  return `${apiVersion} ${kind}`;
}

/** The shipped packages and the user's. A kind that both have is the user's, and ours stays only as a plain type. */
export function withShipped(own: ApiPackage[], shipped: Library): { packages: ApiPackage[]; library: Library } {
  // The other shipped packages might refer to types that the input's version of this one lacks.
  if (own.some(({ name }) => shipped.has(name))) {
    throw new InputError("the input needs built-in types that the shipped kinds lack, so it cannot be joined to them");
  }
  const taken = new Set(
    own.flatMap(({ types }) => Object.values(types).flatMap(({ kind }) => (kind ? keyOf(kind) : []))),
  );
  const yielding = (type: NamedType): NamedType =>
    type.kind && taken.has(keyOf(type.kind)) ? { ...type, kind: undefined } : type;
  const packages = [
    ...[...shipped.values()].map((ours) => ({ ...ours, types: mapValues(ours.types, yielding) })),
    ...own,
  ];
  return { packages, library: libraryOf(packages) };
}
