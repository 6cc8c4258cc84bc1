// Builds the two packages that know every group: `cluster`, which has their kinds' names, and `kubekinds`.
import { copyFile, cp, rm } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bundlePackage, bundleScripts } from "@kubekinds/bundle";
import { type ApiPackage, GENERATED_NOTICE, literal, namespaceOf } from "@kubekinds/codegen/internal";
import { folderOf, ROOT, readSnapshots, writeFiles } from "../workspace.js";
import { generatorIdModule } from "./generator-id.js";
import { completeModel } from "./group.js";

/** By apiVersion and then kind, the package that has it. */
function kindIndex(packages: readonly ApiPackage[]): string {
  const index: Record<string, Record<string, string>> = {};
  for (const { name, types } of packages) {
    for (const { apiVersion, kind } of Object.values(types).flatMap((type) => type.kind ?? []))
      index[apiVersion] = { ...index[apiVersion], [kind]: name };
  }
  return `export const KIND_INDEX: Record<string, Record<string, string>> = ${literal(index)};`;
}

function groupModules(constant: string, names: readonly string[], entry = ""): string {
  return [
    ...names.map((name) => `import * as ${namespaceOf(name)} from "@kubekinds/${name}${entry}";`),
    `export const ${constant}: Record<string, object> = { ${names.map((name) => `"${name}": ${namespaceOf(name)}`).join(", ")} };`,
  ].join("\n");
}

/** A bundler follows an import only if its specifier is written out. */
function groupLoaders(names: readonly string[]): string {
  const loaders = (entry: string): string =>
    names.map((name) => `"${name}": () => import("@kubekinds/${name}${entry}")`).join(", ");
  const type = 'Record<"groups" | "updates", Record<string, () => Promise<object>>>';
  return `export const LOADERS: ${type} = { groups: { ${loaders("")} }, updates: { ${loaders("/internal/updates")} } };`;
}

async function bundleWith(folder: string, modules: Record<string, string>): Promise<void> {
  await rm(join(folder, "generated"), { recursive: true, force: true });
  const files = Object.entries(modules).map(([name, code]) => ({
    path: `generated/${name}.ts`,
    contents: `// ${GENERATED_NOTICE}\n${code}\n`,
  }));
  await writeFiles(folder, files);
  await bundlePackage(folder, { copies: { "@kubekinds/interfaces": "./interfaces/index.js" } });
}

export function buildCluster(): Promise<void> {
  return bundleWith(folderOf("cluster"), { "kind-index": kindIndex([...readSnapshots().values()]) });
}

export async function buildKubekinds(): Promise<void> {
  const folder = folderOf("kubekinds");
  const snapshots = readSnapshots();
  const names = [...snapshots.keys()];
  await bundleWith(folder, {
    "generator-id": generatorIdModule(),
    groups: groupModules("GROUPS", names),
    updates: groupModules("UPDATES", names, "/internal/updates"),
    loaders: groupLoaders(names),
  });
  await bundleScripts(folder, {
    launcher: "src/launch/launch.ts",
    main: "src/launch/validate.ts",
    // Every run needs most of these, and a script of their own would take longer to load.
    inline: ["cluster", "repository"],
    // Only --schema-location needs these, and every run would have to read them.
    external: ["ajv", "ajv-draft-04"],
  });
  await cp(join(ROOT, "tools/interfaces/dist"), join(folder, "dist/interfaces"), { recursive: true });
  await copyFile(join(ROOT, "NOTICE"), join(folder, "dist/NOTICE"));
  const { configSchema } = await import(pathToFileURL(join(folder, "dist/config-schema.js")).href);
  await writeFiles(folder, [{ path: "dist/config.schema.json", contents: JSON.stringify(configSchema(), null, 2) }]);
  const models = await Promise.all([...snapshots.values()].map(completeModel));
  await writeFiles(folder, [{ path: "dist/models.json", contents: JSON.stringify(models) }]);
}
