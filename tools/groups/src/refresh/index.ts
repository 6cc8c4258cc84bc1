// Distils upstream API descriptions into the committed snapshots.

import { createHash } from "node:crypto";
import {
  type ApiPackage,
  InputError,
  type Library,
  libraryOf,
  minorOf,
  type OutputFile,
  releasesOf,
} from "@kubekinds/codegen/internal";
import { packageOf, ROOT, readSnapshots, writeFiles } from "../workspace.js";
import { type Change, changesetFile, describeChange, joinChanges } from "./changeset.js";
import { refreshGoFacts } from "./go-facts.js";
import { refreshKubernetes } from "./kubernetes.js";
import { readProject } from "./project.js";
import { snapshotText } from "./snapshot-text.js";
import { refreshProject } from "./third-party.js";

/** The snapshots, the range of releases that the runtime accepts, and a changeset for each package that changed. */
function refreshedFiles(before: Library, packages: readonly ApiPackage[]): OutputFile[] {
  const snapshots = packages.map((apiPackage) => ({
    path: `packages/${apiPackage.name}/schema.json`,
    contents: snapshotText(apiPackage),
  }));
  const releases = releasesOf(libraryOf([...before.values(), ...packages]));
  const newReleases = releases.filter((release) => !releasesOf(before).includes(release));
  const newPackages = packages.filter(({ name }) => !before.has(name));

  const changes = new Map<string, Change | undefined>();
  for (const apiPackage of packages) {
    const old = before.get(apiPackage.name);
    let change = old && describeChange(old, apiPackage);
    if (old?.releases && newReleases.length > 0 && old.releases.at(-1) === releasesOf(before).at(-1) && !change) {
      change = { bump: "minor", lines: [`Kubernetes ${newReleases[0]} no longer serves this group-version.`] };
    }
    const npmName = `@kubekinds/${packageOf(apiPackage.name)}`;
    changes.set(npmName, joinChanges(changes.get(npmName), change));
  }
  const news = newReleases.map((release) => `Added Kubernetes ${release}.`);
  if (news.length > 0)
    changes.set("@kubekinds/runtime", {
      bump: "minor",
      lines: [...news, `The default kubernetesVersion is ${releases.at(-1)}.`],
    });
  const lines = [...news, ...newPackages.map(({ name }) => `Added the kinds of \`@kubekinds/${name}\`.`)];
  if (lines.length > 0) changes.set("kubekinds", { bump: "minor", lines });

  const topic = createHash("sha256").update(JSON.stringify(snapshots)).digest("hex").slice(0, 8);
  const [oldest, newest] = [releases[0], releases.at(-1)].map((release) => minorOf(release as string));
  return [
    ...snapshots,
    { path: "packages/runtime/data/releases.json", contents: `{ "oldest": ${oldest}, "newest": ${newest} }\n` },
    ...[...changes].flatMap(([name, change]) => (change ? changesetFile(name, change, topic) : [])),
  ];
}

/** With `isGo`, the folders hold Go source and not OpenAPI files or CRDs. Each refresh keeps what the other found. */
export async function refresh([name, ...folders]: readonly string[], isGo = false): Promise<void> {
  if (!name || folders.length === 0) throw new InputError("usage: refresh [--go] kubernetes|PROJECT FOLDER...");
  const library = readSnapshots();
  const project = name === "kubernetes" ? undefined : readProject(name);
  const groups = isGo
    ? refreshGoFacts(project, folders, library)
    : await (project ? refreshProject(project, folders, library) : refreshKubernetes(folders, library));
  const complete = groups.map((group) => ({ ...group, go: group.go ?? library.get(group.name)?.go }));
  writeFiles(ROOT, refreshedFiles(library, complete));
}
