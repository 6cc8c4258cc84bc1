// Builds the package `kubekinds`, which knows every group.
import { copyFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bundlePackage, bundleScripts } from "@kubekinds/bundle";
import { type ApiPackage, GENERATED_NOTICE, literal, namespaceOf } from "@kubekinds/codegen/internal";
import { folderOf, ROOT, readSnapshots, writeFiles } from "../workspace.js";
import { generatorIdModule } from "./generator-id.js";
import { completeModel } from "./group.js";

/** Which package has each kind. A List is unpacked, so it is marked with the kind of its items. */
function kindIndex(packages: readonly ApiPackage[]): string {
  const index: Record<string, Record<string, [packageName: string, listOf?: string]>> = {};
  for (const { name, types } of packages) {
    for (const { apiVersion, kind, listOf } of Object.values(types).flatMap((type) => type.kind ?? [])) {
      index[apiVersion] = { ...index[apiVersion], [kind]: listOf ? [name, listOf] : [name] };
    }
  }
  return `export const KIND_INDEX: Record<string, Record<string, [packageName: string, listOf?: string]>> = ${literal(index)};`;
}

function groupModules(constant: string, names: readonly string[], entry = ""): string {
  return [
    ...names.map((name) => `import * as ${namespaceOf(name)} from "@kubekinds/${name}${entry}";`),
    `export const ${constant}: Record<string, object> = { ${names.map((name) => `"${name}": ${namespaceOf(name)}`).join(", ")} };`,
  ].join("\n");
}

/** A bundler follows an import only if its specifier is written out. */
function groupLoaders(constant: string, names: readonly string[], entry = ""): string {
  const entries = names.map((name) => `"${name}": () => import("@kubekinds/${name}${entry}")`);
  return `export const ${constant}: Record<string, () => Promise<object>> = { ${entries.join(", ")} };`;
}

export async function buildCatalog(): Promise<void> {
  const folder = folderOf("kubekinds");
  const snapshots = readSnapshots();
  const names = [...snapshots.keys()];
  const modules = {
    "kind-index": kindIndex([...snapshots.values()]),
    "generator-id": generatorIdModule(),
    groups: groupModules("GROUPS", names),
    updates: groupModules("UPDATES", names, "/internal/updates"),
    "group-loaders": `${groupLoaders("GROUP_LOADERS", names)}\n${groupLoaders("UPDATE_LOADERS", names, "/internal/updates")}`,
  };
  await rm(join(folder, "generated"), { recursive: true, force: true });
  await writeFiles(
    folder,
    Object.entries(modules).map(([name, code]) => ({
      path: `generated/${name}.ts`,
      contents: `// ${GENERATED_NOTICE}\n${code}\n`,
    })),
  );
  await bundlePackage(folder);
  await bundleScripts(folder, {
    launcher: "src/launch/launch.ts",
    main: "src/launch/validate.ts",
    // Only --schema-location needs these, and every run would have to read them.
    external: ["ajv", "ajv-draft-04"],
  });
  await copyFile(join(ROOT, "NOTICE"), join(folder, "dist/NOTICE"));
  const { configSchema } = await import(pathToFileURL(join(folder, "dist/config-schema.js")).href);
  await writeFiles(folder, [{ path: "dist/config.schema.json", contents: JSON.stringify(configSchema(), null, 2) }]);
  const models = await Promise.all([...snapshots.values()].map(completeModel));
  await writeFiles(folder, [{ path: "dist/catalog.json", contents: JSON.stringify(models) }]);
}
