import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, posix } from "node:path";
import { GENERATED_NOTICE, type OutputFile, sortedByKey } from "@kubekinds/codegen/internal";
import { UsageError } from "@kubekinds/repository/internal";

const require = createRequire(import.meta.url);

const PACKAGE_NAME = /^(?:@[a-z0-9][a-z0-9._-]*\/)?[a-z0-9][a-z0-9._-]*$/;
const IMPORT = /^import .* from "(@kubekinds\/[a-z0-9-]+)[/"]/gm;
/** The imports whose types a user of the package can come to hold. */
const TYPE_IMPORT = /^import (?:type .*|\* as (?:runtime|kube)) from "@kubekinds\/([a-z0-9-]+)\/?([a-z/]*)"/gm;

const TSCONFIG: object = {
  compilerOptions: {
    target: "es2022",
    module: "nodenext",
    strict: true,
    declaration: true,
    skipLibCheck: true,
    types: [],
    rootDir: "src",
    outDir: "dist",
  },
  include: ["src"],
};

type Manifest = Record<string, Record<string, unknown> | undefined>;

export function assertPackageName(name: string): void {
  if (!PACKAGE_NAME.test(name) || name.length > 214)
    throw new UsageError(`--package is "${name}", which is not a name for an npm package`);
}

/** The kubekinds packages that generated files import, at exactly the version that they were generated for. */
export function importedPackages(files: readonly OutputFile[]): Record<string, string> {
  const names = new Set(
    files.flatMap(({ contents }) => [...contents.matchAll(IMPORT)].map(([, name]) => name as string)),
  );
  return sortedByKey(Object.fromEntries([...names].map((name) => [name, require(`${name}/package.json`).version])));
}

function exportsOf(files: readonly OutputFile[]): Record<string, object> {
  const entries = files.flatMap(({ path }) => /^(.+)\/(index|updates|zod)\.ts$/.exec(path)?.slice(1).join("/") ?? []);
  const isSingle = entries.filter((entry) => entry.endsWith("/index")).length === 1;
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const target = { types: `./dist/${entry}.d.ts`, default: `./dist/${entry}.js` };
      const shortcut = isSingle ? [[entry.replace(/^.*\//, "./").replace("/index", ""), target]] : [];
      return [...shortcut, [`./${entry.replace(/\/index$/, "")}`, target]];
    }),
  );
}

/**
 * Under pnpm, a user of the package cannot import what it depends on, and yet their declaration files must name those
 * types. The compiler finds them in modules that pass them on, which are exported under `inferred/`.
 */
function withInferredTypes(files: readonly OutputFile[]): OutputFile[] {
  const added = new Map<string, string>();
  const changed = files.map(({ path, contents }) => {
    const lines = [...contents.matchAll(TYPE_IMPORT)].map(([, name, subpath]) => {
      const entry = subpath?.replaceAll("/", "-") || "index";
      const module = `${name}.${entry}`;
      added.set(`${module}.ts`, `// ${GENERATED_NOTICE}\nexport type * from "@kubekinds/${name}/inferred/${entry}";\n`);
      return `export type {} from "./${posix.relative(posix.dirname(path), module)}.js";\n`;
    });
    return { path, contents: contents + [...new Set(lines)].join("") };
  });
  return [...changed, ...[...added].map(([path, contents]) => ({ path, contents }))];
}

function readManifest(path: string): Manifest {
  try {
    return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${(error as Error).message}`);
  }
}

/** Moves generated files under `src` of a publishable package. What the user added to its package.json stays. */
export function asPackage(
  name: string,
  files: readonly OutputFile[],
  notices: readonly OutputFile[],
  folder: string,
): OutputFile[] {
  const existing = readManifest(join(folder, "package.json"));
  const hasZod = files.some(({ path }) => path.endsWith("/zod.ts"));
  const { zod } = require("@kubekinds/runtime/package.json").peerDependencies;
  const fresh = {
    name,
    version: "0.1.0",
    type: "module",
    sideEffects: false,
    files: ["dist", ...(notices.length > 0 ? ["licenses"] : [])],
  };
  const manifest = {
    ...fresh,
    ...existing,
    name,
    exports: { ...exportsOf(files), "./inferred/*": { types: "./dist/*.d.ts" } },
    scripts: { build: "tsc", prepack: "tsc", ...existing.scripts },
    dependencies: { ...existing.dependencies, ...importedPackages(files) },
    devDependencies: { typescript: "^5.9.3", ...(hasZod && { zod }), ...existing.devDependencies },
    ...(hasZod && {
      peerDependencies: { zod, ...existing.peerDependencies },
      peerDependenciesMeta: { zod: { optional: true }, ...existing.peerDependenciesMeta },
    }),
  };
  const json = (path: string, value: object): OutputFile => ({ path, contents: `${JSON.stringify(value, null, 2)}\n` });
  return [
    json("package.json", manifest),
    json("tsconfig.json", TSCONFIG),
    ...notices,
    ...withInferredTypes(files).map(({ path, contents }) => ({ path: `src/${path}`, contents })),
  ];
}
