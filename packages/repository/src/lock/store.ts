// The locked files themselves, in .kubekinds beside the lock. Each is compressed, which also keeps kubectl, Flux and
// git's conversion of line ends away from it. Its name is its checksum, so an update never overwrites a file in use.

import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { MAX_TEXT_LENGTH } from "@kubekinds/yaml/internal";
import { decodeText } from "../files/decode-text.js";
import { isInRepository, LOCK_FILE, OUTSIDE, repositoryOf } from "../files/repository.js";
import { applyOrUndo, type Change, holdSignals } from "../files/writer.js";
import { UsageError } from "../usage-error.js";
import { entriesOf, formatLock, type Lock, type LockEntry, type Locked, readLock } from "./lock.js";

export const STORE = ".kubekinds";

/** Files that were just fetched, by checksum. */
export type Contents = Map<string, Buffer>;

export function checksum(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

function storedPath(sha256: string): string {
  return join(STORE, `${sha256}.gz`);
}

/** Undefined if the file is missing or damaged. */
export function readStored(folder: string, sha256: string): Buffer | undefined {
  try {
    const path = join(folder, storedPath(sha256));
    if (!isInRepository(repositoryOf(folder), path)) return undefined;
    const bytes = gunzipSync(readFileSync(path), { maxOutputLength: MAX_TEXT_LENGTH });
    return checksum(bytes) === sha256 ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** Such as `cert-manager@v1.21.1:deploy/crds/cert-manager.io_issuers.yaml`. */
export function placeOf({ project, source, file }: LockEntry): string {
  return `${project}@${source.tag ?? source.commit.slice(0, 8)}:${file.path}`;
}

function unusableCopy(folder: string, what: string, sha256: string): UsageError {
  const path = join(folder, storedPath(sha256));
  const fault = existsSync(path) ? `does not have the checksum that ${LOCK_FILE} gives` : "is missing";
  return new UsageError(`the copy of ${what} ${fault} (${path}); run kubekinds add to fetch it again`);
}

export function readStoredText(folder: string, what: string, sha256: string): string {
  const bytes = readStored(folder, sha256);
  if (bytes) return decodeText(bytes);
  throw unusableCopy(folder, what, sha256);
}

/** Some releases have their CRDs only as a chart's templates, where whole lines of actions add labels or conditions. */
export function withoutActions(path: string, text: string): string {
  return path.includes("/templates/") ? text.replace(/^[ \t]*\{\{.*\}\}[ \t]*$/gm, "") : text;
}

export function readLockedText({ folder }: Lock, entry: LockEntry): string {
  return withoutActions(entry.file.path, readStoredText(folder, placeOf(entry), entry.file.sha256));
}

/** From beside any of the locks. Undefined if none has the file. @throws {UsageError} if it was changed. */
export function readPinned(locks: readonly Lock[], key: string, sha256: string): Buffer | undefined {
  const holders = locks.filter(({ folder }) => existsSync(join(folder, storedPath(sha256))));
  for (const { folder } of holders) {
    const bytes = readStored(folder, sha256);
    if (bytes) return bytes;
  }
  if (holders[0]) throw unusableCopy(holders[0].folder, `the ${key}`, sha256);
}

/** The new files, then the lock, and only then the removal of what it no longer names. */
function changesFor(folder: string, locked: Locked, packed: Contents): Change[] {
  const files = [
    entriesOf(locked.projects).map(({ file }) => file),
    ...[locked.pins, locked.installed].map(Object.values),
  ];
  const wanted = new Set<string>(files.flat().map(({ sha256 }) => sha256));
  const stored = existsSync(join(folder, STORE)) ? readdirSync(join(folder, STORE)) : [];
  const unused = stored.flatMap((name) => /^[0-9a-f]{64}(?=\.gz$)/.exec(name) ?? []).filter((sum) => !wanted.has(sum));
  const fresh = [...packed].filter(([sha256]) => wanted.has(sha256) && !readStored(folder, sha256));
  return [
    ...fresh.map(([sha256, contents]) => ({ path: storedPath(sha256), contents })),
    { path: LOCK_FILE, contents: formatLock(locked) },
    ...unused.map((sha256) => ({ path: storedPath(sha256) })),
  ];
}

const CLAIM = ".kubekinds-claim-";
/** A claim is held for a moment, with signals held back. One as old as this was left by a run that was killed. */
const CLAIM_LIFETIME_MS = 10_000;

/** Each run makes its claim before it looks for others, so no two can both find themselves alone. */
function ifAlone(folder: string, work: () => void): boolean {
  const own = mkdtempSync(join(folder, CLAIM));
  try {
    const now = statSync(own).mtimeMs;
    for (const name of readdirSync(folder).filter((other) => other.startsWith(CLAIM) && other !== basename(own))) {
      const made = lstatSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? now;
      if (Math.abs(now - made) < CLAIM_LIFETIME_MS) return false;
      rmSync(join(folder, name), { recursive: true, force: true });
    }
    work();
    return true;
  } finally {
    rmSync(own, { recursive: true, force: true });
  }
}

/** `update` gets the lock as it is now, since another run may have changed it while this one was fetching. */
export async function updateLock(
  folder: string,
  contents: Contents,
  update: (current: Locked) => Partial<Locked>,
): Promise<void> {
  const store = join(folder, STORE);
  if (!isInRepository(repositoryOf(folder), store)) throw new UsageError(`${store} ${OUTSIDE}; remove the link`);
  const packed: Contents = new Map([...contents].map(([sha256, bytes]) => [sha256, gzipSync(bytes)]));
  const write = (): void => {
    const current = readLock(folder);
    applyOrUndo(changesFor(folder, { ...current, ...update(current) }, packed), folder);
  };
  while (!(await holdSignals(() => ifAlone(folder, write)))) await setTimeout(20 + Math.random() * 100);
}
