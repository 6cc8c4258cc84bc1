// Reads files of a remote repository through the user's own git, so that their proxies, mirrors and credentials apply.
// Nothing is checked out, so no hook, filter or link of the repository takes effect.
import { addTo } from "@kubekinds/cluster/internal";
import { BUSY_STATUSES, BusyError, withRetries } from "../files/retry.js";
import { DOWNLOAD_SECONDS, inScratchFolder, runGit } from "../programs.js";
import { UsageError } from "../usage-error.js";

export interface Revision {
  commit: string;
  /** Those of regular files. */
  paths: string[];
  read(paths: readonly string[]): Promise<Buffer[]>;
}

export interface TreeFile {
  path: string;
  /** A link's are its target. Absent if they were left out. */
  bytes?: Buffer | undefined;
  isLink?: boolean;
}

/** The repository answered, and has no such tag or commit. */
export class NoSuchRevision extends UsageError {}

/** `isUnattended`: the URL is not the user's own choice, so git asks them nothing and has a time limit. */
function git(args: string[], input?: string, isUnattended: boolean = false): Promise<Buffer> {
  return withRetries(async () => {
    const outcome = await (isUnattended
      ? runGit(args, input, { GIT_TERMINAL_PROMPT: "0" }, DOWNLOAD_SECONDS)
      : runGit(args, input));
    if (!outcome) throw new Error("git is not installed, or not on the PATH");
    if (!outcome.error) return outcome.output;
    // A mirror's URL may hold a token.
    const reason = outcome.error.replace(/^(warning|hint): .*\n/gm, "").replace(/:\/\/[^/\s]*@/g, "://");
    const status = Number(/(?:returned error:|HTTP) (\d{3})\b/.exec(reason)?.[1]);
    throw BUSY_STATUSES.includes(status) ? new BusyError(reason) : new Error(reason);
  });
}

const FETCH = ["fetch", "--quiet", "--no-tags"];
/** A server that cannot filter sends all contents, which is only slower. */
const NO_CONTENTS = "--filter=blob:none";

/** Fetches one commit into an empty folder, and gives its id. */
async function fetchCommit(folder: string, repository: string, ref: string, isWhole: boolean): Promise<string> {
  const inFolder = (...args: string[]): Promise<Buffer> => git(["--git-dir", folder, ...args], undefined, isWhole);
  await git(["init", "--quiet", "--bare", "--template=", folder]);
  await inFolder("remote", "add", "--", "origin", repository);
  await inFolder(...FETCH, ...(isWhole ? [] : [NO_CONTENTS]), "--depth=1", "origin", `${ref}:refs/wanted`);
  return String(await inFolder("rev-parse", "refs/wanted^{commit}")).trim();
}

async function fetchRevision(folder: string, repository: string, ref: string): Promise<Revision> {
  const inFolder = (args: string[], input?: string): Promise<Buffer> => git(["--git-dir", folder, ...args], input);
  const commit = await fetchCommit(folder, repository, ref, false);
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
      await inFolder(
        ["-c", "fetch.negotiationAlgorithm=noop", ...FETCH, NO_CONTENTS, "--stdin", "origin"],
        ids.join("\n"),
      );
    const contents: Buffer[] = [];
    for (const id of ids) contents.push(await inFolder(["cat-file", "blob", id]));
    return contents;
  };
  return { commit, paths: [...blobs.keys()], read };
}

function explaining(repository: string, ref: string): (error: Error) => never {
  return ({ message }) => {
    const Fault = /couldn't find remote ref|not our ref/.test(message) ? NoSuchRevision : UsageError;
    throw new Fault(`cannot fetch ${ref.replace("refs/tags/", "")} of ${repository}: ${message}`);
  };
}

/** `ref` is such as `refs/tags/v1.0.0`, `HEAD` or a commit. The revision lasts until `use` is done. */
export function withRevision<Result>(
  repository: string,
  ref: string,
  use: (revision: Revision) => Promise<Result>,
): Promise<Result> {
  const explain = explaining(repository, ref);
  return inScratchFolder(async (folder) => {
    const revision = await fetchRevision(folder, repository, ref).catch(explain);
    return use({ ...revision, read: (paths) => revision.read(paths).catch(explain) });
  });
}

/** No manifest is larger, and git is asked for about this much at a time. */
const BATCH_BYTES = 32 * 2 ** 20;

/** Every file of a commit. A submodule and a very large file are listed with no contents. */
export function readTree(
  repository: string,
  ref: string,
  maxBytes: number,
): Promise<{ commit: string; files: TreeFile[] }> {
  return inScratchFolder(async (folder) => {
    const commit = await fetchCommit(folder, repository, ref, true).catch(explaining(repository, ref));
    const listing = String(await git(["--git-dir", folder, "ls-tree", "-r", "-l", "-z", commit]));
    const files: TreeFile[] = [];
    const batches = new Map<number, { file: TreeFile; id: string; size: number }[]>();
    let total = 0;
    for (const [, mode, id = "", size, path = ""] of listing.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g)) {
      const file = { path, isLink: mode === "120000" };
      files.push(file);
      if (!(Number(size) <= BATCH_BYTES)) continue;
      addTo(batches, Math.floor(total / BATCH_BYTES), { file, id, size: Number(size) });
      total += Number(size);
    }
    if (total > maxBytes) throw new UsageError(`it has more than ${maxBytes / 2 ** 20} MiB`);
    for (const batch of batches.values()) {
      const output = await git(["--git-dir", folder, "cat-file", "--batch"], batch.map(({ id }) => id).join("\n"));
      let start = 0;
      for (const { file, size } of batch) {
        // Each has a line before it, and a line break after it.
        start = output.indexOf("\n", start) + 1;
        file.bytes = output.subarray(start, start + size);
        start += size + 1;
      }
    }
    return { commit, files };
  });
}

/** The repository's tags, the highest version first. */
export async function listTags(repository: string, isUnattended?: boolean): Promise<string[]> {
  const lines = String(
    await git(["ls-remote", "--tags", "--refs", "--sort=-version:refname", "--", repository], undefined, isUnattended),
  );
  return [...lines.matchAll(/\trefs\/tags\/(.*)/g)].map(([, tag]) => tag as string);
}
