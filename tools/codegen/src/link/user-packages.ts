// From the documents that a user gives to packages that are ready to emit.
import { isDns1035Label, isDnsSubdomain, ownValue } from "@kubekinds/runtime/internal";
import { InputError, naming } from "../input-error.js";
import { loadCrds, type Source } from "../load/crd.js";
import { withKubernetesEncodings } from "../load/kubernetes-types.js";
import { type Definitions, isOpenApi, loadOpenApi, mergeDefinitions } from "../load/openapi.js";
import { structural } from "../load/structural.js";
import { type Library, libraryOf, splitRef } from "../model/library.js";
import type { ApiPackage, NamedType, Schema } from "../model/schema.js";
import { mapSchemas, mapValues, refsIn, withoutUndefined } from "../model/visit.js";
import { type EarlierNames, nameNestedTypes } from "./nested-types.js";
import { ownerOf, partition, withoutDefaults } from "./ownership.js";
import { linkSharedTypes } from "./shared-types.js";

function couldBeCustom(apiVersion: string): boolean {
  const [group = "", version = "", ...rest] = apiVersion.split("/");
  return rest.length === 0 && isDnsSubdomain(group) && isDns1035Label(version);
}

function shippedType(shipped: Library, packageName: string, typeName: string): NamedType | undefined {
  return ownValue(shipped.get(packageName)?.types, typeName);
}

/**
 * Leaves out the definitions that our packages already have. They are all kept if the input describes nothing else, or if
 * it refers to a built-in type that we do not ship.
 */
function withoutShipped(definitions: Definitions, hasOthers: boolean, shipped: Library): Definitions {
  const own = Object.entries(definitions).filter(
    ([id]) => !shipped.has(ownerOf(id)[0]) && !id.startsWith("io.k8s.api."),
  );
  const isMissing = (ref: string): boolean => ref.startsWith("io.k8s.api") && !shippedType(shipped, ...ownerOf(ref));
  const isCovered = (own.length > 0 || hasOthers) && !own.some(([, type]) => refsIn(type).some(isMissing));
  return isCovered ? Object.fromEntries(own) : definitions;
}

/** A cluster's OpenAPI describes custom resources too: kinds that are wholly inline but for their metadata. */
function asCustomResources(apiPackage: ApiPackage): ApiPackage | undefined {
  const types = Object.values(apiPackage.types);
  const apiVersion = types[0]?.kind?.apiVersion ?? "";
  const isInline = (type: NamedType): boolean =>
    type.kind?.apiVersion === apiVersion &&
    (!!type.kind.listOf || refsIn(type).every((ref) => ref.startsWith("apimachinery#")));
  if (!couldBeCustom(apiVersion) || !types.every(isInline)) return undefined;
  return {
    ...apiPackage,
    name: apiVersion,
    decoding: "crd",
    types: mapValues(apiPackage.types, (type) => (type.kind?.listOf ? type : structural(type, true))),
  };
}

/** Where the input describes a built-in type again, what we know of the server's behaviour still holds. */
function asGoTypes(apiPackage: ApiPackage, shipped: Library): ApiPackage {
  const types = mapValues(apiPackage.types, (described, typeName): NamedType => {
    const type = withoutDefaults(described);
    const known = shippedType(shipped, apiPackage.name, typeName);
    const correct = (field: Schema, name: string): Schema => {
      const { required, empty, enum: values, level, secret } = ownValue(known?.properties, name)?.constraint ?? {};
      return known
        ? { ...field, constraint: withoutUndefined({ required, empty, enum: values, level, secret }) }
        : field;
    };
    // Each API has its own format for names, and OpenAPI does not state it.
    const nameRule = type.kind && known?.nameRule !== false && "pathSegment";
    return withoutUndefined({ ...type, nameRule, properties: type.properties && mapValues(type.properties, correct) });
  });
  return { ...apiPackage, types };
}

function assertNoAliasCycle(definitions: Definitions): void {
  const sound = new Set<string>();
  for (const start of Object.keys(definitions)) {
    const chain = new Set<string>();
    for (let id: string | undefined = start; id !== undefined && !sound.has(id); id = ownValue(definitions, id)?.$ref) {
      if (chain.has(id)) throw new InputError(`${JSON.stringify(id)} is nothing but a reference to itself`);
      chain.add(id);
    }
    for (const id of chain) sound.add(id);
  }
}

function loadDescribed(sources: readonly Source[], hasOthers: boolean, shipped: Library): ApiPackage[] {
  const entries = sources.flatMap(({ origin, document }) =>
    isOpenApi(document) ? [naming(origin, () => loadOpenApi(document))] : [],
  );
  const definitions = withoutShipped(withKubernetesEncodings(mergeDefinitions(entries)), hasOthers, shipped);
  assertNoAliasCycle(definitions);
  return partition(definitions, (ref) => !!shippedType(shipped, ...splitRef(ref))).map(
    (apiPackage) =>
      (shipped.has(apiPackage.name) ? undefined : asCustomResources(apiPackage)) ?? asGoTypes(apiPackage, shipped),
  );
}

/**
 * Documents that are neither CRDs nor OpenAPI are passed over. The library has the shipped packages too, and
 * `isBesideShipped` says that they will be written as well. `earlierNamesOf` is for output whose names users import.
 */
export function loadUserPackages(
  sources: readonly Source[],
  shipped: Library,
  isBesideShipped: boolean = false,
  earlierNamesOf?: (packageName: string) => EarlierNames,
): { packages: ApiPackage[]; library: Library } {
  const crds = loadCrds(sources);
  const described = loadDescribed(sources, isBesideShipped || crds.length > 0, shipped);
  const loaded = [...libraryOf([...described, ...crds]).values()];
  const unnamed = libraryOf([...shipped.values(), ...loaded]);
  const named = new Map(
    loaded.map((apiPackage) => [
      apiPackage.name,
      apiPackage.decoding === "crd"
        ? nameNestedTypes(linkSharedTypes(apiPackage, unnamed), undefined, earlierNamesOf?.(apiPackage.name))
        : nameNestedTypes(apiPackage),
    ]),
  );
  const followRename = (schema: Schema): Schema => {
    const [packageName, typeName] = splitRef(schema.$ref ?? "");
    const newName = named.get(packageName)?.renamed.get(typeName);
    return newName ? { ...schema, $ref: `${packageName}#${newName}` } : schema;
  };
  const packages = [...named.values()].map(({ apiPackage }) => ({
    ...apiPackage,
    types: mapValues(apiPackage.types, (type) => mapSchemas(type, followRename)),
  }));
  return { packages, library: libraryOf([...shipped.values(), ...packages]) };
}
