// Corrections to what upstream's files say. Each gives its reason, and fails once upstream no longer needs it.
import { type ApiPackage, InputError, type KindInfo, type NamedType, type Schema } from "@kubekinds/codegen/internal";
import { readData } from "../workspace.js";

export interface Fixup {
  name: string;
  reason: string;
  /** Changes the packages in place. */
  apply: (packages: Map<string, ApiPackage>) => void;
}

export function applyFixup(packages: Map<string, ApiPackage>, { name, reason, apply }: Fixup): void {
  const before = JSON.stringify([...packages.values()]);
  apply(packages);
  if (JSON.stringify([...packages.values()]) === before) {
    throw new InputError(`the fixup "${name}" changed nothing, so remove it. Its reason was: ${reason}`);
  }
}

export function typeIn(packages: Map<string, ApiPackage>, packageName: string, typeName: string): NamedType {
  const type = packages.get(packageName)?.types[typeName];
  if (!type) throw new InputError(`a fixup names ${packageName}'s ${typeName}, which does not exist`);
  return type;
}

const DISCOVERY_TYPES: string[] = [
  "APIGroup",
  "APIGroupList",
  "APIVersions",
  "GroupVersionForDiscovery",
  "Info",
  "ServerAddressByClientCIDR",
];

/** Only Swagger files describe these types, though every release has them. */
export function keepDiscoveryTypes(packages: Map<string, ApiPackage>): void {
  for (const name of DISCOVERY_TYPES) {
    const type = packages.get("apimachinery")?.types[name];
    delete type?.since;
    delete type?.until;
  }
}

/** One fixup per field, so that each fails on its own. */
export function enumValueFixups(release: string): Fixup[] {
  const byPackage = readData<Record<string, Record<string, Record<string, string[]>>>>("enum-values")[release] ?? {};
  return Object.entries(byPackage).flatMap(([packageName, fields]) =>
    Object.entries(fields).map(([place, values]) => ({
      name: `values of ${packageName} ${place} in ${release}`,
      reason: "Swagger files have no enums",
      apply(packages) {
        const [typeName = "", fieldName = ""] = place.split(".");
        const field = typeIn(packages, packageName, typeName).properties?.[fieldName];
        const holder: Schema = field?.items ?? field ?? {};
        const added = values.filter((value) => !holder.enum?.includes(value));
        if (holder.enum)
          holder.enumSpans = {
            ...holder.enumSpans,
            ...Object.fromEntries(added.map((value) => [value, { since: release }])),
          };
        holder.enum = [...(holder.enum ?? []), ...added].sort();
      },
    })),
  );
}

export const deprecatedKinds: Fixup = {
  name: "deprecated kinds",
  reason: "OpenAPI does not say which kinds the server warns of",
  apply(packages) {
    for (const [packageName, kinds] of Object.entries(
      readData<Record<string, Record<string, KindInfo["deprecation"]>>>("deprecations"),
    )) {
      for (const [kind, deprecation] of Object.entries(kinds)) {
        const info = packages.get(packageName)?.types[kind]?.kind;
        if (!info) throw new InputError(`deprecations.yaml names ${packageName}'s ${kind}, which is no kind`);
        info.deprecation = deprecation;
      }
    }
  },
};
