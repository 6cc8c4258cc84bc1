import { existsSync } from "node:fs";
import { UsageError } from "@kubekinds/repository/internal";
import { applyChanges, findFolderWith, LOCK_FILE } from "@kubekinds/repository/internal/files";
import {
  type Contents,
  entriesOf,
  fetchProject,
  fetchPublicSchemas,
  findProjects,
  type Lock,
  type LockedProjects,
  type LockedSource,
  PROJECTS,
  type Project,
  PUBLIC_SCHEMAS,
  readLock,
  restoreFiles,
  STORE,
  shownVersion,
  tagOf,
  updateLock,
  withoutVersion,
} from "@kubekinds/repository/internal/lock";
import { describeLocked, leftOut, pinIfPossible } from "../add/command.js";
import { explainingFaults } from "../generate/explaining-faults.js";
import { CONFIG_FILE } from "../options/option.js";
import { count, say } from "../terminal.js";
import { parseOptions } from "../usage.js";
import { firstConfig, type Survey, surveyRepository } from "./survey.js";

const HELP = `Usage: kubekinds init

Sets up the repository in the working folder. Writes ${CONFIG_FILE} if there is none, and pins in ${LOCK_FILE} the
remote charts, bases and files that it uses, as kubekinds add does. For the custom kinds whose CRDs it does not install,
fetches them with git: from their makers, or else from the public schema catalogue. Run it again when new kinds turn up.

Options:
  -h, --help  Show this
`;

function stillUnknown(kinds: readonly string[], projects: LockedProjects): string[] {
  const locked = new Set(entriesOf(projects).flatMap(({ file }) => file.kinds));
  return kinds.filter((id) => !locked.has(id));
}

interface Fetched {
  projects: LockedProjects;
  /** Why a project could not be fetched, by its name. */
  failures: Map<string, string>;
  /** The kinds that no source has, which leaves out those of a source that failed. */
  missing: string[];
}

/** The release that the repository shows, or else the catalogue's. */
async function fetchRelease(name: string, texts: readonly string[], contents: Contents): Promise<LockedSource[]> {
  const project = PROJECTS[name] as Project;
  const version = shownVersion(name, texts);
  if (!version) return fetchProject(project, project.tag, contents);
  return fetchProject(project, tagOf(version, project.tag), contents).catch((error: Error) => {
    throw new UsageError(
      `the repository shows ${version}, but ${error.message}; choose with kubekinds add ${name}@VERSION`,
    );
  });
}

/** Fetches what defines the unknown kinds. */
async function fetchDefinitions({ unknownKinds, texts }: Survey, lock: Lock, contents: Contents): Promise<Fetched> {
  // An installed CRD that does not serve an object's version shows a fault, which no other release may hide.
  const installed = new Set(Object.values(lock.installed).flatMap(({ kinds }) => kinds.map(withoutVersion)));
  const [kinds, locked] = [unknownKinds.filter((id) => !installed.has(withoutVersion(id))), lock.projects];
  const projects: LockedProjects = {};
  const failures = new Map<string, string>();
  const tried = new Set(Object.keys(locked));
  let unknown = stillUnknown(kinds, locked);
  const take = async (name: string, fetch: () => Promise<LockedSource[]>): Promise<void> => {
    tried.add(name);
    try {
      const sources = await fetch();
      const rest = stillUnknown(unknown, { sources });
      // The repository may be for an older release, whose versions this one no longer serves.
      if (rest.length === unknown.length) return;
      [projects[name], unknown] = [sources, rest];
      say(`Fetched ${describeLocked(name, sources)}`);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      failures.set(name, error.message);
    }
  };
  for (const id of kinds) {
    const [group, version, kind = ""] = id.split("/");
    for (const name of findProjects(`${group}/${version}`, kind)) {
      if (!tried.has(name) && unknown.includes(id)) await take(name, () => fetchRelease(name, texts, contents));
      // A lesser source would stay in the lock, long after the makers could be reached again.
      if (failures.has(name)) unknown = unknown.filter((other) => other !== id);
    }
  }
  if (unknown.length > 0)
    await take(PUBLIC_SCHEMAS, async () => [await fetchPublicSchemas(unknown, locked[PUBLIC_SCHEMAS]?.[0], contents)]);
  return { projects, failures, missing: failures.has(PUBLIC_SCHEMAS) ? [] : unknown };
}

async function init(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, { help: { type: "boolean", short: "h" } });
  if (values.help) {
    process.stdout.write(HELP);
    return 0;
  }
  if (positionals.length > 0) throw new UsageError("init takes no path; run it in the repository's root");
  const root = findFolderWith(LOCK_FILE, CONFIG_FILE) ?? ".";
  if (root !== ".") throw new UsageError(`this repository is set up in ${root}; run kubekinds init there`);
  const lock = readLock(".");
  const contents: Contents = new Map();
  // The survey needs what is locked already.
  if ((await restoreFiles(lock, contents)) > 0) await updateLock(".", contents, (current) => current);
  const pinned = await pinIfPossible(lock);
  const survey = await surveyRepository(existsSync(CONFIG_FILE), pinned.missing);
  const { projects, failures, missing } = await fetchDefinitions(survey, readLock("."), contents);

  const written = [];
  if (Object.keys(projects).length > 0) {
    // A version that another run has locked meanwhile stays. The public schemas have none, and only grow.
    const schemas = projects[PUBLIC_SCHEMAS] && { [PUBLIC_SCHEMAS]: projects[PUBLIC_SCHEMAS] };
    await updateLock(".", contents, (current) => ({ projects: { ...projects, ...current.projects, ...schemas } }));
  }
  if (pinned.isChanged || Object.keys(projects).length > 0) written.push(LOCK_FILE, STORE);
  if (!existsSync(CONFIG_FILE)) {
    await applyChanges([{ path: CONFIG_FILE, contents: firstConfig(survey) }], ".");
    written.push(CONFIG_FILE);
  }
  if (missing.length > 0)
    say(`Found no schema for ${count(missing.length, "kind")}. Supply the CRDs with --crd, or skip them:`);
  for (const id of missing) say(`  ${id}`);
  const reasons = [...pinned.failures, ...[...failures].map(([name, reason]) => `${name}: ${reason}`)];
  const next = reasons.length > 0 ? "" : " Commit them, and run: kubekinds validate .";
  if (written.length > 0) say(`Wrote ${written.join(", ")}.${next}`);
  if (reasons.length > 0) throw leftOut(reasons, "init");
  if (written.length === 0) say("Nothing to add.");
  return 0;
}

export function runInit(args: string[]): Promise<number> {
  return explainingFaults(init(args));
}
