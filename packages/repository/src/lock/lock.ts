// kubekinds.lock: which files of which commits a repository takes its custom kinds from.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isObject } from "@kubekinds/runtime/internal";
import { decodeText } from "../files/decode-text.js";
import { isInRepository, LOCK_FILE, OUTSIDE, repositoryOf } from "../files/repository.js";
import { UsageError } from "../usage-error.js";

/** Format 1 has only `projects`, and is still written where that is all there is. */
const FORMAT = 2;

export interface LockedFile {
  path: string;
  /** Of the bytes that the repository has. */
  sha256: string;
  type: "crds" | "schema" | "notice";
  /** Such as `cert-manager.io/v1/Certificate`, so that a run opens only the files that it needs. */
  kinds: string[];
}

export interface LockedSource {
  repository: string;
  /** Absent for the public schema catalogue, which has no releases. */
  tag?: string;
  commit: string;
  /** The globs of --path, for later versions. Absent where the catalogue's serve. */
  paths?: string[] | undefined;
  files: LockedFile[];
}

/** By project. The first source is the project's own repository, and any others are its components. */
export type LockedProjects = Record<string, LockedSource[]>;

/** A remote chart, tree or file. */
export interface Pin {
  /** The version, commit or digest that the reference led to. */
  resolved?: string | undefined;
  /** Of a chart's archive, of a file, or of our archive of a tree. */
  sha256: string;
  /** The command line named it, so it stays though nothing uses it. */
  named?: true | undefined;
}

export interface Locked {
  projects: LockedProjects;
  /** By their references, such as `chart oci://registry.example/charts/web@1.x`. */
  pins: Record<string, Pin>;
  /** The CRDs that rendering gave, by the root that installs them. */
  installed: Record<string, Pick<LockedFile, "sha256" | "kinds">>;
}

export interface Lock extends Locked {
  folder: string;
}

/** It becomes a folder's name, and part of a package's. */
export const PROJECT_NAME: RegExp = /^[a-z0-9][a-z0-9-]*$/;

function matches(value: unknown, pattern: RegExp): boolean {
  return typeof value === "string" && pattern.test(value);
}

function isListOf(value: unknown, isItem: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.every(isItem);
}

const SHA256 = /^[0-9a-f]{64}$/;

function definesKinds(file: unknown): file is Record<string, unknown> {
  return (
    isObject(file) &&
    matches(file.sha256, SHA256) &&
    isListOf(file.kinds, (kind) => matches(kind, /^[^/]+\/[^/]+\/[^/]+$/))
  );
}

function isFile(file: unknown): boolean {
  return definesKinds(file) && matches(file.path, /./) && matches(file.type, /^(crds|schema|notice)$/);
}

function isPin(pin: unknown): boolean {
  return isObject(pin) && matches(pin.sha256, SHA256) && matches(pin.resolved ?? "none", /^\w[\w.+:-]*$/);
}

function isSource(source: unknown): boolean {
  return (
    isObject(source) &&
    matches(source.repository, /./) &&
    matches(source.tag ?? "none", /./) &&
    matches(source.commit, /^[0-9a-f]{40,64}$/) &&
    isListOf(source.paths ?? [], (path) => matches(path, /./)) &&
    isListOf(source.files, isFile)
  );
}

/** The lock in a folder, which is empty if there is no such file. */
export function readLock(folder: string): Lock {
  const path = join(folder, LOCK_FILE);
  if (!existsSync(path)) return { folder, projects: {}, pins: {}, installed: {} };
  const damaged = (cause: string): UsageError =>
    new UsageError(`${path} is damaged: ${cause}. Restore it, or remove it and run kubekinds init`);
  if (!isInRepository(repositoryOf(folder), path)) throw damaged(`it ${OUTSIDE}`);
  let stored: unknown;
  try {
    stored = JSON.parse(decodeText(readFileSync(path)));
  } catch (error) {
    throw damaged((error as Error).message);
  }
  if (isObject(stored) && typeof stored.format === "number" && stored.format > FORMAT)
    throw new UsageError(`${path} was written by a newer kubekinds; upgrade to use it`);
  if (!isObject(stored) || (stored.format !== 1 && stored.format !== FORMAT) || !isObject(stored.projects))
    throw damaged("it has no format or no projects");
  const check = (part: string, isEntry: (entry: unknown, name: string) => boolean): unknown => {
    const entries = stored[part] ?? {};
    if (!isObject(entries)) throw damaged(`its ${part} is no mapping`);
    const [name] = Object.entries(entries).find(([key, entry]) => !isEntry(entry, key)) ?? [];
    if (name !== undefined) throw damaged(`the entry of ${JSON.stringify(name)} is not as kubekinds writes it`);
    return entries;
  };
  const projects = check("projects", (sources, name) => PROJECT_NAME.test(name) && isListOf(sources, isSource));
  return { folder, projects, pins: check("pins", isPin), installed: check("installed", definesKinds) } as Lock;
}

export function formatLock({ projects, pins, installed }: Locked): string {
  const sorted = (entries: object): object =>
    Object.fromEntries(Object.entries(entries).sort(([a], [b]) => (a < b ? -1 : 1)));
  const isPlain = Object.keys({ ...pins, ...installed }).length === 0;
  const rest = !isPlain && { pins: sorted(pins), installed: sorted(installed) };
  return `${JSON.stringify({ format: isPlain ? 1 : FORMAT, projects: sorted(projects), ...rest }, null, 2)}\n`;
}

export interface LockEntry {
  project: string;
  source: LockedSource;
  file: LockedFile;
}

export function entriesOf(projects: LockedProjects): LockEntry[] {
  return Object.entries(projects).flatMap(([project, sources]) =>
    sources.flatMap((source) => source.files.map((file) => ({ project, source, file }))),
  );
}

/** From `cert-manager.io/v1/Certificate` to `cert-manager.io/Certificate`. */
export function withoutVersion(id: string): string {
  return id.replace(/\/[^/]+/, "");
}
