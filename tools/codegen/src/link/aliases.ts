// A merged type is named after one of its places, and that name misleads at the others: the permitted names of a
// certificate would be `INameConstraintsExcluded`. So each field that holds one gets an alias that fits it.
import type { Schema } from "../model/schema.js";
import { mapParts } from "../model/visit.js";
import type { EarlierNames } from "./nested-types.js";
import { type Place, placeBelow, type Structure } from "./structures.js";
import { type NameRegistry, namesFor } from "./type-names.js";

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
export function withAliases(types: readonly Named[], earlier: EarlierNames, registry: NameRegistry): Named[] {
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
