// Works out what a run would change in the output folder, and refuses to touch anything that an earlier run did not write.

import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type OutputFile, sortedByKey } from "@kubekinds/codegen/internal";
import { UsageError } from "@kubekinds/repository/internal";
import { type Change, isWithin, realPath } from "@kubekinds/repository/internal/files";
import { isObject } from "@kubekinds/runtime/internal";

export interface Plan {
  write: OutputFile[];
  remove: string[];
  /** All of it, in an order that leaves a folder which the next run can put right, wherever this one is killed. */
  changes: Change[];
}

function assertInside(folder: string, path: string): void {
  const [top, real] = [realPath(resolve(folder)), realPath(resolve(folder, path))];
  if (real === top || !isWithin(top, real)) throw new UsageError(`${JSON.stringify(path)} would lie outside ${folder}`);
}

function assertDistinct(files: readonly OutputFile[]): void {
  const seen = new Set<string>();
  for (const { path } of files) {
    // Windows and macOS do not tell case apart.
    if (seen.has(path.toLowerCase())) throw new UsageError(`two of the input's names would share the file ${path}`);
    seen.add(path.toLowerCase());
  }
}

/** Git may have checked the file out with CRLF. */
function isCurrent(path: string, contents: string): boolean {
  return lstatSync(path).isFile() && readFileSync(path, "utf8").replaceAll("\r\n", "\n") === contents;
}

export function planChanges(folder: string, target: string, files: readonly OutputFile[]): Plan {
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new UsageError(`--out ${folder} is a file, but it must be a folder`);
  const before = readLedger(folder);
  const after = { ...before, [target]: files.map(({ path }) => path).sort() };
  const ours = new Set([LEDGER, ...Object.values(before).flat()]);
  const kept = new Set(Object.values(after).flat());
  const wanted = [...files, ledgerFile(after)];
  assertDistinct(wanted);
  for (const path of [...ours, ...kept]) assertInside(folder, path);

  const entryAt = (path: string): ReturnType<typeof lstatSync> =>
    lstatSync(join(folder, path), { throwIfNoEntry: false });
  const write = wanted.filter(({ path, contents }) => !entryAt(path) || !isCurrent(join(folder, path), contents));
  const foreign = write.find(({ path }) => entryAt(path) && !(ours.has(path) && entryAt(path)?.isFile()));
  if (foreign)
    throw new UsageError(
      `${join(folder, foreign.path)} was not written by kubekinds; move it, or choose another --out`,
    );
  // One that is gone already may still have left an empty folder.
  const stale = [...ours].filter((path) => path !== LEDGER && !kept.has(path) && (entryAt(path)?.isFile() ?? true));
  // Until the last write, which is the true ledger, an interim one owns both the old files and the new.
  const interim = ledgerFile({ ...before, [target]: [...new Set([before[target] ?? [], after[target] ?? []].flat())] });
  const claim = write.at(-1)?.path === LEDGER ? [interim] : [];
  return { write, remove: stale.filter(entryAt), changes: [...claim, ...stale.map((path) => ({ path })), ...write] };
}

// The record, kept in the output folder, of the files that each target wrote there.

export const LEDGER = ".kubekinds-files.json";
const FORMAT = 1;

/** Relative paths, by target. */
export type Ledger = Record<string, string[]>;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function readLedger(folder: string): Ledger {
  const path = join(folder, LEDGER);
  if (!existsSync(path)) return {};
  const stored = parse(new TextDecoder().decode(readFileSync(path)));
  if (isObject(stored) && typeof stored.format === "number" && stored.format > FORMAT) {
    throw new UsageError(`${path} was written by a newer kubekinds; upgrade to regenerate this folder`);
  }
  const isPathList = (paths: unknown): boolean =>
    Array.isArray(paths) && paths.every((each) => typeof each === "string");
  if (!isObject(stored) || !isObject(stored.files) || !Object.values(stored.files).every(isPathList)) {
    throw new UsageError(`${path} is damaged; restore it, or remove it together with the generated files`);
  }
  return stored.files as Ledger;
}

export function ledgerFile(ledger: Ledger): OutputFile {
  return { path: LEDGER, contents: `${JSON.stringify({ format: FORMAT, files: sortedByKey(ledger) }, null, 2)}\n` };
}
