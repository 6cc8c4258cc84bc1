import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@kubekinds/codegen/internal";
import { init, parse } from "es-module-lexer";
import { transform } from "esbuild";
import { glob } from "tinyglobby";
import { folderOf } from "../workspace.js";

export interface RuleFiles {
  /** By exported name, the file as a path from the package's folder. */
  exports: Map<string, string>;
  /** The other packages of the workspace that the files import. */
  imports: Set<string>;
}

export async function exportedNames(source: string, file: string): Promise<string[]> {
  await init;
  const { code } = await transform(source, { loader: "ts", sourcefile: file });
  return parse(code)[1].map(({ n: name }) => name);
}

async function scan(packageName: string, folder: string): Promise<RuleFiles> {
  const cwd = folderOf(packageName);
  const found: RuleFiles = { exports: new Map(), imports: new Set() };
  for (const file of (await glob(`src/${folder}/**/*.ts`, { cwd, ignore: "**/*.test.ts" })).sort()) {
    const source = await readFile(join(cwd, file), "utf8");
    for (const name of await exportedNames(source, file)) {
      const other = found.exports.get(name);
      if (other) throw new InputError(`${packageName}: ${other} and ${file} both export ${name}`);
      found.exports.set(name, file);
    }
    for (const [, name] of source.matchAll(/ from "@kubekinds\/([\w-]+)/g)) found.imports.add(name as string);
  }
  return found;
}

const scans = new Map<string, Promise<RuleFiles>>();

export function ruleFilesOf(packageName: string, folder = "rules"): Promise<RuleFiles> {
  const key = `${packageName} ${folder}`;
  if (!scans.has(key)) scans.set(key, scan(packageName, folder));
  return scans.get(key) as Promise<RuleFiles>;
}

// A group lists what other packages may import from it: rules in src/shared.ts, and defaults and update rules in
// src/shared-updates.ts. Its `/internal` entries have those names and the generated ones.
export type SharedList = "shared" | "shared-updates";

/** The line by which a generated module passes the list on, if the group has one. */
export function sharedExports(groupName: string, list: SharedList): string[] {
  return existsSync(join(folderOf(groupName), `src/${list}.ts`)) ? [`export * from "../src/${list}.js";`] : [];
}

/** Gives a function that throws unless the group lists a name. */
export async function sharedNameCheck(groupName: string, list: SharedList): Promise<(name: string) => void> {
  const file = join(folderOf(groupName), `src/${list}.ts`);
  const names = existsSync(file) ? await exportedNames(readFileSync(file, "utf8"), file) : [];
  return (name) => {
    if (!names.includes(name))
      throw new InputError(`another package needs ${name}, so list it in packages/${groupName}/src/${list}.ts`);
  };
}
