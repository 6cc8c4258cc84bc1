// The locked files themselves, in .kubekinds beside the lock. Each is compressed, which also keeps kubectl, Flux and
// git's conversion of line ends away from it. Its name is its checksum, so an update never overwrites a file in use.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { MAX_TEXT_LENGTH } from "@kubekinds/yaml/internal";
import { decodeText } from "../files/decode-text.js";
import { LOCK_FILE } from "../files/find-upward.js";
import { isInRepository, repositoryOf } from "../files/repository.js";
import { applyChanges } from "../files/writer.js";
import { UsageError } from "../usage-error.js";
import { entriesOf, formatLock, type Lock, type LockEntry } from "./lock.js";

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

export function readLockedText({ folder }: Lock, entry: LockEntry): string {
  const bytes = readStored(folder, entry.file.sha256);
  if (bytes) return decodeText(bytes);
  const path = join(folder, storedPath(entry.file.sha256));
  const fault = existsSync(path) ? `does not have the checksum that ${LOCK_FILE} gives` : "is missing";
  throw new UsageError(`the copy of ${placeOf(entry)} ${fault} (${path}); run kubekinds add to fetch it again`);
}

/** Writes the new files, then the lock, and only then removes what it no longer names. */
export async function saveLock({ folder, projects }: Lock, contents: Contents): Promise<void> {
  const wanted = new Set(entriesOf(projects).map(({ file }) => file.sha256));
  const stored = existsSync(join(folder, STORE)) ? readdirSync(join(folder, STORE)) : [];
  const unused = stored.flatMap((name) => /^[0-9a-f]{64}(?=\.gz$)/.exec(name) ?? []).filter((sum) => !wanted.has(sum));
  const fresh = [...contents].filter(([sha256]) => wanted.has(sha256) && !readStored(folder, sha256));
  await applyChanges(
    [
      ...fresh.map(([sha256, bytes]) => ({ path: storedPath(sha256), contents: gzipSync(bytes) })),
      { path: LOCK_FILE, contents: formatLock(projects) },
      ...unused.map((sha256) => ({ path: storedPath(sha256) })),
    ],
    folder,
  );
}
