// Finds the files of a source: in this repository, or in a download.
import { existsSync } from "node:fs";
import { isAbsolute, join, posix } from "node:path";
import { objectsAt, textAt } from "@kubekinds/cluster/internal";
import { isFolder, isInRepository, realPath } from "../../files/repository.js";
import type { ChartReference } from "../../remotes/remotes.js";
import { NotBuilt, type RenderOptions } from "../deployer.js";
import { askGit, type IsOwnRepository, ownRepositories } from "../own-repository.js";
import type { SourceFiles } from "../source-files.js";
import type { Source } from "./source.js";

export interface Checkout {
  top: string;
  /** The commit, or the chart's version, if it is known. */
  revision: string | undefined;
  isRemote: boolean;
  chart?: ChartReference;
}

/** Thrown where a download is needed. What threw it is tried again once `start` has ended. */
export class Awaited {
  constructor(readonly start: () => Promise<unknown>) {}
}

/** A path that is missing here may well be on another branch, or at a tag. */
export const DEFAULT_BRANCH: RegExp = /^(?:HEAD|(?:refs\/heads\/)?(?:main|master))?$/;
/** A targetRevision may be a range of the versions that tags name, such as 1.* or >=1.2.0. */
const RANGE = /[*~^ ]|^[<>=]|^v?\d+(?:\.\d+)?\.x(?:\.x)?$/;

export class Locations {
  readonly #downloads: Map<string, string> = new Map();
  #written: { url: string | undefined; path: string }[] | undefined;

  private constructor(
    private readonly sources: SourceFiles,
    private readonly options: RenderOptions,
    private readonly isOwn: IsOwnRepository,
    private readonly commits: ReadonlyMap<string, string>,
  ) {}

  static async open(sources: SourceFiles, options: RenderOptions): Promise<Locations> {
    const tops = [...new Set(sources.given.map((file) => sources.topOf(file)))];
    const commits = tops.map(async (top) => [top, (await askGit(top, "rev-parse", "HEAD")).trim()] as const);
    return new Locations(sources, options, await ownRepositories(sources), new Map(await Promise.all(commits)));
  }

  /** @throws {Awaited} */
  #downloaded(key: unknown, download: () => Promise<string>): string {
    const path = this.#downloads.get(JSON.stringify(key));
    if (path) return path;
    throw new Awaited(async () => this.#downloads.set(JSON.stringify(key), await download()));
  }

  file(url: string): string {
    return this.#downloaded(url, () => this.options.remotes.file(url));
  }

  /** The paths that the repository's Applications name at this URL. If one is here, another that is not is a mistake. */
  #pathsAt(repoURL: string): string[] {
    this.#written ??= this.sources.given
      .filter((file) => this.sources.input(file).text.includes("repoURL"))
      .flatMap((file) => this.sources.manifests(file).map((manifest) => manifest.read()))
      .flatMap((object) => [...objectsAt(object, "spec.source"), ...objectsAt(object, "spec.sources.*")])
      .map(({ value }) => ({ url: textAt(value, "repoURL"), path: posix.join(textAt(value, "path") ?? "", ".") }));
    return this.#written.flatMap(({ url, path }) => (url === repoURL && !path.startsWith(".") ? path : []));
  }

  /** `paths` are those that are wanted of the source. Where the remotes do not tell, it is ours if one of them is here. */
  checkoutOf(source: Source, paths: readonly string[], entryFile: string): Checkout {
    const { repoURL = "", targetRevision = "", chart, path = "", directory, kustomize } = source;
    const isOci = repoURL.startsWith("oci://");
    // An artifact may be a chart or any files, and only the source's fields can tell before it is downloaded.
    if (chart || (isOci && path && posix.join(path, ".") === "." && !directory && !kustomize))
      return this.#chartOf(source);
    const { sources } = this;
    const [isOwn, own] = [!isOci && this.isOwn(repoURL, entryFile), sources.topOf(entryFile)];
    // With no remote to go by, the folder that is checked may hold more than the repository.
    const tops = isOwn ? [own] : isOwn === undefined ? sources.foldersAbove(entryFile) : [];
    const topWith = (wanted: readonly string[]): string | undefined =>
      tops.find((top) =>
        wanted.map((each) => join(top, each)).some((each) => isInRepository(top, each) && existsSync(each)),
      );
    const top =
      topWith(paths) ??
      (DEFAULT_BRANCH.test(targetRevision) && isOwn !== false && (isOwn ? own : topWith(this.#pathsAt(repoURL))));
    if (top) return { top, revision: this.commits.get(own) || undefined, isRemote: false };
    const field = targetRevision.startsWith("sha256:") ? "digest" : RANGE.test(targetRevision) ? "semver" : "revision";
    const tree = { url: repoURL, [field]: /^(?:HEAD)?$/.test(targetRevision) ? undefined : targetRevision };
    const revision = /^(?:[\da-f]{40}|sha256:\w+)$/.exec(targetRevision)?.[0];
    return { top: this.#downloaded(tree, () => this.options.remotes.tree(tree)), revision, isRemote: true };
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
    return { top: this.#downloaded(chart, () => this.options.remotes.chart(chart)), revision, isRemote: true, chart };
  }
}

/** @throws {NotBuilt} */
export function folderOf({ path = "", repoURL, originOf }: Source, { top, chart, isRemote }: Checkout): string {
  if (chart) return top;
  const folder = join(top, path);
  if (!isAbsolute(path) && isInRepository(top, folder) && isFolder(folder)) return realPath(folder);
  const fault = isAbsolute(path)
    ? "cannot start with /"
    : `is no folder of ${isRemote ? posix.basename(repoURL ?? "") : "this repository"}`;
  throw new NotBuilt("invalid", `its path ${path} ${fault}`, originOf(["path"]));
}
