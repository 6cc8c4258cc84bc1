// The snapshots of Kubernetes' own groups, each the union of the releases.
import { basename, join } from "node:path";
import {
  type ApiPackage,
  type Definitions,
  InputError,
  type Library,
  minorOf,
  ownerOf,
  partition,
  releasesOf,
} from "@kubekinds/codegen/internal";
import { ROOT } from "../workspace.js";
import { applyFixup, deprecatedKinds, enumValueFixups, keepDiscoveryTypes } from "./fixups.js";
import { beforeRelease, withRelease } from "./releases.js";
import { definitionsOf, factsOf, readUpstream, type Upstream } from "./upstream.js";

// The API server sends AdmissionReview and ConversionReview, and serves neither, so its OpenAPI files lack them.
const FOLDER = "tools/groups/data/webhook-types";

function withWebhookTypes(described: Definitions, webhookTypes: Upstream): Definitions {
  const ours = definitionsOf(webhookTypes);
  const stale = Object.keys(ours).find((id) => id in described);
  if (stale) throw new InputError(`Kubernetes now describes ${stale} itself, so remove it from ${FOLDER}`);
  return { ...described, ...ours };
}

function releaseOfFolder(folder: string): string {
  const release = /^v?(1\.\d+)/.exec(basename(folder))?.[1];
  if (!release) throw new InputError(`${folder} must be named after its Kubernetes version, such as 1.37 or 1.37.2`);
  return release;
}

/** The folders, oldest first. They must have each of the `known` releases or, with `keepsEarlier`, each from their first on. */
export function inOrderOfRelease(
  folders: readonly string[],
  known: readonly string[],
  keepsEarlier = false,
): { folder: string; release: string }[] {
  const releases = folders.map((folder) => ({ folder, release: releaseOfFolder(folder) }));
  releases.sort((a, b) => minorOf(a.release) - minorOf(b.release));
  const first = (keepsEarlier ? releases[0]?.release : known[0]) as string;
  const given = releases.map(({ release }) => release);
  const wanted = [...known.filter((release) => minorOf(release) < minorOf(first)), ...given];
  const hasGap = wanted.some((release, index) => minorOf(release) !== minorOf(wanted[0] as string) + index);
  if (hasGap || known.some((release) => !wanted.includes(release))) {
    throw new InputError(`give each release from ${first} to the newest, once and with none left out`);
  }
  return releases;
}

export async function refreshKubernetes(folders: readonly string[], library: Library): Promise<ApiPackage[]> {
  const releases = inOrderOfRelease(folders, releasesOf(library), true);
  const first = releases[0]?.release as string;
  const earlier = [...library.values()].flatMap((apiPackage) => beforeRelease(apiPackage, first) ?? []);
  const packages = new Map(earlier.map((apiPackage) => [apiPackage.name, apiPackage]));
  const webhookTypes = await readUpstream(join(ROOT, FOLDER), FOLDER);
  for (const { folder, release } of releases) {
    const upstream = await readUpstream(folder, `The OpenAPI description of Kubernetes ${basename(folder)}`);
    const described = definitionsOf(upstream);
    const describedGroups = new Set(Object.keys(described).map((id) => ownerOf(id)[0]));
    for (const next of partition(withWebhookTypes(described, webhookTypes))) {
      const { origin } = describedGroups.has(next.name) ? upstream : webhookTypes;
      packages.set(next.name, withRelease(packages.get(next.name), factsOf(next, origin), release));
    }
    for (const fixup of enumValueFixups(release)) applyFixup(packages, fixup);
  }
  keepDiscoveryTypes(packages);
  applyFixup(packages, deprecatedKinds);
  return [...packages.values()];
}
