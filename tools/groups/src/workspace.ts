import { readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { type ApiPackage, type Library, libraryOf, type OutputFile } from "@kubekinds/codegen/internal";
import { globSync } from "tinyglobby";
import { parse } from "yaml";

/** The same from `src` and from `dist`. */
export const ROOT: string = fileURLToPath(new URL("../../..", import.meta.url));

/** The folder of a package, or of one group-version of a package that holds several. */
export function folderOf(name: string): string {
  return join(ROOT, "packages", name);
}

/** A group is a folder with a snapshot: `apps-v1`, or `flux/source.toolkit.fluxcd.io/v1` inside the package `flux`. */
export function groupNames(): string[] {
  const ignore = ["*/{node_modules,dist,generated,src,test}/**"];
  return globSync(["*/schema.json", "*/*/*/schema.json"], { cwd: folderOf(""), ignore })
    .map(posix.dirname)
    .sort();
}

/** The package that holds a group, without `@kubekinds/`. */
export function packageOf(groupName: string): string {
  return groupName.replace(/\/.*/, "");
}

export function groupPackages(): string[] {
  return [...new Set(groupNames().map(packageOf))];
}

/** The groups that each package holds. */
export function byPackage(groups: Iterable<ApiPackage>): Map<string, ApiPackage[]> {
  const packages = new Map<string, ApiPackage[]>();
  for (const group of groups)
    packages.set(packageOf(group.name), [...(packages.get(packageOf(group.name)) ?? []), group]);
  return packages;
}

export function readJson<T>(path: string): T {
  return JSON.parse(readFileSync(path, "utf8"));
}

export function readSnapshot(name: string): ApiPackage {
  return readJson(join(folderOf(name), "schema.json"));
}

export function readSnapshots(): Library {
  return libraryOf(groupNames().map(readSnapshot));
}

/** One of the tables in `tools/groups/data`. */
export function readData<T>(name: string): T {
  return parse(readFileSync(join(ROOT, "tools/groups/data", `${name}.yaml`), "utf8"));
}

export async function writeFiles(folder: string, files: readonly OutputFile[]): Promise<void> {
  for (const { path, contents } of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), contents);
  }
}
