// Decides which package holds each upstream type. Imports and package dependencies all follow from this.
import { InputError } from "../input-error.js";
import type { Definitions } from "../load/openapi.js";
import { type Library, libraryOf } from "../model/library.js";
import type { ApiPackage, KindInfo, NamedType, Schema } from "../model/schema.js";
import { mapSchemas, mapValues, sortedByKey } from "../model/visit.js";

/** The first pattern that matches an upstream name's prefix gives the package. */
const OWNERS: [prefix: RegExp, packageName: string][] = [
  [/^io\.k8s\.apimachinery\..*$/, "apimachinery"],
  [/^io\.k8s\.(?:api|apiextensions-apiserver\.pkg\.apis|kube-aggregator\.pkg\.apis)\.(\w+)\.(\w+)$/, "$1-$2"],
  [/^com\.github\.openshift\.api\.apps\.v1$/, "openshift-apps"],
];

export function ownerOf(id: string): [packageName: string, typeName: string] {
  const split = id.lastIndexOf(".");
  const prefix = id.slice(0, Math.max(split, 0));
  const owner = OWNERS.find(([pattern]) => pattern.test(prefix));
  // Anybody's prefix ends up as a folder's name.
  const fallback =
    prefix
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 200) || "api";
  return [owner ? prefix.replace(...owner) : fallback, id.slice(split + 1).replaceAll("#", "")];
}

/** Sorts definitions into packages. A reference to a type that is not among them must be one for which `isKnown` holds. */
export function partition(
  definitions: Definitions,
  isKnown: (ref: string) => boolean = () => false,
  owner: typeof ownerOf = ownerOf,
): ApiPackage[] {
  const packages = new Map<string, Map<string, NamedType>>();
  for (const [id, type] of Object.entries(definitions)) {
    const [packageName, typeName] = owner(id);
    const relink = (schema: Schema): Schema => {
      if (schema.$ref === undefined) return schema;
      const [targetPackage, targetName] = owner(schema.$ref);
      if (!Object.hasOwn(definitions, schema.$ref) && !isKnown(`${targetPackage}#${targetName}`)) {
        throw new InputError(
          `${JSON.stringify(id)} refers to ${JSON.stringify(schema.$ref)}, which is not in the input`,
        );
      }
      return { ...schema, $ref: `${targetPackage === packageName ? "" : targetPackage}#${targetName}` };
    };
    const types = packages.get(packageName) ?? new Map();
    if (types.has(typeName))
      throw new InputError(`${JSON.stringify(id)} and another type would both be ${packageName}'s ${typeName}`);
    packages.set(packageName, types.set(typeName, mapSchemas(type, relink)));
  }
  return [...packages]
    .map(
      ([name, types]): ApiPackage => ({
        name,
        decoding: "go",
        origins: [],
        types: sortedByKey(Object.fromEntries(types)),
      }),
    )
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Go's OpenAPI gives each field's zero value as its default, which says nothing about what the server accepts. */
export function withoutDefaults(type: NamedType): NamedType {
  return mapSchemas(type, ({ default: _default, ...rest }) => rest);
}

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
