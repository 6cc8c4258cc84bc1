// The committed boilerplate of the groups' packages follows from their snapshots, rules and constraints.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type ApiPackage, InputError, type KindInfo, type OutputFile, sortedByKey } from "@kubekinds/codegen/internal";
import { dependenciesOf } from "./build/dependencies.js";
import { folderOf, ROOT, readJson, readSnapshots, writeFiles } from "./workspace.js";

/** Below 1.0.0 a caret range admits no newer minor version, and a mix of groups would install several runtimes. */
const FIRST_VERSION = "1.0.0";

interface Manifest {
  version: string;
  dependencies?: Record<string, string>;
}

function kindsOf({ types }: ApiPackage): KindInfo[] {
  return Object.values(types).flatMap((type) => type.kind ?? []);
}

function summaryOf(apiPackage: ApiPackage): string {
  const subject =
    apiPackage.name === "apimachinery"
      ? "the types that all Kubernetes API groups share"
      : `the Kubernetes API ${kindsOf(apiPackage)[0]?.apiVersion}`;
  return `Classes, interfaces and validators for ${subject}`;
}

function manifestFile(folder: string, manifest: object): OutputFile {
  return { path: `${folder}/package.json`, contents: `${JSON.stringify(manifest, null, 2)}\n` };
}

function workspaceRanges(names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [`@kubekinds/${name}`, "workspace:^"]));
}

async function groupManifest(apiPackage: ApiPackage): Promise<OutputFile> {
  const path = join(folderOf(apiPackage.name), "package.json");
  const entry = (name: string): object => ({
    types: `./dist/types/generated/${name}.d.ts`,
    default: `./dist/${name}.js`,
  });
  return manifestFile(`packages/${apiPackage.name}`, {
    name: `@kubekinds/${apiPackage.name}`,
    version: existsSync(path) ? readJson<Manifest>(path).version : FIRST_VERSION,
    description: summaryOf(apiPackage),
    license: "MIT",
    type: "module",
    sideEffects: false,
    engines: { node: ">=20.19" },
    files: ["dist"],
    exports: {
      ".": entry("index"),
      "./zod": entry("zod"),
      "./internal": entry("internal"),
      "./package.json": "./package.json",
    },
    scripts: { build: `node ../../tools/groups/dist/cli.js build ${apiPackage.name}` },
    dependencies: workspaceRanges(await dependenciesOf(apiPackage)),
    peerDependencies: { zod: "^4.6.0" },
    peerDependenciesMeta: { zod: { optional: true } },
    devDependencies: { "@kubekinds/groups": "workspace:*" },
  });
}

function groupReadme(apiPackage: ApiPackage): OutputFile {
  const { name, releases, origins } = apiPackage;
  const kinds = kindsOf(apiPackage).filter((kind) => !kind.listOf);
  const example = (kinds.find((kind) => kind.plural) ?? kinds[0])?.kind;
  const contents = `# @kubekinds/${name}

${summaryOf(apiPackage)}. Part of kubekinds, which gives the API server's verdict offline.

\`\`\`ts
import { ${example} } from "@kubekinds/${name}";

for (const issue of ${example}.check({})) console.log(issue.field, issue.message);
\`\`\`

Every type \`X\` has a class \`X\` and an interface \`IX\`.

- Kinds: ${kinds.map(({ kind }) => kind).join(", ")}
- ${releases ? `Kubernetes releases: ${releases.join(", ")}` : `Distilled from ${origins[0]?.origin}`}

The code is under the MIT licence. The API and its documentation belong to their authors, under Apache-2.0.
`;
  return { path: `packages/${name}/README.md`, contents };
}

/** For the packages that depend on every group. */
function umbrellaManifest(folder: string, groups: readonly string[]): OutputFile {
  const manifest = readJson<Manifest>(join(ROOT, folder, "package.json"));
  const dependencies = sortedByKey({ ...manifest.dependencies, ...workspaceRanges(groups) });
  return manifestFile(folder, { ...manifest, dependencies });
}

export async function scaffold(checkOnly: boolean): Promise<void> {
  const snapshots = readSnapshots();
  const files = [
    ...(await Promise.all([...snapshots.values()].map(groupManifest))),
    ...[...snapshots.values()].map(groupReadme),
    ...["packages/kubekinds", "test"].map((folder) => umbrellaManifest(folder, [...snapshots.keys()])),
  ];
  const stale = files.filter(
    ({ path, contents }) => !existsSync(join(ROOT, path)) || readFileSync(join(ROOT, path), "utf8") !== contents,
  );
  if (checkOnly && stale.length > 0)
    throw new InputError(`run "pnpm scaffold" to update ${stale.map(({ path }) => path).join(", ")}`);
  await writeFiles(ROOT, stale);
}
