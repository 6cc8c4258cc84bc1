// The record, kept in the output folder, of the files that each target wrote there.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type OutputFile, sortedByKey } from "@kubekinds/codegen/internal";
import { UsageError } from "@kubekinds/repository/internal";
import { isObject } from "@kubekinds/runtime/internal";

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
