// Without a webhook, the server converts between versions by changing only `apiVersion`. A write through a version that
// lacks a field erases it, gets around its rules, and breaks later server-side applies. So the schemas must be the same.
import type { Schema } from "@kubekinds/codegen/internal/compile";
import { canonical, ownValue } from "@kubekinds/runtime/internal";
import type { Place } from "../faults.js";
import { withoutNotes } from "../zod/restrict.js";

const WAY_OUT = "versions can differ only if `conversion` has a webhook";

/** Without the schemas of its parts, and without an order that has no meaning. */
function textOf(schema: Schema, keyword: keyof Schema): string {
  if (keyword === "properties" || keyword === "items" || keyword === "additionalProperties")
    return String(!schema[keyword]);
  return canonical(keyword === "required" || keyword === "enum" ? schema[keyword]?.toSorted() : schema[keyword]);
}

function compare(schema: Schema, stored: Schema, place: Place, storage: string): void {
  const faults = place.faults.length;
  for (const name of Object.keys({ ...schema.properties, ...stored.properties })) {
    const [own, other] = [ownValue(schema.properties, name), ownValue(stored.properties, name)];
    if (own && other) compare(own, other, place.at(name), storage);
    else place.at(name).refuse(`is ${own ? "not" : "only"} in ${storage}, and ${WAY_OUT}`);
  }
  const [entry, storedEntry] = [schema, stored].map(({ items, additionalProperties }) => items ?? additionalProperties);
  if (entry && storedEntry) compare(entry, storedEntry, place.entry, storage);
  const keywords = Object.keys({ ...schema, ...stored }) as (keyof Schema)[];
  const differing = keywords.find((keyword) => textOf(schema, keyword) !== textOf(stored, keyword));
  if (differing && place.faults.length === faults)
    place.refuse(`differs from ${storage} in its ${differing}, and ${WAY_OUT}`);
}

/** `stored` is the schema of the version `storage`, in which objects are stored. */
export function refuseDifferences(schema: Schema, stored: Schema, place: Place, storage: string): void {
  compare(withoutNotes(schema), withoutNotes(stored), place, storage);
}
