import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ApiPackage, type Library, libraryOf, type OutputFile } from "@kubekinds/codegen/internal";
import { parse } from "yaml";

/** The same from `src` and from `dist`. */
export const ROOT: string = fileURLToPath(new URL("../../..", import.meta.url));

export function folderOf(packageName: string): string {
  return join(ROOT, "packages", packageName);
}

/** A group's package is any that has a snapshot. */
export function groupNames(): string[] {
  return readdirSync(join(ROOT, "packages"))
    .filter((name) => existsSync(join(folderOf(name), "schema.json")))
    .sort();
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
