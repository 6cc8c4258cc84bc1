import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import {
  type ApiPackage,
  GENERATED_NOTICE,
  type Library,
  libraryOf,
  type OutputFile,
} from "@kubekinds/codegen/internal";
import { globSync } from "tinyglobby";
import { parse } from "yaml";

/** The same from `src` and from `dist`. */
export const ROOT: string = fileURLToPath(new URL("../../..", import.meta.url));

/** The folder of a package, or of one group-version of a package that holds several. */
export function folderOf(name: string): string {
  return join(ROOT, "packages", name);
}

/** A group is a folder with a snapshot: `apps-v1`, or `flux/source.toolkit.fluxcd.io/v1` inside the package `flux`. */
function groupNames(): string[] {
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

/** The files do not change while the tool runs, so each is read once. */
export function remembered<Key, T>(read: (key: Key) => T): (key: Key) => T {
  const results = new Map<Key, T>();
  return (key) => results.get(key) ?? (results.set(key, read(key)).get(key) as T);
}

export function readSnapshots(): Library {
  return libraryOf(groupNames().map((name) => JSON.parse(readFileSync(join(folderOf(name), "schema.json"), "utf8"))));
}

/** One of the tables in `tools/groups/data`. */
export function readData<T>(name: string): T {
  return parse(readFileSync(join(ROOT, "tools/groups/data", `${name}.yaml`), "utf8"));
}

export function writeFiles(folder: string, files: readonly OutputFile[]): void {
  for (const { path, contents } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
}

export function generatedModule(name: string, lines: readonly string[]): OutputFile {
  return { path: `${name}.ts`, contents: [`// ${GENERATED_NOTICE}`, ...lines, ""].join("\n") };
}

/** Replaces the `generated` folder of a group or a package. */
export function writeGenerated(name: string, files: readonly OutputFile[]): void {
  rmSync(join(folderOf(name), "generated"), { recursive: true, force: true });
  writeFiles(join(folderOf(name), "generated"), files);
}
