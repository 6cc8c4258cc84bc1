// Follows a pointer to a tag, and makes the lock's entry of what is there.

import { LOCK_FILE } from "../files/repository.js";
import { UsageError } from "../usage-error.js";
import { findCrds } from "./find-crds.js";
import { listTags, NoSuchRevision, type Revision, withRevision } from "./git.js";
import type { Lock, LockedFile, LockedSource } from "./lock.js";
import type { Pointer } from "./projects.js";
import { type Contents, checksum, readStored } from "./store.js";

const NOTICE = /^(LICEN[CS]E|NOTICE|COPYING)(\.(md|txt))?$/i;
const GITHUB_RELEASE = /^\s*- (https:\/\/github\.com\/[\w.-]+\/[\w.-]+)\/releases\/download\/([\w.-]+)\//gm;

function lockFile(
  path: string,
  bytes: Buffer,
  type: LockedFile["type"],
  kinds: string[],
  contents: Contents,
): LockedFile {
  const sha256 = checksum(bytes);
  contents.set(sha256, bytes);
  return { path, sha256, type, kinds };
}

/** Reads files into `contents`. `kindsIn` says what each defines. */
export async function lockFiles(
  revision: Revision,
  paths: readonly string[],
  type: LockedFile["type"],
  kindsIn: (path: string) => string[],
  contents: Contents,
): Promise<LockedFile[]> {
  return (await revision.read(paths)).map((bytes, index) => {
    const path = paths[index] as string;
    return lockFile(path, bytes, type, kindsIn(path), contents);
  });
}

/** The licence goes wherever the project's files go. */
export function lockNotices(revision: Revision, contents: Contents): Promise<LockedFile[]> {
  const paths = revision.paths.filter((path) => NOTICE.test(path));
  return lockFiles(revision, paths, "notice", () => [], contents);
}

/** Users think in versions, which one project tags `v1.2.3`, another `1.2.3` and a third `knative-v1.2.3`. */
export function tagOf(version: string, example: string | undefined): string {
  if (!/^\w[\w.+/-]*$/.test(version)) throw new UsageError(`${JSON.stringify(version)} is not a version or a tag`);
  const number = /^v?(\d+\..*)$/.exec(version)?.[1];
  return number && example ? example.replace(/\d.*/, "") + number : version;
}

/** A project may have changed how it tags its releases. @throws {UsageError} with the nearest tags, if it has no such release. */
async function otherTagOf(repository: string, tag: string): Promise<string> {
  const [prefix = ""] = /^\D*/.exec(tag) ?? [];
  const tags = await listTags(repository).catch((): string[] => []);
  // Another word before the number may be that of a chart or a module in the same repository.
  const word = prefix.replace(/v$/, "");
  const forms = [word, word.replace(/-$/, "/"), ""].flatMap((start) => [`${start}v`, start]);
  const same = forms.map((form) => form + tag.slice(prefix.length)).find((form) => tags.includes(form));
  if (same && !tags.includes(tag)) return same;
  const releases = tags.filter((other) => other.startsWith(prefix) && /^[\d.]+$/.test(other.slice(prefix.length)));
  const close = releases.filter((other) => other.startsWith(`${tag.split(".", 2).join(".")}.`));
  const shown = [close, releases, tags].find((list) => list.length > 0)?.slice(0, 3);
  throw new UsageError(`${repository} has no tag ${tag}${shown ? `; it has ${shown.join(", ")}` : ""}`);
}

/** The project's own repository at the tag, and then each of its components. */
export function fetchProject(pointer: Pointer, tag: string, contents: Contents): Promise<LockedSource[]> {
  const { repository, paths, groups, components } = pointer;
  const nothingAt = (what: string, where: string[]): UsageError =>
    new UsageError(`${tag} of ${repository} has no ${what} at ${where.join(", ")}; say where its CRDs are with --path`);

  const ownCrds = async (revision: Revision): Promise<LockedFile[]> => {
    const files = await findCrds(revision, pointer);
    if (files.length === 0) throw nothingAt("CRD", paths);
    return files.map(({ path, bytes, kinds }) => lockFile(path, bytes, "crds", kinds, contents));
  };
  const parts = async (revision: Revision, list: string): Promise<LockedSource[]> => {
    const [text = ""] = await revision.read(revision.paths.filter((path) => path === list));
    const sources: LockedSource[] = [];
    for (const [, url = "", release = ""] of String(text).matchAll(GITHUB_RELEASE))
      sources.push(...(await fetchProject({ repository: url, paths, groups }, release, contents)));
    if (sources.length === 0) throw nothingAt("list of components", [list]);
    return sources;
  };

  return withRevision(repository, `refs/tags/${tag}`, async (revision) => {
    const files = [...(components ? [] : await ownCrds(revision)), ...(await lockNotices(revision, contents))];
    return [
      { repository, tag, commit: revision.commit, files },
      ...(components ? await parts(revision, components) : []),
    ];
  }).catch(async (error) => {
    if (!(error instanceof NoSuchRevision)) throw error;
    return fetchProject(pointer, await otherTagOf(repository, tag), contents);
  });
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
