import { readFileSync } from "node:fs";
import type { ApiPackage, Library } from "@kubekinds/codegen/internal";
import { globSync } from "tinyglobby";
import ts from "typescript";
import { folderOf, packageOf } from "../workspace.js";
import { emitGroup } from "./group.js";

async function modulesOf(group: ApiPackage, snapshots: Library): Promise<string[]> {
  const written = globSync("src/**/*.ts", { cwd: folderOf(group.name), ignore: "**/*.test.ts", absolute: true });
  const generated = await emitGroup(group, snapshots);
  return [...written.map((file) => readFileSync(file, "utf8")), ...generated.map(({ contents }) => contents)];
}

/** The workspace packages that the code of one package's groups imports, types included. */
export async function dependenciesOf(groups: readonly ApiPackage[], snapshots: Library): Promise<string[]> {
  const modules = (await Promise.all(groups.map((group) => modulesOf(group, snapshots)))).flat();
  const specifiers = modules.flatMap((code) => ts.preProcessFile(code).importedFiles.map(({ fileName }) => fileName));
  const names = new Set(specifiers.flatMap((specifier) => /^@kubekinds\/([^/]+)/.exec(specifier)?.[1] ?? []));
  for (const { name } of groups) names.delete(packageOf(name));
  return [...names].sort();
}
