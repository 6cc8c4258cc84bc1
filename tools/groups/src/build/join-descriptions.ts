// Where no npm package documents an API, the group's src/descriptions.yaml does, in our own words. A line that names
// nothing and a field that has no line are both errors, so the file cannot fall behind the snapshot.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type ApiPackage, InputError, mapValues, type NamedType } from "@kubekinds/codegen/internal";
import { parse } from "yaml";
import { folderOf } from "../workspace.js";

/** By type, a line for each field. `$type` describes the type itself. */
export type Descriptions = Record<string, Record<string, string>>;

const FIELDS_OF_EVERY_KIND: Record<string, string> = {
  apiVersion: "The API group and its version.",
  kind: "What sort of object this is.",
  metadata: "The object's name, namespace, labels and the like.",
};
const FIELDS_OF_EVERY_LIST: Record<string, string> = {
  ...FIELDS_OF_EVERY_KIND,
  metadata: "The list's version, and where its next page starts.",
  items: "The objects.",
};

export function withDescriptions(apiPackage: ApiPackage, descriptions: Descriptions): ApiPackage {
  const faults = Object.entries(descriptions).flatMap(([typeName, { $type, ...fields }]) => {
    const type = apiPackage.types[typeName];
    if (!type) return `${typeName} does not exist`;
    return Object.keys(fields).flatMap((name) => (type.properties?.[name] ? [] : `${typeName}.${name} does not exist`));
  });
  const describe = (type: NamedType, typeName: string): NamedType => {
    const fields = Object.values(type.properties ?? {});
    if (!type.properties || fields.some((field) => field.description)) return type;
    const common = type.kind && (type.kind.listOf ? FIELDS_OF_EVERY_LIST : FIELDS_OF_EVERY_KIND);
    const lines = { ...common, ...descriptions[typeName] };
    const properties = mapValues(type.properties, (field, name) => {
      if (typeof lines[name] !== "string") faults.push(`${typeName}.${name} has no line`);
      return { ...field, description: lines[name] as string };
    });
    return { ...type, ...(lines.$type && { description: lines.$type }), properties };
  };
  const types = mapValues(apiPackage.types, describe);
  if (faults.length > 0) throw new InputError(`${apiPackage.name}'s descriptions.yaml is stale: ${faults.join("; ")}`);
  return { ...apiPackage, types };
}

export function joinDescriptions(apiPackage: ApiPackage): ApiPackage {
  const file = join(folderOf(apiPackage.name), "src/descriptions.yaml");
  return existsSync(file)
    ? withDescriptions(apiPackage, parse(readFileSync(file, "utf8"), { merge: true }))
    : apiPackage;
}
