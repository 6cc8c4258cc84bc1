// Distils upstream API descriptions into the committed snapshots.
import { basename } from "node:path";
import {
  type ApiPackage,
  InputError,
  type Library,
  linkSharedTypes,
  loadCrds,
  mapValues,
  minorOf,
  type NamedType,
  nameNestedTypes,
  type Origin,
  ownerOf,
  partition,
  placesOf,
  releasesOf,
  splitRef,
  withoutDefaults,
  withoutDescriptions,
} from "@kubekinds/codegen/internal";
import { ROOT, readData, readSnapshots, writeFiles } from "../workspace.js";
import {
  applyFixup,
  deprecatedKinds,
  discoveryTypesInEveryRelease,
  enumValueFixups,
  lacksDiscoveryTypes,
  openshiftKinds,
} from "./fixups.js";
import { refreshedFiles } from "./refreshed-files.js";
import { beforeRelease, withRelease } from "./releases.js";
import { definitionsOf, readUpstream, type Upstream } from "./upstream.js";

function factsOf(apiPackage: ApiPackage, origin: Origin): ApiPackage {
  const strip = (type: NamedType): NamedType =>
    withoutDescriptions(apiPackage.decoding === "go" ? withoutDefaults(type) : type);
  return { ...apiPackage, origins: [origin], types: mapValues(apiPackage.types, strip) };
}

function releaseOfFolder(folder: string): string {
  const release = /^v?(1\.\d+)/.exec(basename(folder))?.[1];
  if (!release) throw new InputError(`${folder} must be named after its Kubernetes version, such as 1.37 or 1.37.2`);
  return release;
}

async function refreshKubernetes(folders: readonly string[], library: Library): Promise<ApiPackage[]> {
  const releases = folders.map((folder) => ({ folder, release: releaseOfFolder(folder) }));
  releases.sort((a, b) => minorOf(a.release) - minorOf(b.release));
  const first = releases[0]?.release as string;
  const given = releases.map(({ release }) => release);
  const wanted = [...releasesOf(library).filter((release) => minorOf(release) < minorOf(first)), ...given];
  const hasGap = wanted.some((release, index) => minorOf(release) !== minorOf(wanted[0] as string) + index);
  if (hasGap || releasesOf(library).some((release) => !wanted.includes(release))) {
    throw new InputError(`give each release from ${first} to the newest, once and with none left out`);
  }

  const earlier = [...library.values()].flatMap((apiPackage) => beforeRelease(apiPackage, first) ?? []);
  const packages = new Map(earlier.map((apiPackage) => [apiPackage.name, apiPackage]));
  for (const { folder, release } of releases) {
    const upstream = await readUpstream(folder, `The OpenAPI description of Kubernetes ${basename(folder)}`);
    for (const next of partition(definitionsOf(upstream))) {
      packages.set(next.name, withRelease(packages.get(next.name), factsOf(next, upstream.origin), release));
    }
    for (const fixup of enumValueFixups(release)) applyFixup(packages, fixup);
  }
  if (lacksDiscoveryTypes(packages)) applyFixup(packages, discoveryTypesInEveryRelease);
  applyFixup(packages, deprecatedKinds);
  return [...packages.values()];
}

function fromOpenApi(name: string, upstream: Upstream, library: Library): ApiPackage {
  const own = Object.entries(definitionsOf(upstream)).filter(([id]) => ownerOf(id)[0] === name);
  const isShipped = (ref: string): boolean => library.get(splitRef(ref)[0])?.types[splitRef(ref)[1]] !== undefined;
  const packages = new Map(
    partition(Object.fromEntries(own), isShipped).map((apiPackage) => [apiPackage.name, apiPackage]),
  );
  if (name === "openshift-apps") applyFixup(packages, openshiftKinds);
  const apiPackage = packages.get(name);
  if (!apiPackage) throw new InputError(`the files hold no CRD, and no type that belongs to ${name}`);
  return apiPackage;
}

function fromCrds(name: string, versions: readonly ApiPackage[], library: Library): ApiPackage {
  if (versions.length > 1)
    throw new InputError(`a package holds one group-version, but the CRDs serve ${versions.length}`);
  const known = library.get(name);
  const chosen = Object.entries(readData<Record<string, Record<string, string>>>("type-names")[name] ?? {});
  const names = new Map([...chosen, ...(known ? placesOf(known) : [])]);
  return nameNestedTypes(linkSharedTypes({ ...(versions[0] as ApiPackage), name }, library, names), names).apiPackage;
}

async function refreshGroup(
  name: string,
  folder: string,
  origin: string | undefined,
  library: Library,
): Promise<ApiPackage> {
  if (!origin)
    throw new InputError(
      `say where the files came from, as in --origin "argoproj/argo-rollouts v1.9.1, manifests/crds"`,
    );
  const upstream = await readUpstream(folder, origin);
  const versions = loadCrds(upstream.sources);
  return factsOf(
    versions.length > 0 ? fromCrds(name, versions, library) : fromOpenApi(name, upstream, library),
    upstream.origin,
  );
}

export async function refresh([name, ...folders]: readonly string[], origin?: string): Promise<void> {
  if (!name || !folders[0] || (name !== "kubernetes" && folders.length > 1)) {
    throw new InputError("usage: refresh kubernetes FOLDER... | refresh PACKAGE FOLDER --origin TEXT");
  }
  const library = readSnapshots();
  const packages =
    name === "kubernetes"
      ? await refreshKubernetes(folders, library)
      : [await refreshGroup(name, folders[0], origin, library)];
  await writeFiles(ROOT, refreshedFiles(library, packages));
}
