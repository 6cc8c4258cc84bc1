// What all the sources together say of a URL, where the git remotes do not tell whether it is this repository.
import { existsSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { addTo, ensure, objectsAt, textAt } from "@kubekinds/cluster/internal";
import { isInRepository } from "../../files/repository.js";
import { addressOf, type IsOwnRepository } from "../own-repository.js";
import type { SourceFiles } from "../source-files.js";

/**
 * The folder that has one of the URL's paths, in which another that is missing is then a mistake. False if the
 * repository goes by another URL.
 */
export type LikelyTop = (url: string, entryFile: string) => string | false | undefined;

const SOURCES = ["spec.source", "spec.sources.*", "spec.template.spec.source", "spec.template.spec.sources.*"];

export const hasAny = (top: string, paths: readonly string[]): boolean =>
  paths.map((path) => join(top, path)).some((path) => isInRepository(top, path) && existsSync(path));

/** The paths that the given Applications and sets name, by URL. */
function writtenPaths(sources: SourceFiles): Map<string, string[]> {
  const byUrl = new Map<string, string[]>();
  for (const file of sources.given.filter((each) => sources.input(each).text.includes("repoURL")))
    for (const object of sources.manifests(file).map((manifest) => manifest.read()))
      for (const { value } of SOURCES.flatMap((pattern) => objectsAt(object, pattern)))
        addTo(byUrl, textAt(value, "repoURL") ?? "", posix.join(textAt(value, "path") ?? "", "."));
  return byUrl;
}

export function likelyTops(sources: SourceFiles, isOwn: IsOwnRepository): LikelyTop {
  const known = new Map<string, { top: ReturnType<LikelyTop> }>();
  let written: { url: string; address: string; paths: string[] }[] | undefined;
  function find(address: string, entryFile: string): ReturnType<LikelyTop> {
    written ??= [...writtenPaths(sources)].map(([url, paths]) => ({
      url,
      address: addressOf(url),
      paths: [...new Set(paths)],
    }));
    // Where a repository names itself as its remote does, a namesake on the same host is someone else's.
    const host = address.replace(/\/.*/s, "/");
    if (written.some((other) => other.address.startsWith(host) && isOwn(other.url, entryFile))) return false;
    const topWith = (paths: string[]): string | undefined => {
      const telling = paths.filter((path) => !path.startsWith("."));
      return sources.foldersAbove(entryFile).find((top) => hasAny(top, telling));
    };
    const paths = written.flatMap((other) => (other.address === address ? other.paths : []));
    if (paths.length === 0 || paths.some((path) => path !== ".")) return topWith(paths);
    // Every repository has the path ".", so that counts only if no repository of another name has its paths here.
    const others = written.filter((other) => posix.basename(other.address) !== posix.basename(address));
    return others.some((other) => topWith(other.paths)) ? false : undefined;
  }
  return (url, entryFile) =>
    ensure(known, `${dirname(entryFile)} ${url}`, () => ({ top: find(addressOf(url), entryFile) })).top;
}
