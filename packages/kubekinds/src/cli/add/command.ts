import { UsageError } from "@kubekinds/repository/internal";
import { findFolderWith, LOCK_FILE } from "@kubekinds/repository/internal/files";
import {
  type Contents,
  fetchProject,
  type Lock,
  type LockedSource,
  PROJECTS,
  readLock,
  restoreFiles,
  updateLock,
} from "@kubekinds/repository/internal/lock";
import { ownValue } from "@kubekinds/runtime/internal";
import { explainingFaults } from "../generate/explaining-faults.js";
import { CONFIG_FILE } from "../options/option.js";
import { count, say } from "../terminal.js";
import { parseOptions } from "../usage.js";
import { type Overrides, readRequest } from "./request.js";

const HELP = `Usage: kubekinds add [PROJECT[@VERSION]...] [OPTIONS]

Fetches a project's CRDs with git, keeps them in .kubekinds, and pins them in ${LOCK_FILE}. From then on,
kubekinds validate knows their kinds, offline. With no PROJECT, fetches whatever the lock names and .kubekinds lacks.

Options:
  --list             Show the projects of the catalogue
  --repository URL   The git repository of a project that the catalogue lacks, or of a fork
  --path GLOB        Where the CRDs are in the repository (repeatable)
  --out DIR          Also write the classes of every locked project, as kubekinds generate --locked does
  --target NAME      With --out: what to write (default: typescript)
  --package NAME     With --out: make DIR a publishable npm package
  -h, --help         Show this

Examples:
  kubekinds add gateway-api cert-manager@1.20.0
  kubekinds add keda --out src/kinds
  kubekinds add kilns@v2.1.0 --repository https://git.example.com/kilns --path 'config/crd/*.yaml'
`;

const OPTIONS = {
  list: { type: "boolean" },
  repository: { type: "string" },
  path: { type: "string", multiple: true },
  out: { type: "string" },
  target: { type: "string" },
  package: { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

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
  await updateLock(lock.folder, contents, (current) => ({ projects: { ...current.projects, ...fetched } }));
  for (const { name, fetch } of requests) {
    const verb = !fetch ? "Kept" : ownValue(lock.projects, name) ? "Updated to" : "Added";
    say(`${verb} ${describeLocked(name, projects[name] ?? [])}`);
  }
  if (restored > 0 || requests.length === 0)
    say(`Restored ${count(restored, "file")}; all that ${LOCK_FILE} names is here.`);
}

async function add(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, OPTIONS);
  if (values.help || values.list) {
    if (values.help) process.stdout.write(HELP);
    else listProjects();
    return 0;
  }
  const { repository, path: paths, out } = values;
  if ((repository !== undefined || paths) && positionals.length !== 1)
    throw new UsageError("--repository and --path are for one project, as in kubekinds add NAME@TAG --path GLOB");
  const flags = (["out", "target", "package"] as const).flatMap((name) =>
    values[name] === undefined ? [] : `--${name}=${values[name]}`,
  );
  if (out === undefined && flags.length > 0) throw new UsageError("say where to write the classes with --out DIR");
  const lock = readLock(findFolderWith(LOCK_FILE, CONFIG_FILE) ?? ".");
  if (positionals.length === 0 && Object.keys(lock.projects).length === 0)
    throw new UsageError("name a project, as in kubekinds add cert-manager; kubekinds add --list shows them");
  await addToLock(positionals, { repository, paths }, lock);
  return out === undefined ? 0 : (await import("../generate/command.js")).runGenerate(["--locked", ...flags]);
}

export function runAdd(args: string[]): Promise<number> {
  return explainingFaults(add(args));
}

/** Such as `keda v2.20.2 (0f1e2d3c): 6 kinds`. */
export function describeLocked(name: string, sources: readonly LockedSource[]): string {
  const ids = sources.flatMap(({ files }) => files.flatMap(({ kinds }) => kinds));
  const kinds = new Set(ids.map((id) => id.replace(/\/[^/]+/, "")));
  const { tag, commit = "" } = sources[0] ?? {};
  return `${name}${tag ? ` ${tag}` : ""} (${commit.slice(0, 8)}): ${count(kinds.size, "kind")}`;
}
