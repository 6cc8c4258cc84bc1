// The fallback for kinds whose makers are not in our catalogue: JSON Schemas that a community collects from CRDs.
import { CRDS_CATALOG_LAYOUTS, fillTemplate } from "../kinds/location-template.js";
import { lockFiles, lockNotices } from "./fetch-project.js";
import { withRevision } from "./git.js";
import type { LockedSource } from "./lock.js";
import type { Contents } from "./store.js";

/** Its name in the lock. */
export const PUBLIC_SCHEMAS = "crds-catalog";
const REPOSITORY = "https://github.com/datreeio/CRDs-catalog";

/** Where it may keep a kind such as `example.io/v1/Widget`. */
function candidatePaths(id: string): string[] {
  const [group, version, kind = ""] = id.split("/");
  return CRDS_CATALOG_LAYOUTS.map((layout) => fillTemplate(layout, `${group}/${version}`, kind, { strict: true }));
}

/** Adds those of the kinds that it has to what is locked, which stays at its commit. */
export function fetchPublicSchemas(
  kinds: readonly string[],
  locked: LockedSource | undefined,
  contents: Contents,
): Promise<LockedSource> {
  const repository = locked?.repository ?? REPOSITORY;
  return withRevision(repository, locked?.commit ?? "HEAD", async (revision) => {
    const present = new Set(revision.paths);
    const kindAt = new Map(kinds.map((id) => [candidatePaths(id).find((path) => present.has(path)), id]));
    const paths = [...kindAt.keys()].filter((path) => path !== undefined);
    const found = await lockFiles(revision, paths, "schema", (path) => [kindAt.get(path) as string], contents);
    const files = [...(locked?.files ?? (await lockNotices(revision, contents))), ...found];
    return { repository, commit: revision.commit, files: files.sort((a, b) => (a.path < b.path ? -1 : 1)) };
  });
}
