// The committed boilerplate of the groups' packages follows from their snapshots and from what their code imports.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { INFERRED_EXPORT, readManifest } from "@kubekinds/bundle";
import {
  type ApiPackage,
  InputError,
  type KindInfo,
  type Library,
  type OutputFile,
  sortedByKey,
} from "@kubekinds/codegen/internal";
import { globSync } from "tinyglobby";
import ts from "typescript";
import { modelsOf } from "./build/constraint-files.js";
import { emitGroup } from "./build/group.js";
import { byPackage, folderOf, packageOf, ROOT, readSnapshots, writeFiles } from "./workspace.js";

function modulesOf(group: ApiPackage, snapshots: Library): string[] {
  const written = globSync("src/**/*.ts", { cwd: folderOf(group.name), ignore: "**/*.test.ts", absolute: true });
  const generated = emitGroup(group, snapshots);
  return [...written.map((file) => readFileSync(file, "utf8")), ...generated.map(({ contents }) => contents)];
}

/** The workspace packages that the code of one package's groups imports, types included. */
function dependenciesOf(groups: readonly ApiPackage[], snapshots: Library): string[] {
  const modules = groups.flatMap((group) => modulesOf(group, snapshots));
  const specifiers = modules.flatMap((code) => ts.preProcessFile(code).importedFiles.map(({ fileName }) => fileName));
  const names = new Set(specifiers.flatMap((specifier) => /^@kubekinds\/([^/]+)/.exec(specifier)?.[1] ?? []));
  for (const { name } of groups) names.delete(packageOf(name));
  return [...names].sort();
}

/** What follows a group's name in an import, and the generated module that it leads to. */
const ENTRIES: Record<string, string> = {
  "": "index",
  "/zod": "zod",
  "/updates": "updates",
  "/internal": "internal",
  "/internal/updates": "internal-updates",
};

function kindsOf({ types }: ApiPackage): KindInfo[] {
  return Object.values(types).flatMap((type) => type.kind ?? []);
}

function summaryOf(groups: readonly ApiPackage[]): string {
  const apiVersions = groups.map((group) => kindsOf(group)[0]?.apiVersion).join(", ");
  const subject =
    groups[0]?.name === "apimachinery"
      ? "the types that all Kubernetes API groups share"
      : `the Kubernetes API ${apiVersions}`;
  return `Classes, interfaces and validators for ${subject}`;
}

function manifestFile(folder: string, manifest: object): OutputFile {
  return { path: `${folder}/package.json`, contents: `${JSON.stringify(manifest, null, 2)}\n` };
}

/** pnpm publishes these as exact versions, because the packages call each other's internals. */
function workspaceRanges(names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [`@kubekinds/${name}`, "workspace:*"]));
}

function packageManifest(name: string, groups: readonly ApiPackage[], snapshots: Library): OutputFile {
  const exports = groups.flatMap((group) => {
    // Empty where the package is one group, and `/GROUP/VERSION` where it holds several.
    const folder = group.name.slice(name.length);
    return Object.entries(ENTRIES).map(([subpath, module]) => [
      `.${folder}${subpath}`,
      { types: `./dist/types${folder}/generated/${module}.d.ts`, default: `./dist${folder}/${module}.js` },
    ]);
  });
  const dependencies = dependenciesOf(groups, snapshots);
  // Turbo must rebuild a group when the constraints that it takes from another version change.
  const readAtBuild = groups
    .flatMap((group) => modelsOf(group.name).map(packageOf))
    .filter((other) => other !== name && !dependencies.includes(other));
  return manifestFile(`packages/${name}`, {
    name: `@kubekinds/${name}`,
    // All packages have one version, which a new one starts at.
    version: readManifest(folderOf("runtime")).version,
    description: summaryOf(groups),
    license: "MIT",
    type: "module",
    sideEffects: false,
    engines: { node: ">=20.19" },
    files: ["dist"],
    exports: { ...Object.fromEntries(exports), ...INFERRED_EXPORT, "./package.json": "./package.json" },
    dependencies: workspaceRanges(dependencies),
    peerDependencies: { zod: "^4.6.0" },
    peerDependenciesMeta: { zod: { optional: true } },
    devDependencies: sortedByKey(workspaceRanges(["groups", ...readAtBuild])),
  });
}

function packageReadme(name: string, groups: readonly ApiPackage[]): OutputFile {
  const [first] = groups as [ApiPackage];
  const kindsIn = (group: ApiPackage): KindInfo[] => kindsOf(group).filter((kind) => !kind.listOf);
  const example = (kindsIn(first).find((kind) => kind.plural) ?? kindsIn(first)[0])?.kind;
  const kindLines = groups.map((group) => {
    const heading = group.name === name ? "Kinds" : `Kinds of \`@kubekinds/${group.name}\``;
    return `- ${heading}: ${kindsIn(group)
      .map(({ kind }) => kind)
      .join(", ")}`;
  });
  const { releases, origins } = first;
  const contents = `# @kubekinds/${name}

${summaryOf(groups)}. Part of kubekinds, which gives the API server's verdict offline.

\`\`\`ts
import { ${example} } from "@kubekinds/${first.name}";

for (const issue of ${example}.check({})) console.log(issue.field, issue.message);
\`\`\`

Every type \`X\` has a class \`X\` and an interface \`IX\`.

${kindLines.join("\n")}
- ${releases ? `Kubernetes releases: ${releases.join(", ")}` : `Distilled from ${origins.at(-1)?.origin}`}

The code is under the MIT licence. The API and its documentation belong to their authors, under Apache-2.0.
`;
  return { path: `packages/${name}/README.md`, contents };
}

/** For the packages that depend on every group. */
function umbrellaManifest(folder: string, groups: readonly string[]): OutputFile {
  const manifest = readManifest(join(ROOT, folder));
  const dependencies = sortedByKey({ ...manifest.dependencies, ...workspaceRanges(groups) });
  return manifestFile(folder, { ...manifest, dependencies });
}

export function scaffold(checkOnly: boolean): void {
  const snapshots = readSnapshots();
  const packages = byPackage(snapshots.values());
  const files = [
    ...[...packages].map(([name, groups]) => packageManifest(name, groups, snapshots)),
    ...[...packages].map(([name, groups]) => packageReadme(name, groups)),
    ...["packages/kubekinds", "test"].map((folder) => umbrellaManifest(folder, [...packages.keys()])),
  ];
  const stale = files.filter(
    ({ path, contents }) => !existsSync(join(ROOT, path)) || readFileSync(join(ROOT, path), "utf8") !== contents,
  );
  if (checkOnly && stale.length > 0)
    throw new InputError(`run "pnpm scaffold" to update ${stale.map(({ path }) => path).join(", ")}`);
  writeFiles(ROOT, stale);
}
