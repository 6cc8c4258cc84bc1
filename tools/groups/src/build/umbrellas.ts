// Builds the two packages that know every group: `cluster`, which has their kinds' names, and `kubekinds`.
import { createHash } from "node:crypto";
import { copyFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { bundlePackage, bundleScripts } from "@kubekinds/bundle";
import { type ApiPackage, literal, namespaceOf } from "@kubekinds/codegen/internal";
import { folderOf, generatedModule, ROOT, readSnapshots, writeGenerated } from "../workspace.js";
import { completeModel } from "./group.js";
import { protobufMessages } from "./protobuf-messages.js";

/** By apiVersion and then kind, the package that has it. */
function kindIndex(packages: readonly ApiPackage[]): string {
  const index: Record<string, Record<string, string>> = {};
  for (const { name, types } of packages) {
    for (const { apiVersion, kind } of Object.values(types).flatMap((type) => type.kind ?? []))
      index[apiVersion] = { ...index[apiVersion], [kind]: name };
  }
  return `export const KIND_INDEX: Record<string, Record<string, string>> = ${literal(index)};`;
}

/** By group, the stored kinds that have no namespace. */
function clusterScoped(packages: readonly ApiPackage[]): string {
  const index: Record<string, string[]> = {};
  const kinds = packages.flatMap(({ types }) => Object.values(types).flatMap((type) => type.kind ?? []));
  for (const { apiVersion, kind } of kinds.filter(({ plural, namespaced }) => plural && !namespaced)) {
    const group = apiVersion.replace(/\/?[^/]+$/, "");
    index[group] = [...new Set([...(index[group] ?? []), kind])];
  }
  return `export const CLUSTER_SCOPED: Record<string, string[]> = ${literal(index)};`;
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

/** The folders whose files decide what a CRD compiles to. */
const GENERATOR_FOLDERS = [
  "tools/codegen",
  "tools/codegen/dist",
  "packages/apimachinery",
  "packages/cel/dist",
  "packages/yaml/dist",
  "packages/cluster/dist",
  "packages/repository/src/kinds",
];

/** The command line names its cache of compiled CRDs by this, so that no build runs what another compiled. */
function generatorId(): string {
  const hash = createHash("sha256");
  for (const folder of GENERATOR_FOLDERS) {
    const names = readdirSync(join(ROOT, folder)).filter((name) => /\.(js|json|ts)$/.test(name));
    for (const name of names.sort()) hash.update(readFileSync(join(ROOT, folder, name)));
  }
  return `export const GENERATOR_ID: string = "${hash.digest("hex")}";`;
}

function bundleWith(name: string, modules: Record<string, string>): Promise<void> {
  const files = Object.entries(modules).map(([module, code]) => generatedModule(module, [code]));
  writeGenerated(name, files);
  const copies = {
    "@kubekinds/interfaces": "./interfaces/index.js",
    "@kubekinds/interfaces/loader": "./interfaces/loader.js",
  };
  return bundlePackage(folderOf(name), { copies });
}

export function buildCluster(): Promise<void> {
  const packages = [...readSnapshots().values()];
  return bundleWith("cluster", { "kind-index": `${kindIndex(packages)}\n${clusterScoped(packages)}` });
}

export async function buildKubekinds(): Promise<void> {
  const folder = folderOf("kubekinds");
  const snapshots = readSnapshots();
  const names = [...snapshots.keys()];
  await bundleWith("kubekinds", {
    "generator-id": generatorId(),
    groups: groupModules("GROUPS", names),
    updates: groupModules("UPDATES", names, "/internal/updates"),
    loaders: groupLoaders(names),
  });
  await bundleScripts(folder, {
    launcher: "src/launch/launch.ts",
    main: "src/launch/command.ts",
    // Every run needs most of these, and a script of their own would take longer to load.
    inline: ["cluster", "repository"],
    // Only --schema-location needs these, and every run would have to read them.
    external: ["ajv", "ajv-draft-04"],
  });
  cpSync(join(ROOT, "tools/interfaces/dist"), join(folder, "dist/interfaces"), { recursive: true });
  copyFileSync(join(ROOT, "NOTICE"), join(folder, "dist/NOTICE"));
  const { configSchema } = await import(pathToFileURL(join(folder, "dist/config-schema.js")).href);
  writeFileSync(join(folder, "dist/config.schema.json"), JSON.stringify(configSchema(), null, 2));
  const models = [...snapshots.values()].map((snapshot) => ({ ...completeModel(snapshot), go: undefined }));
  for (const [name, data] of Object.entries({ models, protobuf: protobufMessages([...snapshots.values()]) }))
    writeFileSync(join(folder, `dist/${name}.json.gz`), gzipSync(JSON.stringify(data)));
}
