// Builds dist/ for one package. Code is bundled into a file per entry, because Node pays for every module that it
// opens. Declarations are written file by file with no type checking, which `pnpm typecheck` does once for all.
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { build } from "esbuild";
import { writeDeclarations } from "./declarations.js";
import { licencesOf, type Manifest, readManifest, undeclaredImports } from "./manifest.js";

export { INFERRED_EXPORT } from "./declarations.js";
export { readManifest } from "./manifest.js";
export { bundleScripts } from "./scripts.js";

const SOURCE_FOLDERS: string[] = ["src", "generated"];

/**
 * The entries of each part of a package, by the part's folder. `./dist/x.js` is built from `src/x.ts` or
 * `generated/x.ts`, and `./dist/PART/x.js` from the same files under `PART`.
 */
function entryPoints(folder: string, manifest: Manifest): Map<string, Record<string, string>> {
  const exported = Object.values(manifest.exports)
    .map((target) => /^\.\/dist\/(.+)\.js$/.exec(typeof target === "string" ? target : (target.default ?? ""))?.[1])
    .filter((name) => name !== undefined);
  const parts = new Map<string, Record<string, string>>();
  for (const entry of [...exported, ...(manifest.entries ?? [])]) {
    const { dir: part, base: name } = posix.parse(entry);
    const source = SOURCE_FOLDERS.map((root) => join(folder, part, root, `${name}.ts`)).find(existsSync);
    if (!source) throw new Error(`${folder} has no source for dist/${entry}.js`);
    parts.set(part, { ...parts.get(part), [name]: source });
  }
  return parts;
}

/** Builds a private package as small files that hold its dependencies from the registry, and lists their licences. */
export async function bundleStandalone(folder: string): Promise<void> {
  await rm(join(folder, "dist"), { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: folder,
    entryPoints: entryPoints(folder, readManifest(folder)).get(""),
    outdir: "dist",
    bundle: true,
    splitting: true,
    // As for a browser, TypeScript and the rest ask for few of Node's modules, and for no `__filename`.
    external: ["@kubekinds/*", "node:*", "path", "fs", "os"],
    platform: "browser",
    define: { "process.browser": "true" },
    banner: { js: "const require = process.getBuiltinModule;" },
    format: "esm",
    target: "es2022",
    minify: true,
    lineLimit: 500,
    legalComments: "none",
    metafile: true,
    logLevel: "error",
  });
  await writeFile(join(folder, "dist/LICENSES"), licencesOf(folder, metafile).join("\n\n"));
}

interface Options {
  /** Makes code quicker to load. It keeps white space, because the marks of pure calls would go with it. */
  shorten?: boolean;
  /** For an import of a package that is not published, the path from dist/ at which a copy of it will be. */
  copies?: Record<string, string>;
}

export async function bundlePackage(folder: string, { shorten = false, copies = {} }: Options = {}): Promise<void> {
  const manifest = readManifest(folder);
  await rm(join(folder, "dist"), { recursive: true, force: true });
  for (const [part, entries] of entryPoints(folder, manifest)) {
    const [{ metafile, outputFiles }] = await Promise.all([
      build({
        absWorkingDir: folder,
        entryPoints: entries,
        outdir: join("dist", part),
        bundle: true,
        splitting: true,
        packages: "external",
        // An entry that imports this one needs no chunk in common with it.
        external: ["./internal.js", ...Object.values(copies)],
        alias: copies,
        minifyIdentifiers: shorten,
        // This inlines constants, which a user's bundler can no longer do once they are variables.
        minifySyntax: true,
        format: "esm",
        platform: "neutral",
        target: "es2022",
        metafile: true,
        write: false,
        logLevel: "error",
      }),
      writeDeclarations(folder, manifest, Object.values(entries)),
    ]);
    await mkdir(join(folder, "dist", part), { recursive: true });
    // esbuild has an entry load every chunk of its modules, for effects that none of ours has.
    for (const { path, text } of outputFiles)
      await writeFile(path, text.replace(/^import "\.\/chunk-\w+\.js";\n/gm, ""));
    const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
    const specifiers = imports.filter(({ external }) => external).map(({ path }) => path);
    const undeclared = undeclaredImports(manifest, specifiers).join(", ");
    if (undeclared)
      throw new Error(
        `${manifest.name} imports ${undeclared} without depending on it. For a group, run "pnpm scaffold".`,
      );
  }
}
