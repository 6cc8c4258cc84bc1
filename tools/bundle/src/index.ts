// Builds dist/ for one package. Code is bundled into a file per entry, because Node pays for every module that it
// opens. Declarations are written file by file with no type checking, which `pnpm typecheck` does once for all.
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { isolatedDeclarationSync } from "oxc-transform";
import { glob } from "tinyglobby";

interface Manifest {
  exports?: Record<string, string | { default: string }>;
  /** Further entries that users do not import, such as a command's main module. */
  entries?: string[];
}

const SOURCE_FOLDERS: string[] = ["src", "generated"];

/** `./dist/x.js` is built from `src/x.ts` or `generated/x.ts`. */
function entryPoints(folder: string, manifest: Manifest): Record<string, string> {
  const exported = Object.values(manifest.exports ?? {})
    .map((target) => /^\.\/dist\/(.+)\.js$/.exec(typeof target === "string" ? target : target.default)?.[1])
    .filter((name) => name !== undefined);
  return Object.fromEntries(
    [...exported, ...(manifest.entries ?? [])].map((name) => {
      const source = SOURCE_FOLDERS.map((root) => join(folder, root, `${name}.ts`)).find(existsSync);
      if (!source) throw new Error(`${folder} has no source for dist/${name}.js`);
      return [name, source];
    }),
  );
}

async function writeDeclarations(folder: string): Promise<void> {
  const patterns = SOURCE_FOLDERS.map((root) => `${root}/**/*.ts`);
  for (const file of await glob(patterns, { cwd: folder, ignore: "**/*.test.ts" })) {
    const source = await readFile(join(folder, file), "utf8");
    const { code, errors } = file.endsWith(".d.ts")
      ? { code: source, errors: [] }
      : isolatedDeclarationSync(file, source);
    if (errors.length > 0) throw new Error(errors.map((error) => error.codeframe ?? error.message).join("\n"));
    const target = join(folder, "dist/types", file.replace(/(\.d)?\.ts$/, ".d.ts"));
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, code);
  }
}

/** `shorten` makes code quicker to load. It keeps white space, because the marks of pure calls would go with it. */
export async function bundlePackage(folder: string, { shorten = false }: { shorten?: boolean } = {}): Promise<void> {
  const manifest: Manifest = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  await rm(join(folder, "dist"), { recursive: true, force: true });
  await Promise.all([
    build({
      absWorkingDir: folder,
      entryPoints: entryPoints(folder, manifest),
      outdir: "dist",
      bundle: true,
      splitting: true,
      packages: "external",
      // An entry that imports this one needs no chunk in common with it.
      external: ["./internal.js"],
      minifyIdentifiers: shorten,
      minifySyntax: shorten,
      format: "esm",
      platform: "neutral",
      target: "es2022",
      logLevel: "error",
    }),
    writeDeclarations(folder),
  ]);
}
