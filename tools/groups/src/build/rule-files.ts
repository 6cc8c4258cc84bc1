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
