// Reads a package's table of immutable fields. An entry that matches nothing is an error, so that a misspelt name cannot
// switch a rule off.
import { type ApiPackage, InputError, type Library, splitRef } from "@kubekinds/codegen/internal";
import { readTables, sourcesOf } from "./constraint-files.js";

const FILES = "src/updates/*.yaml";
const FIELD_LISTS = ["immutable", "immutableOnceSet", "checksOnlyChanged"];
const KEYS = [...FIELD_LISTS, "advice", "allowsIfPresent", "skipsNameSince"];

/** As `UpdateFacts` in the runtime. */
type Facts = Record<string, unknown>;

function hasField(library: Library, packageName: string, typeName: string, [name = "", ...rest]: string[]): boolean {
  const field = library.get(packageName)?.types[typeName]?.properties?.[name];
  if (!field || rest.length === 0) return !!field;
  const [owner, target] = splitRef(field.$ref ?? "");
  return hasField(library, owner || packageName, target, rest);
}

export function assertUpdateFactsMatch({ name, types }: ApiPackage, library: Library): void {
  for (const [kind, facts] of Object.entries(readTables(name, FILES))) {
    const fields = FIELD_LISTS.flatMap((key) => (facts[key] ?? []) as string[]);
    const unknown = !types[kind]?.kind
      ? kind
      : (Object.keys(facts).find((key) => !KEYS.includes(key)) ??
        fields.find((field) => !hasField(library, name, kind, field.split("."))));
    if (unknown) throw new InputError(`${name}/${FILES}: ${unknown} is no kind, key or field`);
  }
}

/** The package's own entry, or else that of the nearest version that it is like. */
export function updateFactsOf(packageName: string, kind: string): Facts | undefined {
  return sourcesOf(packageName, kind)
    .map((source) => readTables(source, FILES)[kind])
    .find(Boolean);
}
