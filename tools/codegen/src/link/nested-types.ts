// Gives every nested object a named type of its own, after the place nearest a root where it stands.
import { splitRef } from "../model/library.js";
import type { ApiPackage, NamedType, Schema } from "../model/schema.js";
import { mapParts, mapSchemas, sortedByKey } from "../model/visit.js";
import { extractStructures, type Place, placeBelow, rootPlace, type Structure } from "./structures.js";
import { NameRegistry, namesFor, pascalCase } from "./type-names.js";

/** Type names by place, such as `Rollout.spec.strategy.canary.steps`. Lists and maps add nothing to a place. */
export type NamesByPlace = ReadonlyMap<string, string>;

/** What a user's output already calls the type at a path: the name used there, the type's own, and its other aliases. */
export type EarlierNames = (path: readonly string[]) => [used: string, own: string, ...aliases: string[]] | undefined;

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

/** If a merged type has come apart, each name stays with the place that used it, so those are taken first. */
function keepEarlierNames(types: readonly Named[], earlier: EarlierNames, registry: NameRegistry): void {
  const found = types.map((named) => ({ named, lists: named.places.flatMap(({ path }) => [earlier(path) ?? []]) }));
  for (const count of [1, Infinity]) {
    for (const { named, lists } of found) {
      for (const list of lists) named.names.push(...list.slice(0, count).filter((name) => registry.take(name)));
    }
  }
  for (const { named, lists } of found) {
    const own = lists.find(([, name]) => named.names.includes(name as string))?.[1];
    if (own) named.names = [own, ...named.names.filter((name) => name !== own)];
  }
}

function rank({ chosenName, places }: Structure): number {
  return chosenName ? 0 : places[0].words.length;
}

/**
 * Also makes the names of the package's own types safe as identifiers, and returns their new names. With `earlier`, which
 * is for code that users import from, no name is ever withdrawn, and a merged type has an alias at each of its places.
 */
export function nameNestedTypes(
  apiPackage: ApiPackage,
  chosenNames: NamesByPlace = new Map(),
  earlier?: EarlierNames,
): { apiPackage: ApiPackage; renamed: ReadonlyMap<string, string> } {
  const { roots, structures } = extractStructures(apiPackage, chosenNames);
  // Of Pool and IPool, only one can keep its name.
  const rootNames = Object.keys(roots).sort((a, b) => a.length - b.length);
  const named: (Named & { candidates: Iterable<string> })[] = [
    ...rootNames.map((name) => ({
      id: `#${name}`,
      type: roots[name] as NamedType,
      places: [rootPlace(name)] as Named["places"],
      names: [],
      candidates: [pascalCase(name)],
    })),
    ...structures
      .sort((a, b) => rank(a) - rank(b))
      .map(({ chosenName, ...structure }) => ({
        ...structure,
        names: [],
        candidates: [...(chosenName ? [chosenName] : []), ...namesFor(structure.places[0].words)],
      })),
  ];
  const registry = new NameRegistry();
  if (earlier) keepEarlierNames(named, earlier, registry);
  for (const { names, candidates } of named) if (names.length === 0) names.push(registry.claim(candidates));

  const ownNames = new Map(named.map(({ id, names }) => [id, names[0] as string]));
  const relink = (schema: Schema): Schema =>
    schema.$ref?.startsWith("#") ? { ...schema, $ref: `#${ownNames.get(schema.$ref)}` } : schema;
  const types = (earlier ? withAliases(named, earlier, registry) : named).map(({ id, type }) => [
    ownNames.get(id),
    mapSchemas(type, relink),
  ]);
  return {
    apiPackage: { ...apiPackage, types: sortedByKey(Object.fromEntries(types)) },
    renamed: new Map(rootNames.map((name) => [name, ownNames.get(`#${name}`) as string])),
  };
}

// A merged type is named after one of its places, and that name misleads at the others: the permitted names of a
// certificate would be `INameConstraintsExcluded`. So each field that holds one gets an alias that fits it.

export interface Named extends Omit<Structure, "chosenName"> {
  /** Its own name, and then its aliases. */
  names: string[];
}

/** `places` are those of one field, of which there are several if the type that has it was merged too. */
function fittingName({ names }: Named, places: Place[], earlier: EarlierNames, registry: NameRegistry): string {
  for (const { path, words } of places) {
    const [used = "", own] = earlier(path) ?? [];
    // 1.0.0 wrote no aliases, so a type's own name may be one that never fitted here.
    if (names.includes(used) && (used !== own || [...namesFor(words)].includes(used))) return used;
  }
  for (const candidate of namesFor(places[0]?.words ?? [])) {
    if (names.includes(candidate)) return candidate;
    if (registry.take(candidate)) {
      names.push(candidate);
      return candidate;
    }
  }
  return names[0] as string;
}

/** The types with `alias` on their references and their own `aliases`. A type that stands in one place needs none. */
function withAliases(types: readonly Named[], earlier: EarlierNames, registry: NameRegistry): Named[] {
  const byId = new Map(types.map((named) => [named.id, named]));
  const choose = <T extends Schema>(schema: T, places: Place[]): T =>
    mapParts(schema, (part, field) => {
      const partPlaces = places.map((place) => placeBelow(place, field));
      const target = byId.get(part.$ref ?? "");
      if (!target) return choose(part, partPlaces);
      const alias = target.places.length > 1 && fittingName(target, partPlaces, earlier, registry);
      return alias && alias !== target.names[0] ? { ...part, alias } : part;
    });
  return types
    .map((named) => ({ ...named, type: choose(named.type, named.places) }))
    .map((named) =>
      named.names.length > 1 ? { ...named, type: { ...named.type, aliases: named.names.slice(1).sort() } } : named,
    );
}
