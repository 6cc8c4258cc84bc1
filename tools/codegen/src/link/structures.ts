// Takes the nested objects out of a package's types. Those that are equal become one structure.
import type { ApiPackage, NamedType, Schema } from "../model/schema.js";
import { mapParts, mapSchemas, mapValues, withoutDescriptions, withoutUndefined } from "../model/visit.js";
import { pascalCase, singular } from "./type-names.js";

/** Where a value stands. Lists and maps add nothing to the path. */
export interface Place {
  /** The name of a root type, and then field names. */
  path: string[];
  /** The same as words for a type's name. */
  words: string[];
}

export interface Structure {
  /** Stands in for the name in references until all are known. */
  id: string;
  type: NamedType;
  /** The first is the one that it is named after. */
  places: [Place, ...Place[]];
  chosenName?: string | undefined;
}

/** Smaller objects, such as a name and a value, are often alike by chance. They merge only under one field name. */
const FIELDS_TO_MERGE_ANYWHERE = 3;

const asText = (_key: string, value: unknown): unknown => (typeof value === "bigint" ? `${value}n` : value);

/** The place nearer a root or, at one depth, that of the shorter kind: Issuer rather than ClusterIssuer. */
function isBetterPlace(words: readonly string[], other: readonly string[]): boolean {
  return (words.length - other.length || (words[0]?.length ?? 0) - (other[0]?.length ?? 0)) < 0;
}

export function rootPlace(name: string): Place {
  return { path: [name], words: [pascalCase(name)] };
}

/** `field` is undefined for a list's items and a map's values. */
export function placeBelow({ path, words }: Place, field: string | undefined): Place {
  if (field !== undefined) return { path: [...path, field], words: [...words, pascalCase(field)] };
  return { path, words: words.length > 1 ? words.with(-1, singular(words.at(-1) as string)) : [...words, "Item"] };
}

/** The package's own types with references in place of their nested objects, and those objects. */
export function extractStructures(
  apiPackage: ApiPackage,
  chosenNames: ReadonlyMap<string, string>,
): { roots: Record<string, NamedType>; structures: Structure[] } {
  const structures = new Map<string, Structure>();
  const extract = (schema: Schema, place: Place): Schema => {
    const inner = extractParts(schema, place);
    if (!inner.properties) return inner;
    const { nullable, default: fallback, deprecated, ...type } = inner;
    const chosenName = chosenNames.get(place.path.join("."));
    const family =
      chosenName ?? (Object.keys(inner.properties).length >= FIELDS_TO_MERGE_ANYWHERE ? "" : place.words.at(-1));
    const key = JSON.stringify([family, withoutDescriptions(type)], asText);
    const known = structures.get(key);
    const structure = known ?? { id: `#/${structures.size}`, type, places: [place], chosenName };
    structures.set(key, structure);
    if (known && isBetterPlace(place.words, known.places[0].words)) {
      known.places.unshift(place);
      known.type = type;
    } else known?.places.push(place);
    return withoutUndefined({
      $ref: structure.id,
      description: type.description,
      deprecated,
      nullable,
      default: fallback,
    });
  };
  const extractParts = <T extends Schema>(schema: T, place: Place): T =>
    mapParts(schema, (part, field) => extract(part, placeBelow(place, field)));
  // Outside a CRD, an alternative with a type of its own is a whole schema.
  const extractAlternatives = (root: NamedType, name: string): NamedType =>
    mapSchemas(root, (schema) => {
      if (schema.type || !(schema.anyOf ?? schema.oneOf)) return schema;
      const keyword = schema.anyOf ? "anyOf" : "oneOf";
      const place = { path: [name], words: [pascalCase(name), "Option"] };
      return { ...schema, [keyword]: schema[keyword]?.map((part) => extract(part, place)) };
    });
  const roots = mapValues(apiPackage.types, (type, name) =>
    extractParts(apiPackage.decoding === "crd" ? type : extractAlternatives(type, name), rootPlace(name)),
  );
  return { roots, structures: [...structures.values()] };
}
