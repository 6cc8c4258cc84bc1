import { ownValue } from "@kubekinds/runtime/internal";
import { InputError } from "../input-error.js";
import type { ApiPackage, NamedType, Schema } from "./schema.js";
import { mapParts, refsIn } from "./visit.js";

/** Packages by name: those being generated, and all that they refer to. */
export type Library = ReadonlyMap<string, ApiPackage>;

/** Packages to emit together. */
export interface Selection {
  packages: readonly ApiPackage[];
  /** These packages, and all that they refer to. */
  library: Library;
}

export interface Target {
  owner: ApiPackage;
  name: string;
  type: NamedType;
}

export const OBJECT_META = "apimachinery#ObjectMeta";
export const LIST_META = "apimachinery#ListMeta";

export function libraryOf(packages: Iterable<ApiPackage>): Library {
  return new Map([...packages].map((apiPackage) => [apiPackage.name, apiPackage]));
}

/** The package name is empty in a reference within one package. */
export function splitRef(ref: string): [packageName: string, typeName: string] {
  const [packageName = "", typeName = ""] = ref.split("#");
  return [packageName, typeName];
}

export function resolveRef(ref: string, from: ApiPackage, library: Library): Target {
  const [packageName, name] = splitRef(ref);
  const owner = packageName === "" || packageName === from.name ? from : library.get(packageName);
  const type = ownValue(owner?.types, name);
  if (!owner || !type) throw new InputError(`${from.name} refers to ${ref}, which does not exist`);
  return { owner, name, type };
}

/** The schema that says what a value is, with the package that its own references start from. */
export function dereference(schema: Schema, from: ApiPackage, library: Library): { schema: Schema; owner: ApiPackage } {
  if (!schema.$ref) return { schema, owner: from };
  const { type, owner } = resolveRef(schema.$ref, from, library);
  return dereference(type, owner, library);
}

/** The names of the other packages that a package's types refer to. */
export function referencedPackages(apiPackage: ApiPackage): string[] {
  const names = new Set(
    Object.values(apiPackage.types)
      .flatMap(refsIn)
      .map((ref) => splitRef(ref)[0]),
  );
  return [...names].filter((name) => name !== "").sort();
}

/** 34 for `"1.34"`. */
export function minorOf(release: string): number {
  return Number(release.split(".")[1]);
}

/** The Kubernetes releases that any of the packages knows, oldest first. */
export function releasesOf(library: Library): string[] {
  const releases = new Set([...library.values()].flatMap((apiPackage) => apiPackage.releases ?? []));
  return [...releases].sort((a, b) => minorOf(a) - minorOf(b));
}

const AS_IN_A_CRD: Record<string, string> = { quantity: "int-or-string", time: "date-time", "micro-time": "date-time" };

/** Returns a function that undoes linking: it gives a schema with no references, as a CRD would spell it. */
export function inliner(library: Library): (schema: Schema, from: ApiPackage) => Schema {
  const done = new Map<Schema, Schema>();
  const inline = (schema: Schema, from: ApiPackage): Schema => {
    if (!schema.$ref) {
      const format = ownValue(AS_IN_A_CRD, schema.format ?? "");
      return { ...mapParts(schema, (part) => inline(part, from)), ...(format && { format }) };
    }
    const { $ref, embedding: _embedding, ...site } = schema;
    const { type, owner } = resolveRef($ref, from, library);
    if (!done.has(type)) {
      // A type that contains itself is free-form from there on.
      done.set(type, { "x-kubernetes-preserve-unknown-fields": true });
      done.set(type, inline(type, owner));
    }
    return { ...done.get(type), ...site };
  };
  return inline;
}
