// Writes what the executable holds besides Node: the built command as one CommonJS script, and its packages' data.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { build, type Plugin } from "esbuild";
import { licencesOf } from "../../../bundle/src/manifest.js";
import { publishedPackages, ROOT } from "../workspace.js";
import { EMBEDDED_ROOT, FILES_ASSET, LICENSES, SCRIPT } from "./names.js";

const STAND_INS: Record<string, string> = {
  "node:fs": "embedded.ts",
  "node:module": "embedded.ts",
};

function embeddedFiles(): Record<string, string> {
  const pydantic = readdirSync(join(ROOT, "tools/codegen/data/pydantic")).filter((name) => name.endsWith(".py"));
  const data: Record<string, string[]> = {
    kubekinds: ["dist/models.json.gz", "dist/protobuf.json.gz"],
    "@kubekinds/codegen": pydantic.sort().map((name) => `data/pydantic/${name}`),
  };
  return Object.fromEntries(
    publishedPackages().flatMap(({ folder, manifest: { name } }) =>
      ["package.json", ...(data[name] ?? [])].map((path) => [
        `${name}/${path}`,
        readFileSync(join(folder, path), "base64"),
      ]),
    ),
  );
}

/** Gives each of our modules that asks where it is a place under EMBEDDED_ROOT, and the means to read from there. */
function embedding(): Plugin {
  const packages = publishedPackages();
  const relocated = new Set<string>();
  return {
    name: "embedding",
    setup({ onLoad, onResolve, resolve }) {
      onLoad({ filter: /\.js$/ }, ({ path }) => {
        const owner = packages.find(({ folder }) => path.startsWith(join(folder, "dist/")));
        const code = owner && readFileSync(path, "utf8");
        if (!owner || !code?.includes("import.meta.url")) return undefined;
        relocated.add(path);
        const url = `file://${posix.join(EMBEDDED_ROOT, owner.manifest.name, relative(owner.folder, path))}`;
        return { contents: code.replaceAll("import.meta.url", JSON.stringify(url)) };
      });
      // Its ES module asks where it is too, and its CommonJS build has no need to.
      onResolve({ filter: /^fdir$/ }, ({ path, kind, resolveDir }) =>
        kind === "require-call" ? undefined : resolve(path, { kind: "require-call", resolveDir }),
      );
      onResolve({ filter: /^node:/ }, ({ path, importer }) => {
        const standIn = relocated.has(importer) && STAND_INS[path];
        return standIn ? { path: join(import.meta.dirname, standIn) } : undefined;
      });
    },
  };
}

/** Our own notices, and those of what the command holds already bundled. */
const NOTICES = ["LICENSE", "NOTICE", "packages/kubekinds/dist/interfaces/LICENSES"];

export async function writeParts(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["packages/kubekinds/dist/cli.js"],
    outfile: join(folder, SCRIPT),
    bundle: true,
    platform: "node",
    format: "cjs",
    target: "node20",
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: "none",
    plugins: [embedding()],
    metafile: true,
    logLevel: "error",
    // A dependency that began to ask where it is would fail only when it ran.
    logOverride: { "empty-import-meta": "error" },
  });
  writeFileSync(join(folder, FILES_ASSET), JSON.stringify(embeddedFiles()));
  const notices = NOTICES.map((name) => readFileSync(join(ROOT, name), "utf8"));
  writeFileSync(join(folder, LICENSES), [...notices, ...licencesOf(ROOT, metafile)].join("\n\n"));
}
