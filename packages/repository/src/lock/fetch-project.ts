// Follows a pointer to a tag, and makes the lock's entry of what is there.

import { loadCrds } from "@kubekinds/codegen/internal";
import picomatch from "picomatch";
import { decodeText } from "../files/decode-text.js";
import { LOCK_FILE } from "../files/repository.js";
import { UsageError } from "../usage-error.js";
import { listTags, NoSuchRevision, type Revision, withRevision } from "./git.js";
import type { Lock, LockedFile, LockedSource } from "./lock.js";
import type { Pointer } from "./projects.js";
import { sourcesIn } from "./sources.js";
import { type Contents, checksum, readStored } from "./store.js";

const NOTICE = /^(LICEN[CS]E|NOTICE|COPYING)(\.(md|txt))?$/i;
const GITHUB_RELEASE = /^\s*- (https:\/\/github\.com\/[\w.-]+\/[\w.-]+)\/releases\/download\/([\w.-]+)\//gm;

/** Reads files into `contents`. `kindsIn` says what each defines; one that should define something and does not is left out. */
export async function lockFiles(
  revision: Revision,
  paths: readonly string[],
  type: LockedFile["type"],
  kindsIn: (bytes: Buffer, path: string) => string[],
  contents: Contents,
): Promise<LockedFile[]> {
  return (await revision.read(paths)).flatMap((bytes, index) => {
    const path = paths[index] as string;
    const file = { path, sha256: checksum(bytes), type, kinds: kindsIn(bytes, path) };
    if (type !== "notice" && file.kinds.length === 0) return [];
    contents.set(file.sha256, bytes);
    return [file];
  });
}

/** The licence goes wherever the project's files go. */
export function lockNotices(revision: Revision, contents: Contents): Promise<LockedFile[]> {
  const paths = revision.paths.filter((path) => NOTICE.test(path));
  return lockFiles(revision, paths, "notice", () => [], contents);
}

/** Also refuses a malformed CRD, before anything is written. */
function servedKinds(bytes: Buffer, origin: string): string[] {
  return loadCrds(sourcesIn(decodeText(bytes), origin))
    .flatMap(({ types }) => Object.values(types))
    .flatMap(({ kind }) => (kind && !kind.listOf ? `${kind.apiVersion}/${kind.kind}` : []));
}

async function suggestTags(repository: string, tag: string): Promise<never> {
  const [prefix = ""] = /^\D*/.exec(tag) ?? [];
  const tags = await listTags(repository).catch(() => []);
  const releases = tags.filter((other) => other.startsWith(prefix) && /^[\d.]+$/.test(other.slice(prefix.length)));
  const close = releases.filter((other) => other.startsWith(`${tag.split(".", 2).join(".")}.`));
  const shown = [close, releases, tags].find((list) => list.length > 0)?.slice(0, 3);
  throw new UsageError(`${repository} has no tag ${tag}${shown ? `; it has ${shown.join(", ")}` : ""}`);
}

/** The project's own repository at the tag, and then each of its components. */
export function fetchProject(pointer: Pointer, tag: string, contents: Contents): Promise<LockedSource[]> {
  const { repository, paths, components } = pointer;
  const nothingAt = (what: string, where: string[]): UsageError =>
    new UsageError(`${tag} of ${repository} has no ${what} at ${where.join(", ")}; say where its CRDs are with --path`);

  const ownCrds = async (revision: Revision): Promise<LockedFile[]> => {
    const isWanted = picomatch(paths, { dot: true });
    const found = revision.paths.filter((path) => isWanted(path));
    const kindsIn = (bytes: Buffer, path: string): string[] => servedKinds(bytes, `${path} of ${repository}`);
    const files = await lockFiles(revision, found, "crds", kindsIn, contents);
    if (files.length === 0) throw nothingAt("CRD", paths);
    return files;
  };
  const parts = async (revision: Revision, list: string): Promise<LockedSource[]> => {
    const [text = ""] = await revision.read(revision.paths.filter((path) => path === list));
    const sources: LockedSource[] = [];
    for (const [, url = "", release = ""] of String(text).matchAll(GITHUB_RELEASE))
      sources.push(...(await fetchProject({ repository: url, paths }, release, contents)));
    if (sources.length === 0) throw nothingAt("list of components", [list]);
    return sources;
  };

  return withRevision(repository, `refs/tags/${tag}`, async (revision) => {
    const files = [...(components ? [] : await ownCrds(revision)), ...(await lockNotices(revision, contents))];
    return [
      { repository, tag, commit: revision.commit, files },
      ...(components ? await parts(revision, components) : []),
    ];
  }).catch((error) => (error instanceof NoSuchRevision ? suggestTags(repository, tag) : Promise.reject(error)));
}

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
