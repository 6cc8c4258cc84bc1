import { existsSync } from "node:fs";
import { join } from "node:path";
import { MissingProgram, UsageError } from "@kubekinds/repository/internal";
import { findFolderWith, LOCK_FILE } from "@kubekinds/repository/internal/files";
import {
  type Contents,
  fetchProject,
  type Lock,
  type LockedSource,
  PROJECTS,
  readLock,
  readStored,
  restoreFiles,
  updateLock,
  withoutVersion,
} from "@kubekinds/repository/internal/lock";
import { ownValue } from "@kubekinds/runtime/internal";
import { explainingFaults } from "../generate/explaining-faults.js";
import { CONFIG_FILE } from "../options/option.js";
import { count, say } from "../terminal.js";
import { EXIT_INVALID, parseOptions } from "../usage.js";
import type { Pinned, PinRequest } from "./pins.js";
import { isChart, type Overrides, readChart, readRequest } from "./request.js";

const HELP = `Usage: kubekinds add [PROJECT[@VERSION] | CHART_URL[@VERSION]]... [OPTIONS]

Fetches a project's CRDs with git, keeps them in .kubekinds, and pins them in ${LOCK_FILE}. From then on,
kubekinds validate knows their kinds, offline. A chart's URL pins that chart, with its CRDs.

With no argument, brings the lock up to date: pins the remote charts, bases and files that the repository uses and the
CRDs that it installs, drops those that it no longer does, and fetches whatever .kubekinds lacks.

Options:
  --update           Move pinned ranges and branches to their newest: all, or those that the arguments are a part of
  --check            Write nothing, and exit with 1 if the lock is out of date
  --list             Show the projects of the catalogue
  --repository URL   The git repository of a project that the catalogue lacks, or of a fork
  --path GLOB        Where the CRDs are in the repository (repeatable)
  --out DIR          Also write the classes of every locked project, as kubekinds generate --locked does
  --target NAME      With --out: what to write (default: typescript)
  --package NAME     With --out: make DIR a publishable npm package
  -h, --help         Show this

Examples:
  kubekinds add
  kubekinds add --update podinfo
  kubekinds add oci://registry.example/charts/kilns@2.1.0
  kubekinds add gateway-api cert-manager@1.20.0
  kubekinds add keda --out src/kinds
  kubekinds add kilns@v2.1.0 --repository https://git.example.com/kilns --path 'config/crd/*.yaml'
`;

const OPTIONS = {
  update: { type: "boolean" },
  check: { type: "boolean" },
  list: { type: "boolean" },
  repository: { type: "string" },
  path: { type: "string", multiple: true },
  out: { type: "string" },
  target: { type: "string" },
  package: { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

const NOTHING_TO_PIN = "Nothing to pin. For CRDs, name a project of kubekinds add --list, or run kubekinds init.";

function listProjects(): void {
  const rows = Object.entries(PROJECTS).map(
    ([name, { tag, groups }]) => [`${name}@${tag.replace(/^\D+/, "")}`, groups.join(", ")] as const,
  );
  const width = Math.max(...rows.map(([name]) => name.length));
  for (const [name, groups] of rows) say(`${name.padEnd(width)}  ${groups}`);
}

/** Nothing is written until everything is fetched. */
async function addToLock(args: readonly string[], overrides: Overrides, lock: Lock): Promise<void> {
  const requests = args.map((argument) => readRequest(argument, overrides, lock));
  const contents: Contents = new Map();
  const fetched: Lock["projects"] = {};
  for (const { name, fetch } of requests) {
    if (!fetch) continue;
    const sources = await fetchProject(fetch.pointer, fetch.tag, contents);
    fetched[name] = sources.map(({ files, ...source }) => ({ ...source, paths: fetch.ownPaths, files }));
  }
  const projects = { ...lock.projects, ...fetched };
  const restored = await restoreFiles({ ...lock, projects }, contents);
  // Even with no change, this removes the files of an entry that the user has deleted.
  if (requests.length > 0 || existsSync(join(lock.folder, LOCK_FILE)))
    await updateLock(lock.folder, contents, (current) => ({ projects: { ...current.projects, ...fetched } }));
  for (const { name, fetch } of requests) {
    const verb = !fetch ? "Kept" : ownValue(lock.projects, name) ? "Updated to" : "Added";
    say(`${verb} ${describeLocked(name, projects[name] ?? [])}`);
  }
  if (restored > 0) say(`Restored ${count(restored, "file")}.`);
}

/** Where helm or kustomize is missing, `init` and a plain `add` still serve the lock's projects. */
export async function pinIfPossible(lock: Lock, request: PinRequest = {}): Promise<Pinned> {
  try {
    return await (await import("./pins.js")).pinRemotes(lock.folder, request);
  } catch (error) {
    const stored = Object.values({ ...lock.pins, ...lock.installed });
    const isNeeded =
      request.check ||
      request.update ||
      request.charts?.length ||
      stored.some(({ sha256 }) => !readStored(lock.folder, sha256));
    if (isNeeded || !(error instanceof MissingProgram)) throw error;
    say(`kubekinds: pinned no charts or bases: ${error.message}`, process.stderr);
    return { isChanged: false, failures: [], missing: error };
  }
}

export function leftOut(reasons: readonly string[], command: string): UsageError {
  const list = reasons.map((reason) => `\n  ${reason}`).join("");
  return new UsageError(
    `left out ${count(reasons.length, "download")}; run kubekinds ${command} again to retry:${list}`,
  );
}

async function add(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, OPTIONS);
  if (values.help || values.list) {
    if (values.help) process.stdout.write(HELP);
    else listProjects();
    return 0;
  }
  const { repository, path: paths, out, update, check } = values;
  if ((repository !== undefined || paths) && positionals.length !== 1)
    throw new UsageError("--repository and --path are for one project, as in kubekinds add NAME@TAG --path GLOB");
  const flags = (["out", "target", "package"] as const).flatMap((name) =>
    values[name] === undefined ? [] : `--${name}=${values[name]}`,
  );
  if (out === undefined && flags.length > 0) throw new UsageError("say where to write the classes with --out DIR");
  const lock = readLock(findFolderWith(LOCK_FILE, CONFIG_FILE) ?? ".");
  if (check && (out !== undefined || (positionals.length > 0 && !update)))
    throw new UsageError("--check is for the whole repository, and writes nothing; give it no project, chart or --out");
  const unmatched = update && positionals.find((word) => !Object.keys(lock.pins).some((key) => key.includes(word)));
  if (unmatched) throw new UsageError(`${LOCK_FILE} has no pin with ${JSON.stringify(unmatched)} in its name`);
  const added = update ? [] : positionals;
  const [charts, projects] = [added.filter(isChart).map(readChart), added.filter((argument) => !isChart(argument))];
  if (!check) await addToLock(projects, { repository, paths }, lock);
  if (charts.length > 0 || projects.length === 0) {
    const { isChanged, failures, missing } = await pinIfPossible(lock, {
      charts,
      update: update ? positionals : undefined,
      check,
    });
    if (failures.length > 0) throw leftOut(failures, "add");
    if (check && isChanged) return EXIT_INVALID;
    if (!isChanged && !missing)
      say(existsSync(join(lock.folder, LOCK_FILE)) ? `${LOCK_FILE} is up to date.` : NOTHING_TO_PIN);
  }
  return out === undefined ? 0 : (await import("../generate/command.js")).runGenerate(["--locked", ...flags]);
}

export function runAdd(args: string[]): Promise<number> {
  return explainingFaults(add(args));
}

/** Such as `keda v2.20.2 (0f1e2d3c): 6 kinds`. */
export function describeLocked(name: string, sources: readonly LockedSource[]): string {
  const ids = sources.flatMap(({ files }) => files.flatMap(({ kinds }) => kinds));
  const kinds = new Set(ids.map(withoutVersion));
  const { tag, commit = "" } = sources[0] ?? {};
  return `${name}${tag ? ` ${tag}` : ""} (${commit.slice(0, 8)}): ${count(kinds.size, "kind")}`;
}
