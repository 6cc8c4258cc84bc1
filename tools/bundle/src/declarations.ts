// Writes a package's declaration files.
//
// A user's own declarations must name the types that the compiler infers, such as that of `deployment.metadata`. They can
// import only what a package exports, and under pnpm only from the packages that the user has installed by name. So each
// package exports all its declaration files under `inferred/`, and among them one for each entry that passes on the types
// of the other packages. The compiler looks for a type in every module of the program, and takes the shortest path.
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, posix, relative, sep } from "node:path";
import { isolatedDeclarationSync } from "oxc-transform";
import type { Manifest } from "./manifest.js";

/** Every published package has this among its `exports`. */
export const INFERRED_EXPORT: Manifest["exports"] = { "./inferred/*": { types: "./dist/types/*.d.ts" } };

interface Declarations {
  code: string;
  /** The source files that it imports. */
  files: string[];
  /** The entries of our other packages that it imports, each as a name and a subpath. */
  entries: [string, string][];
}

async function declarationsOf(file: string): Promise<Declarations> {
  const source = await readFile(file, "utf8");
  const { code, errors } = file.endsWith(".d.ts")
    ? { code: source, errors: [] }
    : isolatedDeclarationSync(file, source);
  if (errors.length > 0) throw new Error(errors.map((error) => error.codeframe ?? error.message).join("\n"));
  const files = [...code.matchAll(/(?:from |import\()"(\.[^"]*)\.js"/g)].flatMap(
    ([, module]) => [".ts", ".d.ts"].map((ending) => join(dirname(file), module + ending)).find(existsSync) ?? [],
  );
  const entries = [...code.matchAll(/^(?:import|export|})[^"\n]* from "(@kubekinds\/[^"/]+|kubekinds)([^"]*)"/gm)];
  return { code, files, entries: entries.map(([, name = "", subpath = ""]) => [name, subpath]) };
}

/** The module that passes on all the types of an entry: `internal-updates` for `/internal/updates`. */
function relayOf(subpath: string): string {
  return subpath.replace(/^\.?\/?/, "").replaceAll("/", "-") || "index";
}

/** Undefined for an entry that leads users to no type, as a group's internal ones do not. */
function relayOfModule({ name, exports, private: isPrivate }: Manifest, module: string): string | undefined {
  const types = `./dist/types/${module}.d.ts`;
  const subpath = Object.entries(exports).find(([, to]) => typeof to !== "string" && to.types === types)?.[0];
  if (!subpath || isPrivate || module.includes("generated/internal")) return undefined;
  if (!exports["./inferred/*"]) throw new Error(`${name} must have the exports ${JSON.stringify(INFERRED_EXPORT)}`);
  return relayOf(subpath);
}

/** Only those that the entries' own declarations lead to, since nothing else can be imported. */
export async function writeDeclarations(folder: string, manifest: Manifest, entries: readonly string[]): Promise<void> {
  const moduleOf = (file: string): string =>
    relative(folder, file)
      .replaceAll(sep, "/")
      .replace(/(\.d)?\.ts$/, "");
  const read = new Map<string, Declarations>();
  const output = new Map<string, string>();
  for (const entry of entries) {
    const reached = new Set([entry]);
    for (const file of reached) {
      const declarations = read.get(file) ?? (await declarationsOf(file));
      read.set(file, declarations);
      for (const imported of declarations.files) reached.add(imported);
      // Without `export {}`, a declaration file exports its private types too, of which its public ones may be made.
      if (!entries.includes(file)) output.set(moduleOf(file), declarations.code.replace(/^export \{\};\n/m, ""));
    }
    const module = moduleOf(entry);
    const relay = relayOfModule(manifest, module);
    const ending = relay ? `import "${posix.relative(posix.dirname(module), relay)}.js";\n` : "";
    output.set(module, read.get(entry)?.code + ending);
    if (!relay) continue;
    const others = [...reached].flatMap((file) => read.get(file)?.entries ?? []);
    const specifiers = new Set([
      ...others.map(([name, subpath]) => `${name}/inferred/${relayOf(subpath)}`),
      ...[...reached].map((file) => `./${moduleOf(file)}.js`),
    ]);
    // Of two types with one name the first is passed on, and the compiler need not complain of that.
    output.set(relay, `// @ts-nocheck\n${[...specifiers].map((from) => `export type * from "${from}";\n`).join("")}`);
  }
  for (const [module, code] of output) {
    const target = join(folder, "dist/types", `${module}.d.ts`);
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, code);
  }
}
