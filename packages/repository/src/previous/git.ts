// Reads an earlier commit with the user's own git. The work tree, the index and the repository are left as they are.

import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isWithin } from "../files/repository.js";
import { runGit } from "../programs.js";
import { UsageError } from "../usage-error.js";

export interface Commit {
  /** The top folder of the work tree. */
  top: string;
  id: string;
  /** For git, whenever it reads this commit. */
  variables?: object | undefined;
}

async function git(folder: string, args: string[], input?: string, variables?: object): Promise<string> {
  const outcome = await runGit(["-C", folder, ...args], input, variables);
  if (!outcome) throw new UsageError("git is not on the PATH");
  if (outcome.error) throw new UsageError(outcome.error.split("\n")[0]?.replace(/^fatal: /, ""));
  return String(outcome.output);
}

const linesIn = (output: string): string[] => output.split("\0").filter(Boolean);

/** The repository whose commits say what a folder held. A submodule's is the one around it, unless the user works in it. */
export async function commitOwnerOf(folder: string): Promise<string> {
  const output = await git(folder, ["rev-parse", "--show-toplevel", "--show-superproject-working-tree"]);
  const [top = "", around] = output
    .split("\n")
    .filter(Boolean)
    .map((path) => realpathSync(path));
  return around && !isWithin(top, realpathSync(".")) ? commitOwnerOf(around) : top;
}

export async function findCommit(ref: string, top: string, where: string = "", variables?: object): Promise<Commit> {
  try {
    const id = await git(top, ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`], undefined, variables);
    return { top, id: id.trim(), variables };
  } catch {
    throw new UsageError(
      `git knows no commit "${ref}"${where}. If the clone is shallow, as in most CI, fetch it first`,
    );
  }
}

/** The commit, and those that it names for the submodules which are checked out and wanted. */
export async function withSubmodules(commit: Commit, isWanted: (top: string) => boolean): Promise<Commit[]> {
  const [commits, { variables }] = [[commit], commit];
  for (const line of linesIn(await git(commit.top, ["ls-tree", "-r", "-d", "-z", commit.id], undefined, variables))) {
    const [, id, path = ""] = /^160000 commit (\w+)\t(.*)$/s.exec(line) ?? [];
    const top = join(commit.top, path);
    if (id && existsSync(join(top, ".git")) && isWanted(top))
      commits.push(
        ...(await withSubmodules(await findCommit(id, top, ` in the submodule ${path}`, variables), isWanted)),
      );
  }
  return commits;
}

/** The commit's files that have since been changed, moved or deleted. */
export async function changedSince({ top, id }: Commit): Promise<string[]> {
  const output = await git(top, ["diff-index", "--name-only", "--no-renames", "--diff-filter=a", "-z", id, "--"]);
  return linesIn(output).map((path) => join(top, path));
}

/**
 * Writes the commit's files that `isWanted` chooses below `copy`. It goes through an index, because `git archive` would
 * leave out or rewrite the files that .gitattributes marks for export. The copy's `.git` is that of a linked work tree,
 * which the repository knows nothing of, so rendering finds the same remotes there, and the earlier commit.
 */
export async function checkOut(commit: Commit, copy: string, isWanted: (file: string) => boolean): Promise<void> {
  const [{ top, id }, own] = [commit, join(copy, ".git")];
  mkdirSync(own, { recursive: true });
  writeFileSync(join(own, "HEAD"), `${id}\n`);
  writeFileSync(join(own, "commondir"), resolve(top, (await git(top, ["rev-parse", "--git-common-dir"])).trimEnd()));
  const variables = { ...commit.variables, GIT_INDEX_FILE: join(own, "index"), GIT_LFS_SKIP_SMUDGE: "1" };
  const run = (args: string[], input?: string): Promise<string> =>
    git(top, ["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", ...args], input, variables);
  await run(["read-tree", id]);
  const wanted = linesIn(await run(["ls-files", "-z"])).filter((path) => isWanted(join(top, path)));
  await run(["checkout-index", `--prefix=${copy}/`, "-z", "--stdin"], wanted.map((path) => `${path}\0`).join(""));
}
