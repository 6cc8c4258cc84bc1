// Finds the files of a source: in this repository, or in a download.
import { isAbsolute, join, posix, relative } from "node:path";
import { isFolder, isInRepository, realPath } from "../../files/repository.js";
import type { ChartReference } from "../../remotes/remotes.js";
import { NotBuilt, type RenderOptions } from "../deployer.js";
import { type IsOwnRepository, ownRepositories } from "../own-repository.js";
import { doubtOf, type Releases, releasesOf } from "../releases.js";
import { IGNORED_BY_GIT, type SourceFiles } from "../source-files.js";
import { hasAny, type LikelyTop, likelyTops } from "./likely-top.js";
import { strayLinkIn } from "./links.js";
import type { Source } from "./source.js";

export interface Checkout {
  top: string;
  /** The commit, or the chart's version, if it is known. */
  revision: string | undefined;
  isRemote: boolean;
  chart?: ChartReference;
  /** The work tree stands for a revision that need not be the one checked out. */
  isStandIn?: boolean;
  strayLink?: string | undefined;
  /** The work tree has this path, but a clone would not. */
  lacks?(path: string): boolean;
  /** Why these files may not be the ones that Argo CD reads. */
  doubt?: string | undefined;
}

/** Thrown where a download or the like is needed. What threw it is tried again once `start` has ended. */
export class Awaited {
  constructor(readonly start: () => Promise<unknown>) {}
}

/** Tries `find` until it has all that it waits for. */
export async function awaiting<Found>(find: () => Found): Promise<Found> {
  for (;;) {
    try {
      return find();
    } catch (error) {
      if (!(error instanceof Awaited)) throw error;
      await error.start();
    }
  }
}

/** A path that is missing here may well be on another branch. */
export const DEFAULT_BRANCH: RegExp = /^(?:HEAD|(?:refs\/heads\/)?(?:main|master))?$/;
/** A targetRevision may be a range of the versions that tags name, such as 1.* or >=1.2.0. */
const RANGE = /[*~^ ]|^[<>=]|^v?\d+(?:\.\d+)?\.x(?:\.x)?$/;

export class Locations {
  readonly #had: Map<string, unknown> = new Map();

  private constructor(
    private readonly sources: SourceFiles,
    private readonly options: RenderOptions,
    private readonly isOwn: IsOwnRepository,
    private readonly likelyTop: LikelyTop,
    private readonly workTrees: ReadonlyMap<string, { releases: Releases; strayLink: string | undefined }>,
  ) {}

  static async open(sources: SourceFiles, options: RenderOptions): Promise<Locations> {
    const workTrees = [...(await releasesOf(sources))].map(
      async ([top, releases]) => [top, { releases, strayLink: await strayLinkIn(top) }] as const,
    );
    const [isOwn] = await Promise.all([ownRepositories(sources), sources.listIgnored()]);
    return new Locations(sources, options, isOwn, likelyTops(sources, isOwn), new Map(await Promise.all(workTrees)));
  }

  /** @throws {Awaited} until `get` has ended. */
  once<Value>(key: unknown, get: () => Promise<Value>): Value {
    const text = JSON.stringify(key);
    if (this.#had.has(text)) return this.#had.get(text) as Value;
    throw new Awaited(async () => this.#had.set(text, await get()));
  }

  file(url: string): string {
    return this.once(url, () => this.options.remotes.file(url));
  }

  #ownCheckout(
    url: string,
    revision: string,
    entryFile: string,
    isHere: (top: string) => boolean,
  ): Checkout | undefined {
    const { sources } = this;
    const isOwn = !url.startsWith("oci://") && this.isOwn(url, entryFile);
    const workTree = sources.topOf(entryFile);
    const likely = isOwn === undefined ? this.likelyTop(url, entryFile) : isOwn && workTree;
    if (likely === false) return undefined;
    const { releases, strayLink } = this.workTrees.get(workTree) ?? {};
    const ref = releases?.refOf(revision);
    const release = releases && ref ? this.once([workTree, ref], () => releases.open(ref)) : undefined;
    const moved = (top: string): string => join(release?.top ?? workTree, relative(workTree, top));
    // With no remote to go by, the folder that is checked may hold more than the repository.
    const tops = isOwn ? [workTree] : sources.foldersAbove(entryFile);
    const top = tops.map(moved).find(isHere) ?? (likely && (release || DEFAULT_BRANCH.test(revision)) && moved(likely));
    if (!top) return undefined;
    return {
      top,
      revision: release?.commit ?? releases?.head,
      isRemote: sources.isRemote(top),
      strayLink: top === workTree ? strayLink : undefined,
      lacks: (path) => sources.isIgnoredByGit(path),
      isStandIn: !release && !DEFAULT_BRANCH.test(revision),
      doubt: release ? undefined : doubtOf(revision, RANGE.test(revision)),
    };
  }

  /** Where the remotes do not tell, a repository is ours if what is wanted of it `isHere`. @throws {Awaited} */
  treeOf(url: string, asked: string, entryFile: string, isHere: (top: string) => boolean): Checkout {
    const own = this.#ownCheckout(url, asked, entryFile, isHere);
    if (own) return own;
    const field = asked.startsWith("sha256:") ? "digest" : RANGE.test(asked) ? "semver" : "revision";
    const tree = { url, [field]: /^(?:HEAD)?$/.test(asked) ? undefined : asked };
    const revision = /^(?:[\da-f]{40}|sha256:\w+)$/.exec(asked)?.[0];
    return { top: this.once(tree, () => this.options.remotes.tree(tree)), revision, isRemote: true };
  }

  /** `paths` are those that are wanted of the source. @throws {Awaited} */
  checkoutOf(source: Source, paths: readonly string[], entryFile: string): Checkout {
    const { repoURL = "", targetRevision = "", chart, path = "", directory, kustomize } = source;
    // An artifact may be a chart or any files, and only the source's fields can tell before it is downloaded.
    if (chart || (repoURL.startsWith("oci://") && path && posix.join(path, ".") === "." && !directory && !kustomize))
      return this.#chartOf(source);
    return this.treeOf(repoURL, targetRevision, entryFile, (top) => hasAny(top, paths));
  }

  /** A URL that starts with oci:// names the artifact itself. With no scheme, it is a registry that has `chart`. */
  #chartOf({ repoURL = "", targetRevision = "", chart: name = "" }: Source): Checkout {
    const [, parent, last] = /^(oci:\/\/.+)\/([^/]+)\/?$/.exec(repoURL) ?? [];
    const chart: ChartReference = {
      repository: parent ?? (repoURL.includes("://") ? repoURL : `oci://${repoURL}`),
      name: last ?? name,
      [targetRevision.startsWith("sha256:") ? "digest" : "version"]: targetRevision || undefined,
    };
    const revision = parent ? chart.digest : /^v?\d+\.\d+\.\d+(?:[-+]\S*)?$/.exec(targetRevision)?.[0];
    return { top: this.once(chart, () => this.options.remotes.chart(chart)), revision, isRemote: true, chart };
  }
}

/** @throws {NotBuilt} */
export function folderOf({ path = "", repoURL, originOf }: Source, { top, chart, isRemote, lacks }: Checkout): string {
  if (chart) return top;
  const folder = join(top, path);
  const isHere = !isAbsolute(path) && isInRepository(top, folder) && isFolder(folder);
  if (isHere && !lacks?.(folder)) return realPath(folder);
  const absent = isHere
    ? IGNORED_BY_GIT
    : `is no folder of ${isRemote ? posix.basename(repoURL ?? "") : "this repository"}`;
  const fault = isAbsolute(path) ? "cannot start with /" : absent;
  throw new NotBuilt("invalid", `its path ${path} ${fault}`, originOf(["path"]));
}
