// Joins the flags, kubekinds.yaml and the defaults.

import { dirname, join } from "node:path";
import { clusterNotices, featureGatesProblem, wrongClusterOption } from "@kubekinds/cluster/internal";
import { UsageError } from "@kubekinds/repository/internal";
import {
  findFolderWith,
  fixedPart,
  isFolder,
  isWithin,
  realPath,
  repositoryOf,
} from "@kubekinds/repository/internal/files";
import type { CheckOptions } from "@kubekinds/runtime";
import { describeReleases, OLDEST_RELEASE, requestedRelease } from "@kubekinds/runtime/internal";
import type { Flags } from "./flags.js";
import { CONFIG_FILE, defaultOf, flagOf, type Option, type ValueOf } from "./option.js";
import { OPTIONS } from "./table.js";

export type Settings = { -readonly [Key in keyof typeof OPTIONS]: ValueOf<(typeof OPTIONS)[Key]> } & {
  paths: string[];
};

/** A config is the user's own if they name it, and it lies in none of the repositories that they check. */
function isUsersOwn({ paths, given: { config } }: Flags): boolean {
  if (typeof config !== "string") return false;
  const tops = (paths.length > 0 ? paths : ["."]).map((path) => repositoryOf(fixedPart(path)));
  const own = repositoryOf(config);
  return !tops.some((top) => top === own || isWithin(top, realPath(config)));
}

async function findConfig(flags: Flags, passesOver: boolean): Promise<Record<string, unknown>> {
  const { paths, given } = flags;
  if (given.noConfig) return {};
  const folder = findFolderWith(CONFIG_FILE);
  const file = (given.config as string | undefined) ?? (folder && join(folder, CONFIG_FILE));
  if (file === undefined) return {};
  const consent = isUsersOwn(flags) ? undefined : { top: repositoryOf(dirname(file)), given, passesOver };
  const config = await (await import("./config.js")).readConfig(file, consent);
  if (paths.some(isFolder) || !Array.isArray(config.ignore)) return config;
  // A run on single files, as by a commit hook, cannot tell whether the rest of the repository needs an ignore.
  return { ...config, ignore: config.ignore.map((rule) => ({ ...rule, place: undefined })) };
}

function merge(option: Option, configured: unknown, flag: unknown): unknown {
  const base = configured ?? defaultOf(option);
  if (flag === undefined) return base;
  if (option.type === "map") return { ...(base as object), ...(flag as object) };
  return option.adds ? [base, flag].flat() : flag;
}

/** `passesOver`: a key of the config that needs a flag's consent is left out, for a command that has no such flags. */
export async function readSettings(flags: Flags, passesOver: boolean = false): Promise<Settings> {
  const config = await findConfig(flags, passesOver);
  const values = Object.entries<Option>(OPTIONS).map(([key, option]) => [
    key,
    merge(option, config[key], flags.given[key]),
  ]);
  const settings = { ...Object.fromEntries(values), paths: flags.paths } as Settings;
  acceptCluster(settings);
  return settings;
}

/** Refuses a cluster that cannot be, and says once where the checks will differ from the cluster. */
export function acceptCluster(
  cluster: Pick<CheckOptions, "kubernetesVersion" | "featureGates"> &
    Record<"namespace" | "podSecurity", string | undefined>,
): void {
  if (!(requestedRelease(cluster) >= OLDEST_RELEASE)) {
    const expected = `one of ${describeReleases()}, or a newer one`;
    throw new UsageError(`--kubernetes-version is "${cluster.kubernetesVersion}", but it must name ${expected}`);
  }
  const problem = featureGatesProblem(cluster);
  if (problem) throw new UsageError(`--feature-gates: ${problem}`);
  const [option, expected] = wrongClusterOption(cluster) ?? [];
  if (option)
    throw new UsageError(`--${flagOf(option)} is ${JSON.stringify(cluster[option])}, but must be ${expected}`);
  for (const notice of clusterNotices(cluster)) process.stderr.write(`kubekinds: ${notice}\n`);
}
