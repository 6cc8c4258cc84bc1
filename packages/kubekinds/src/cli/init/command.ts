import { existsSync } from "node:fs";
import { UsageError } from "@kubekinds/repository/internal";
import { applyChanges, findFolderWith, LOCK_FILE } from "@kubekinds/repository/internal/files";
import type { Project } from "@kubekinds/repository/internal/lock";
import {
  type Contents,
  entriesOf,
  fetchProject,
  fetchPublicSchemas,
  findProjects,
  formatLock,
  type LockedProjects,
  PROJECTS,
  PUBLIC_SCHEMAS,
  readLock,
  restoreFiles,
  STORE,
  saveLock,
} from "@kubekinds/repository/internal/lock";
import { describeLocked } from "../add/command.js";
import { explainingFaults } from "../generate/explaining-faults.js";
import { CONFIG_FILE } from "../options/config-file.js";
import { count, say } from "../terminal.js";
import { parseOptions } from "../usage.js";
import { firstConfig, surveyRepository } from "./survey.js";

const HELP = `Usage: kubekinds init

Sets up the repository in the working folder. Writes ${CONFIG_FILE} if there is none, and fetches with git the CRDs
of the custom kinds that its manifests use: from their makers, or else from the public schema catalogue. Pins them in
${LOCK_FILE}, as kubekinds add does. Run it again when new kinds turn up.

Options:
  -h, --help  Show this
`;

function stillUnknown(kinds: readonly string[], projects: LockedProjects): string[] {
  const locked = new Set(entriesOf(projects).flatMap(({ file }) => file.kinds));
  return kinds.filter((id) => !locked.has(id));
}

/** Adds to `projects` what defines these kinds, each such as `cert-manager.io/v1/Certificate`. */
async function fetchDefinitions(kinds: string[], projects: LockedProjects, contents: Contents): Promise<void> {
  const tried = new Set(Object.keys(projects));
  for (const id of kinds) {
    const [group, version, kind = ""] = id.split("/");
    for (const name of findProjects(`${group}/${version}`, kind)) {
      if (tried.has(name) || stillUnknown([id], projects).length === 0) continue;
      tried.add(name);
      const project = PROJECTS[name] as Project;
      const sources = await fetchProject(project, project.tag, contents);
      // The repository may be for an older release, whose versions this one no longer serves.
      const unknown = stillUnknown(kinds, projects);
      if (stillUnknown(unknown, { [name]: sources }).length === unknown.length) continue;
      projects[name] = sources;
      say(`Fetched ${describeLocked(name, sources)}`);
    }
  }
  const rest = stillUnknown(kinds, projects);
  if (rest.length === 0) return;
  const schemas = [await fetchPublicSchemas(rest, projects[PUBLIC_SCHEMAS]?.[0], contents)];
  if (stillUnknown(rest, { schemas }).length === rest.length) return;
  projects[PUBLIC_SCHEMAS] = schemas;
  say(`Fetched ${describeLocked(PUBLIC_SCHEMAS, schemas)}`);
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
  if ((await restoreFiles(lock, contents)) > 0) await saveLock(lock, contents);
  const lockBefore = formatLock(lock.projects);
  const survey = await surveyRepository(existsSync(CONFIG_FILE));
  await fetchDefinitions(stillUnknown(survey.unknownKinds, lock.projects), lock.projects, contents);

  const written = [];
  if (formatLock(lock.projects) !== lockBefore) {
    await saveLock(lock, contents);
    written.push(LOCK_FILE, STORE);
  }
  if (!existsSync(CONFIG_FILE)) {
    await applyChanges([{ path: CONFIG_FILE, contents: firstConfig(survey) }], ".");
    written.push(CONFIG_FILE);
  }
  const missing = stillUnknown(survey.unknownKinds, lock.projects);
  if (missing.length > 0)
    say(`Found no schema for ${count(missing.length, "kind")}. Supply the CRDs with --crd, or skip them:`);
  for (const id of missing) say(`  ${id}`);
  say(
    written.length > 0 ? `Wrote ${written.join(", ")}. Commit them, and run: kubekinds validate .` : "Nothing to add.",
  );
  return 0;
}

export function runInit(args: string[]): Promise<number> {
  return explainingFaults(init(args));
}
