import { LOCK_FILE } from "../files/find-upward.js";
import { UsageError } from "../usage-error.js";
import { withRevision } from "./git.js";
import type { Lock } from "./lock.js";
import { type Contents, checksum, readStored } from "./store.js";

/** Fetches the locked files that are missing or damaged, by commit, so that a moved tag changes nothing. Returns how many. */
export async function restoreFiles({ folder, projects }: Lock, contents: Contents): Promise<number> {
  const before = contents.size;
  for (const { repository, commit, files } of Object.values(projects).flat()) {
    const missing = files.filter(({ sha256 }) => !contents.has(sha256) && !readStored(folder, sha256));
    if (missing.length === 0) continue;
    await withRevision(repository, commit, async (revision) => {
      const paths = missing.map(({ path }) => path).filter((path) => revision.paths.includes(path));
      const fetched = await revision.read(paths);
      for (const { path, sha256 } of missing) {
        const bytes = fetched[paths.indexOf(path)];
        if (!bytes || checksum(bytes) !== sha256) {
          const fault = bytes
            ? `has the checksum ${checksum(bytes)}, but ${LOCK_FILE} says ${sha256}`
            : "does not exist";
          throw new UsageError(`${path} at ${commit} of ${repository} ${fault}; nothing was changed`);
        }
        contents.set(sha256, bytes);
      }
    });
  }
  return contents.size - before;
}
