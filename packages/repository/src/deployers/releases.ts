// The files that this repository had at a tag or a commit. No edit of the work tree changes what those deploy.
import { rmSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { ensure } from "@kubekinds/cluster/internal";
import { checkOut, findCommit, withSubmodules } from "../previous/git.js";
import { writeFolder } from "../remotes/archives.js";
import { isExact } from "../remotes/references.js";
import { UsageError } from "../usage-error.js";
import { type Declaration, NotBuilt, type Output, type Root } from "./deployer.js";
import { documentOf } from "./known-objects.js";
import { askGit, OFFLINE } from "./own-repository.js";
import type { SourceFiles } from "./source-files.js";

export interface Release {
  top: string;
  commit: string;
}

const COMMIT = /^[\da-f]{7,40}$/;

const bySources: WeakMap<SourceFiles, Promise<Map<string, Releases>>> = new WeakMap();

/** By the top folder of each repository that is checked. */
export function releasesOf(sources: SourceFiles): Promise<Map<string, Releases>> {
  return ensure(bySources, sources, async () => {
    const tops = [...new Set(sources.given.map((file) => sources.topOf(file)))];
    return new Map(await Promise.all(tops.map(async (top) => [top, await Releases.of(top)] as const)));
  });
}

/**
 * The warning for a work tree that stands for a revision, unless that may be a branch. A range is not read from git,
 * because its next tag deploys the work tree with no further edit.
 */
export function doubtOf(revision: string, isRange: boolean): string | undefined {
  if (isRange) return `the work tree was checked in place of the highest tag in ${revision}`;
  return revision.startsWith("refs/tags/") || isExact({ type: "tree", url: "", revision })
    ? `git has no ${revision} here, so the work tree was checked in its place; fetch it`
    : undefined;
}

/**
 * The roots of a declaration that deploys these refs. `next` has the same settings and the work tree's files, which a
 * later tag will deploy, so it is checked and not printed.
 */
export function withWorkTree(
  deployed: Root,
  next: Root | undefined,
  refs: readonly string[],
  { release, originOf }: Declaration,
  releases: Releases,
): Root[] {
  const names = refs.map((ref) => ref.replace("refs/tags/", "")).join(" and ");
  // Where the clone lacks the commit, the deployed root is the work tree already.
  const isHad = async (): Promise<boolean> => (await Promise.all(refs.map((ref) => releases.open(ref)))).some(Boolean);
  const named: Root = {
    ...deployed,
    name: `${deployed.name} at ${names}`,
    build: async () => ({
      ...(await deployed.build()),
      release: (await isHad()) ? { refs, isNext: false } : undefined,
    }),
  };
  // The settings in a tag are not meant for later files, nor those of the next tag for earlier ones.
  if (!next || release?.isNext === false) return [named];
  const omission = { reason: `${names} is deployed in its place`, isLoss: false };
  // The settings must suit the tag until they name a later one, so a rename leaves nothing to mend but by an ignore.
  function asUnchecked(error: unknown): never {
    if (!(error instanceof NotBuilt) || error.verdict !== "invalid") throw error;
    if (error.place && documentOf(error.place) !== documentOf(originOf([]))) throw error;
    throw new NotBuilt("unchecked", error.message);
  }
  const build = async (): Promise<Output> =>
    (await isHad())
      ? { ...(await next.build().catch(asUnchecked)), omission, release: { refs, isNext: true } }
      : { text: "" };
  const unreleased = {
    ...next,
    name: `${next.name} in the work tree`,
    ...(next.key && { key: next.key + refs }),
    build,
  };
  return refs.every((ref) => release?.refs.includes(ref)) ? [unreleased] : [named, unreleased];
}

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
    const { top } = this;
    const copy = async (): Promise<Release> => {
      const commit = await findCommit(ref, top, "", OFFLINE);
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
