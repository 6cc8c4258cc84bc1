// Which packages a run writes.

import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import {
  atRelease,
  type EarlierNames,
  isOpenApi,
  loadUserPackages,
  type OutputFile,
  type Selection,
  type Source,
  withShipped,
} from "@kubekinds/codegen/internal";
import { UsageError } from "@kubekinds/repository/internal";
import { findFolderWith, LOCK_FILE } from "@kubekinds/repository/internal/files";
import {
  entriesOf,
  placeOf,
  readLock,
  readLockedText,
  readSources,
  sourcesIn,
} from "@kubekinds/repository/internal/lock";
import { describeReleases, parseRelease } from "@kubekinds/runtime/internal";
import { loadShippedModels } from "../../shipped-models.js";

export type EarlierNamesOf = (packageName: string) => EarlierNames;

/** The type names that an earlier run wrote in the output folder, with or without --package. Programs import them. */
export async function earlierNamesIn(folder: string): Promise<EarlierNamesOf> {
  const { readEarlierNames } = await import("@kubekinds/interfaces");
  return (packageName) => {
    const path = ["src", "."].map((root) => join(folder, root, packageName, "types.ts")).find(existsSync);
    return readEarlierNames(path ? readFileSync(path, "utf8") : "");
  };
}

async function loadPackages(
  inputs: string[],
  locked: Source[],
  shipped: boolean,
  earlierNamesOf?: EarlierNamesOf,
): Promise<Selection> {
  const catalog = loadShippedModels();
  if (shipped && inputs.length + locked.length === 0) return withShipped([], catalog);
  // With nothing else to write, no input means standard input.
  const sources = [...locked, ...(inputs.length > 0 || locked.length === 0 ? await readSources(inputs) : [])];
  const own = loadUserPackages(sources, catalog, shipped, earlierNamesOf);
  // The OpenAPI of a cluster with no CRDs adds nothing to the shipped kinds.
  if (own.packages.length === 0 && !(shipped && sources.some(({ document }) => isOpenApi(document))))
    throw new UsageError("the input holds no CRD with a served version, and no OpenAPI schema");
  return shipped ? withShipped(own.packages, catalog) : own;
}

export async function loadSelection(
  inputs: string[],
  locked: Source[],
  shipped: boolean,
  kubernetesVersion: string | undefined,
  earlierNamesOf?: EarlierNamesOf,
): Promise<Selection> {
  const release = kubernetesVersion === undefined ? undefined : parseRelease(kubernetesVersion);
  if (kubernetesVersion !== undefined && !release) {
    throw new UsageError(
      `--kubernetes-version is "${kubernetesVersion}", but it must name one of ${describeReleases()}`,
    );
  }
  const loaded = await loadPackages(inputs, locked, shipped, earlierNamesOf);
  return release ? atRelease(loaded, release) : loaded;
}

export interface Locked {
  sources: Source[];
  /** The generated code has the makers' descriptions and rules, so their licences go with it. */
  notices: OutputFile[];
}

/** The CRDs in kubekinds.lock. Its public schemas are left out, as they lack the plural and scope that a class states. */
export function readLocked(): Locked {
  const lock = readLock(findFolderWith(LOCK_FILE) ?? ".");
  const entries = entriesOf(lock.projects);
  const crds = entries.filter(({ file }) => file.type === "crds");
  if (crds.length === 0) throw new UsageError(`found no ${LOCK_FILE} with CRDs; run kubekinds add first`);
  const notices = entries.filter(
    ({ file, source }) => file.type === "notice" && crds.some((crd) => crd.source === source),
  );
  return {
    sources: crds.flatMap((entry) => sourcesIn(readLockedText(lock, entry), placeOf(entry))),
    notices: notices.map((entry) => {
      const { project, source, file } = entry;
      const component = lock.projects[project]?.[0] === source ? "" : `${basename(source.repository)}/`;
      const contents = readLockedText(lock, entry).replaceAll("\r\n", "\n");
      return { path: `licenses/${project}/${component}${basename(file.path)}`, contents };
    }),
  };
}
