// Compiled kinds on disk, so that a second run neither parses their CRDs nor loads the generator. An entry is named by
// all that went into it and holds its own checksum. Any failure here only means compiling again.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { GENERATOR_ID } from "../../generated/generator-id.js";

const MAX_AGE_DAYS = 30;
const ENTRY_NAME = /^[0-9a-f]{64}/;

let isPruned = false;

/** Entries are code that we run, so the default is the user's own folder, and never one in the repository. */
function cacheFolder(): string | undefined {
  const { KUBEKINDS_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (KUBEKINDS_CACHE === "off") return undefined;
  return join(
    KUBEKINDS_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), ".cache"), "kubekinds"),
    "kinds",
  );
}

function digest(...parts: string[]): string {
  return parts.reduce((hash, part) => hash.update(`${part.length}:`).update(part), createHash("sha256")).digest("hex");
}

function readEntry(folder: string, key: string): unknown {
  const text = readFileSync(join(folder, key), "utf8");
  const json = text.slice(key.length);
  return text.startsWith(digest(key, json)) ? JSON.parse(json) : undefined;
}

function prune(folder: string): void {
  isPruned = true;
  const oldest = Date.now() - MAX_AGE_DAYS * 24 * 60 * 60 * 1000;
  for (const name of readdirSync(folder).filter((other) => ENTRY_NAME.test(other))) {
    if (statSync(join(folder, name)).mtimeMs < oldest) rmSync(join(folder, name));
  }
}

function writeEntry(folder: string, key: string, result: unknown): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const [json, partial] = [JSON.stringify(result), join(folder, `${key}.${process.pid}`)];
  writeFileSync(partial, digest(key, json) + json);
  renameSync(partial, join(folder, key));
  if (!isPruned) prune(folder);
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** What `compile` gives, which must be JSON that depends on nothing but `inputs`. */
export async function withCompileCache<Result>(
  inputs: readonly string[],
  compile: () => Promise<Result>,
): Promise<Result> {
  const folder = attempt(cacheFolder);
  if (!folder) return compile();
  const key = digest(GENERATOR_ID, ...inputs);
  const kept = attempt(() => readEntry(folder, key));
  if (kept !== undefined) return kept as Result;
  const result = await compile();
  attempt(() => writeEntry(folder, key, result));
  return result;
}
