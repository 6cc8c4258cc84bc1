// Gives every nested object a named type of its own. Repeated structures become one type, which is named after the
// place nearest a root where it stands.
import { splitRef } from "../model/library.js";
import type { ApiPackage, NamedType, Schema } from "../model/schema.js";
import { mapParts, mapSchemas, mapValues, sortedByKey, withoutDescriptions, withoutUndefined } from "../model/visit.js";
import { NameRegistry, namesFor, pascalCase, singular } from "./type-names.js";

/** Type names by place, such as `Rollout.spec.strategy.canary.steps`. Lists and maps add nothing to a place. */
export type NamesByPlace = ReadonlyMap<string, string>;

interface Structure {
  /** Stands in for the name in references until all are known. */
  id: string;
  type: NamedType;
  words: string[];
  chosenName?: string;
}

/** Smaller objects, such as a name and a value, are often alike by chance. They merge only under one field name. */
const FIELDS_TO_MERGE_ANYWHERE = 3;

const asText = (_key: string, value: unknown): unknown => (typeof value === "bigint" ? `${value}n` : value);

/** The place nearer a root or, at one depth, that of the shorter kind: Issuer rather than ClusterIssuer. */
function isBetterPlace(words: readonly string[], other: readonly string[]): boolean {
  return (words.length - other.length || (words[0]?.length ?? 0) - (other[0]?.length ?? 0)) < 0;
}

/** Where each nested type stands in a package, so that a refresh can keep the names that users import. */
export function placesOf(apiPackage: ApiPackage): NamesByPlace {
  const places = new Map<string, string>();
  const walk = (schema: Schema, place: string): Schema =>
    mapParts(schema, (part, field) => {
      const partPlace = field === undefined ? place : `${place}.${field}`;
      const type = part.$ref?.startsWith("#") ? apiPackage.types[part.$ref.slice(1)] : undefined;
      if (type?.kind) return part;
      if (type) places.set(partPlace, splitRef(part.$ref as string)[1]);
      return walk(type ?? part, partPlace);
    });
  for (const [name, type] of Object.entries(apiPackage.types)) if (type.kind) walk(type, name);
  return places;
}

/** Also makes the names of the package's own types safe as identifiers. Returns their new names beside the package. */
export function nameNestedTypes(
  apiPackage: ApiPackage,
  chosenNames: NamesByPlace = new Map(),
): { apiPackage: ApiPackage; renamed: ReadonlyMap<string, string> } {
  const structures = new Map<string, Structure>();
  const hoist = (schema: Schema, place: string, words: string[]): Schema => {
    const inner = hoistParts(schema, place, words);
    if (!inner.properties) return inner;
    const { nullable, default: fallback, deprecated, ...type } = inner;
    const chosenName = chosenNames.get(place);
    const family = chosenName ?? (Object.keys(inner.properties).length >= FIELDS_TO_MERGE_ANYWHERE ? "" : words.at(-1));
    const key = JSON.stringify([family, withoutDescriptions(type)], asText);
    const structure = structures.get(key) ?? { id: `#/${structures.size}`, type, words, chosenName };
    structures.set(key, isBetterPlace(words, structure.words) ? { ...structure, type, words } : structure);
    return withoutUndefined({
      $ref: structure.id,
      description: type.description,
      deprecated,
      nullable,
      default: fallback,
    });
  };
  const hoistParts = <T extends Schema>(schema: T, place: string, words: string[]): T =>
    mapParts(schema, (part, field) => {
      if (field !== undefined) return hoist(part, `${place}.${field}`, [...words, pascalCase(field)]);
      return hoist(
        part,
        place,
        words.length > 1 ? words.with(-1, singular(words.at(-1) as string)) : [...words, "Item"],
      );
    });
  // Outside a CRD, an alternative with a type of its own is a whole schema.
  const hoistAlternatives = (root: NamedType, name: string): NamedType =>
    mapSchemas(root, (schema) => {
      if (apiPackage.decoding === "crd" || schema.type || !(schema.anyOf ?? schema.oneOf)) return schema;
      const keyword = schema.anyOf ? "anyOf" : "oneOf";
      return { ...schema, [keyword]: schema[keyword]?.map((part) => hoist(part, name, [pascalCase(name), "Option"])) };
    });
  const roots = mapValues(apiPackage.types, (type, name) =>
    hoistParts(hoistAlternatives(type, name), name, [pascalCase(name)]),
  );

  const registry = new NameRegistry();
  // Of Pool and IPool, only one can keep its name.
  const shortestFirst = Object.keys(roots).sort((a, b) => a.length - b.length);
  const renamed = new Map(shortestFirst.map((name) => [name, registry.claim([pascalCase(name)])]));
  const names = new Map([...renamed].map(([name, safeName]) => [`#${name}`, safeName]));
  const rank = ({ chosenName, words }: Structure): number => (chosenName ? 0 : words.length);
  for (const { id, words, chosenName } of [...structures.values()].sort((a, b) => rank(a) - rank(b))) {
    names.set(id, registry.claim([...(chosenName ? [chosenName] : []), ...namesFor(words)]));
  }
  const relink = (schema: Schema): Schema =>
    schema.$ref?.startsWith("#") ? { ...schema, $ref: `#${names.get(schema.$ref)}` } : schema;
  const types = [
    ...Object.entries(roots).map(([name, type]) => [renamed.get(name), mapSchemas(type, relink)]),
    ...[...structures.values()].map(({ id, type }) => [names.get(id), mapSchemas(type, relink)]),
  ];
  return { apiPackage: { ...apiPackage, types: sortedByKey(Object.fromEntries(types)) }, renamed };
}
