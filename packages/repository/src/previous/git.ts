// Reads an earlier commit with the user's own git. The work tree, the index and the repository are left as they are.
import { mkdirSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { runGit } from "../programs.js";
import { UsageError } from "../usage-error.js";

export interface Commit {
  /** The top folder of the work tree. */
  root: string;
  id: string;
}

async function git(folder: string, args: string[], input?: string, variables?: object): Promise<string> {
  const outcome = await runGit(["-C", folder, ...args], input, variables);
  if (!outcome) throw new UsageError("--base needs git on the PATH");
  if (outcome.error) throw new UsageError(`--base: ${outcome.error.split("\n")[0]?.replace(/^fatal: /, "")}`);
  return String(outcome.output);
}

const pathsIn = (output: string): string[] => output.split("\0").filter(Boolean);

/** `folder` is any folder of the repository. */
export async function findCommit(ref: string, folder: string): Promise<Commit> {
  const root = realpathSync((await git(folder, ["rev-parse", "--show-toplevel"])).replace(/\n$/, ""));
  try {
    return { root, id: (await git(root, ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`])).trim() };
  } catch {
    throw new UsageError(
      `--base: git knows no commit "${ref}". If the clone is shallow, as in most CI, fetch it first`,
    );
  }
}

/** The commit's files that have since been changed, moved or deleted, as paths from the root. */
export async function changedSince({ root, id }: Commit): Promise<string[]> {
  return pathsIn(await git(root, ["diff-index", "--name-only", "--no-renames", "--diff-filter=a", "-z", id, "--"]));
}

/**
 * Writes the commit's files that `isWanted` chooses below `scratch`, and returns the copy's top folder. It goes through
 * an index of its own, because `git archive` would leave out or rewrite the files that .gitattributes marks for export.
 */
export async function checkOut(
  { root, id }: Commit,
  scratch: string,
  isWanted: (path: string) => boolean,
): Promise<string> {
  // Rendering finds the top of a repository by its .git, and tells Flux's sources apart by the folder's name.
  const copy = join(scratch, "tree", basename(root));
  mkdirSync(join(copy, ".git"), { recursive: true });
  const variables = { GIT_INDEX_FILE: join(scratch, "index"), GIT_LFS_SKIP_SMUDGE: "1" };
  const run = (args: string[], input?: string): Promise<string> =>
    git(root, ["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", ...args], input, variables);
  await run(["read-tree", id]);
  const wanted = pathsIn(await run(["ls-files", "-z"])).filter(isWanted);
  await run(["checkout-index", `--prefix=${copy}/`, "-z", "--stdin"], wanted.map((path) => `${path}\0`).join(""));
  return copy;
}
