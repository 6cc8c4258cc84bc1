import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@kubekinds/codegen/internal";
import { initSync, parse } from "es-module-lexer";
import { transformSync } from "esbuild";
import { globSync } from "tinyglobby";
import { folderOf, remembered } from "../workspace.js";

export interface RuleFiles {
  /** By exported name, the file as a path from the package's folder. */
  exports: Map<string, string>;
  /** The other packages of the workspace that the files import. */
  imports: Set<string>;
}

function scanner(pattern: string): (packageName: string) => RuleFiles {
  return remembered((packageName) => {
    initSync();
    const cwd = folderOf(packageName);
    const found: RuleFiles = { exports: new Map(), imports: new Set() };
    for (const file of globSync(pattern, { cwd, ignore: "**/*.test.ts" }).sort()) {
      const source = readFileSync(join(cwd, file), "utf8");
      for (const { n: name } of parse(transformSync(source, { loader: "ts", sourcefile: file }).code)[1]) {
        const other = found.exports.get(name);
        if (other) throw new InputError(`${packageName}: ${other} and ${file} both export ${name}`);
        found.exports.set(name, file);
      }
      for (const [, name] of source.matchAll(/ from "@kubekinds\/([\w-]+)/g)) found.imports.add(name as string);
    }
    return found;
  });
}

export const ruleFilesOf: (packageName: string) => RuleFiles = scanner("src/rules/**/*.ts");
export const updateFilesOf: (packageName: string) => RuleFiles = scanner("src/{defaults,updates}/**/*.ts");

// A group lists what other packages may import from it: rules in src/shared.ts, and defaults and update rules in
// src/shared-updates.ts. Its `/internal` entries have those names and the generated ones.
const SHARED_LISTS = { shared: scanner("src/shared.ts"), "shared-updates": scanner("src/shared-updates.ts") };
type SharedList = "shared" | "shared-updates";

/** The line by which a generated module passes a list on, if the group has it. `helpers` are exported beside the classes. */
export function exportsOf(groupName: string, list: SharedList | "helpers"): string[] {
  return existsSync(join(folderOf(groupName), `src/${list}.ts`)) ? [`export * from "../src/${list}.js";`] : [];
}

export function assertShared(groupName: string, list: SharedList, name: string): void {
  if (!SHARED_LISTS[list](groupName).exports.has(name))
    throw new InputError(`another package needs ${name}, so list it in packages/${groupName}/src/${list}.ts`);
}
