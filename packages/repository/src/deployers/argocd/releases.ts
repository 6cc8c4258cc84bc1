// The files that this repository had at a tag or a commit. No edit of the work tree changes what those deploy.
import { rmSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { ensure } from "@kubekinds/cluster/internal";
import { checkOut, findCommit, withSubmodules } from "../../previous/git.js";
import { writeFolder } from "../../remotes/archives.js";
import { UsageError } from "../../usage-error.js";
import { askGit, OFFLINE } from "../own-repository.js";

export interface Release {
  top: string;
  commit: string;
}

const COMMIT = /^[\da-f]{7,40}$/;

export class Releases {
  readonly #copies: Map<string, Promise<Release | undefined>> = new Map();

  private constructor(
    private readonly top: string,
    /** The commit that is checked out. */
    readonly head: string | undefined,
    private readonly tags: ReadonlySet<string>,
  ) {}

  static async of(top: string): Promise<Releases> {
    const [head, tags] = await Promise.all([
      askGit(top, "rev-parse", "--verify", "HEAD"),
      askGit(top, "for-each-ref", "--format=%(refname)", "refs/tags"),
    ]);
    return new Releases(top, head.trim() || undefined, new Set(tags.split("\n")));
  }

  /** Git's name for it, if git may have it. */
  refOf(revision: string): string | undefined {
    const tag = [revision, `refs/tags/${revision}`].find((ref) => ref && this.tags.has(ref));
    return tag ?? (this.head && COMMIT.test(revision) ? revision : undefined);
  }

  /** Undefined if this clone lacks it. A copy counts as a remote folder, since the user cannot edit its files. */
  open(ref: string): Promise<Release | undefined> {
    const { top, head } = this;
    const copy = async (): Promise<Release> => {
      const commit = await findCommit(ref, top, "", OFFLINE);
      if (commit.id === head) return { top, commit: head };
      const folder = writeFolder([], `${basename(top)}@${ref.replace("refs/tags/", "")}`, false).top;
      for (const each of await withSubmodules(commit, () => true)) {
        const inCopy = join(folder, relative(top, each.top));
        await checkOut(each, inCopy, () => true);
        rmSync(join(inCopy, ".git"), { recursive: true });
      }
      return { top: folder, commit: commit.id };
    };
    const orMissing = (error: unknown): undefined => {
      if (!(error instanceof UsageError)) throw error;
    };
    return ensure(this.#copies, ref, () => copy().catch(orMissing));
  }
}
