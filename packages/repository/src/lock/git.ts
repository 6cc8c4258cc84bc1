// Reads files of a remote repository through the user's own git, so that their proxies, mirrors and credentials apply.
// Nothing is checked out, so no hook, filter or link of the repository takes effect.
import { BUSY_STATUSES, BusyError, withRetries } from "../files/retry.js";
import { inScratchFolder, runGit } from "../programs.js";
import { UsageError } from "../usage-error.js";

export interface Revision {
  commit: string;
  /** Those of regular files. */
  paths: string[];
  read(paths: readonly string[]): Promise<Buffer[]>;
}

/** The repository answered, and has no such tag or commit. */
export class NoSuchRevision extends UsageError {}

function git(args: string[], input?: string): Promise<Buffer> {
  return withRetries(async () => {
    const outcome = await runGit(args, input);
    if (!outcome) throw new Error("git is not installed, or not on the PATH");
    if (!outcome.error) return outcome.output;
    // A mirror's URL may hold a token.
    const reason = outcome.error.replace(/^(warning|hint): .*\n/gm, "").replace(/:\/\/[^/\s]*@/g, "://");
    const status = Number(/(?:returned error:|HTTP) (\d{3})\b/.exec(reason)?.[1]);
    throw BUSY_STATUSES.includes(status) ? new BusyError(reason) : new Error(reason);
  });
}

async function fetchRevision(folder: string, repository: string, ref: string): Promise<Revision> {
  const inFolder = (args: string[], input?: string): Promise<Buffer> => git(["--git-dir", folder, ...args], input);
  const fetch = ["fetch", "--quiet", "--no-tags", "--filter=blob:none"];
  await git(["init", "--quiet", "--bare", "--template=", folder]);
  await inFolder(["remote", "add", "--", "origin", repository]);
  // One commit and no contents yet. A server that cannot filter sends them all, which is only slower.
  await inFolder([...fetch, "--depth=1", "origin", `${ref}:refs/wanted`]);
  const commit = String(await inFolder(["rev-parse", "refs/wanted^{commit}"])).trim();
  const entries = String(await inFolder(["ls-tree", "-r", "-z", commit])).split("\0");
  const blobs = new Map(
    entries.flatMap((entry) => {
      const [, id, path] = /^100\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
      return id && path ? [[path, id] as const] : [];
    }),
  );
  const read = async (paths: readonly string[]): Promise<Buffer[]> => {
    const ids = paths.map((path) => blobs.get(path) as string);
    // Left to itself, git would ask the server once for each file.
    if (ids.length > 0)
      await inFolder(["-c", "fetch.negotiationAlgorithm=noop", ...fetch, "--stdin", "origin"], ids.join("\n"));
    const contents: Buffer[] = [];
    for (const id of ids) contents.push(await inFolder(["cat-file", "blob", id]));
    return contents;
  };
  return { commit, paths: [...blobs.keys()], read };
}

/** `ref` is such as `refs/tags/v1.0.0`, `HEAD` or a commit. The revision lasts until `use` is done. */
export function withRevision<Result>(
  repository: string,
  ref: string,
  use: (revision: Revision) => Promise<Result>,
): Promise<Result> {
  const explain = ({ message }: Error): never => {
    const Fault = /couldn't find remote ref|not our ref/.test(message) ? NoSuchRevision : UsageError;
    throw new Fault(`cannot fetch ${ref.replace("refs/tags/", "")} of ${repository}: ${message}`);
  };
  return inScratchFolder(async (folder) => {
    const revision = await fetchRevision(folder, repository, ref).catch(explain);
    return use({ ...revision, read: (paths) => revision.read(paths).catch(explain) });
  });
}

/** The repository's tags, the highest version first. */
export async function listTags(repository: string): Promise<string[]> {
  const lines = String(await git(["ls-remote", "--tags", "--refs", "--sort=-version:refname", "--", repository]));
  return [...lines.matchAll(/\trefs\/tags\/(.*)/g)].map(([, tag]) => tag as string);
}
