// Finds a project's CRDs in one of its releases. An older one may keep them elsewhere than the catalogue says, or keep
// some there that no API server accepts.
import { InputError, loadCrds } from "@kubekinds/codegen/internal";
import picomatch from "picomatch";
import { decodeText } from "../files/decode-text.js";
import { UsageError } from "../usage-error.js";
import type { Revision } from "./git.js";
import { withoutVersion } from "./lock.js";
import type { Pointer } from "./projects.js";
import { sourcesIn } from "./sources.js";
import { withoutActions } from "./store.js";

export interface CrdFile {
  path: string;
  bytes: Buffer;
  kinds: string[];
}

/** Knative and Tekton number their files, and give CRDs 300. */
const MAY_HOLD_CRDS = /(?:crd|customresource|\/300-).*\.ya?ml$/i;
const NOT_INSTALLED = /(?:^|\/)(?:tests?|testdata|e2e|vendor|third_party|hack|make|patches)\//;
const MAX_CANDIDATES = 300;

/** The files that define a kind, and the faults of those that are malformed. */
async function readCrds(revision: Revision, paths: string[], repository: string): Promise<[CrdFile[], Error[]]> {
  const faults: Error[] = [];
  const files = (await revision.read(paths)).flatMap((bytes, index) => {
    const path = paths[index] as string;
    try {
      const kinds = loadCrds(sourcesIn(withoutActions(path, decodeText(bytes)), `${path} of ${repository}`))
        .flatMap(({ types }) => Object.values(types))
        .flatMap(({ kind }) => (kind && !kind.listOf ? `${kind.apiVersion}/${kind.kind}` : []));
      return kinds.length > 0 ? { path, bytes, kinds } : [];
    } catch (error) {
      if (!(error instanceof InputError || error instanceof UsageError)) throw error;
      faults.push(error);
      return [];
    }
  });
  return [files, faults];
}

/** Those nearest to the usual place come first, and a chart's templates last. */
function candidatesIn({ paths }: Revision, usual: readonly string[]): string[] {
  const shared = (path: string, other: string): number =>
    path.split("/").findIndex((part, index) => part !== other.split("/")[index]);
  const rank = (path: string): number =>
    path.includes("/templates/") ? -1 : Math.max(...usual.map((other) => shared(path, other)));
  return paths
    .filter((path) => MAY_HOLD_CRDS.test(path) && !NOT_INSTALLED.test(path))
    .sort((a, b) => rank(b) - rank(a))
    .slice(0, MAX_CANDIDATES);
}

/** @throws at a malformed file among the pointer's paths, unless the release has others to take its place. */
export async function findCrds(revision: Revision, { repository, paths, groups }: Pointer): Promise<CrdFile[]> {
  const isUsual = picomatch(paths, { dot: true });
  const usual = revision.paths.filter((path) => isUsual(path));
  const [files, faults] = await readCrds(revision, usual, repository);
  const expected = files.length + faults.length;
  if (groups && (files.length === 0 || faults.length > 0)) {
    const others = candidatesIn(revision, paths).filter((path) => !isUsual(path));
    const known = new Set(files.flatMap(({ kinds }) => kinds.map(withoutVersion)));
    for (const file of (await readCrds(revision, others, repository))[0]) {
      const kinds = file.kinds.map(withoutVersion);
      if (kinds.some((id) => known.has(id)) || !kinds.some((id) => groups.includes(id.split("/")[0] as string)))
        continue;
      files.push(file);
      for (const id of kinds) known.add(id);
    }
  }
  if (files.length < expected) throw faults[0];
  return files;
}
