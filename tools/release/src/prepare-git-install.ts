// `npm install git+...` gets the workspace's root package alone, and runs this first. It builds the workspace and
// installs all its packages under dist/, with a module for each that the root package exports.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { copyWorkspace, PNPM, publishedPackages, ROOT, run, scratchFolder, tarballsIn } from "./workspace.js";

const DIST = join(ROOT, "dist");
const COMMAND = join(DIST, "bin.js");

function writeForwarders(): void {
  for (const { manifest } of publishedPackages()) {
    for (const entry of Object.keys(manifest.exports).filter((name) => !/internal|inferred|package\.json/.test(name))) {
      const specifier = manifest.name + entry.slice(1);
      const path = join(DIST, specifier.replace(/^@?kubekinds\/?/, "") || "index");
      mkdirSync(dirname(path), { recursive: true });
      const forward = `export * from "${specifier}";\n`;
      writeFileSync(`${path}.js`, forward);
      writeFileSync(`${path}.d.ts`, `${forward}import "./${basename(path)}.inferred.js";\n`);
      // A user's declaration files name through this the types that the entry leads to.
      const relay = `${manifest.name}/inferred/${entry.slice(2).replaceAll("/", "-") || "index"}`;
      writeFileSync(`${path}.inferred.d.ts`, `export type * from "${relay}";\n`);
    }
  }
}

async function prepare(): Promise<void> {
  const scratch = scratchFolder();
  copyWorkspace(scratch);
  // The tests, benchmarks and examples have most of the workspace's dependencies, and the build needs none of them.
  const filters = publishedPackages().map(({ manifest }) => `--filter=${manifest.name}...`);
  await run(scratch, [...PNPM, "install", "--frozen-lockfile", ...filters, "--filter=kubekinds-workspace"]);
  await run(scratch, [...PNPM, "run", "tarballs"]);
  mkdirSync(DIST, { recursive: true });
  writeFileSync(join(DIST, "package.json"), '{ "type": "module", "sideEffects": false }\n');
  await run(DIST, [
    "npm",
    "install",
    "--no-save",
    "--no-audit",
    "--prefer-offline",
    "--no-bin-links",
    "--ignore-scripts",
    ...tarballsIn(join(scratch, "tarballs")),
  ]);
  writeForwarders();
  writeFileSync(COMMAND, '#!/usr/bin/env node\nimport "./node_modules/kubekinds/bin/kubekinds.js";\n', { mode: 0o755 });
  rmSync(scratch, { recursive: true });
}

// pnpm runs `prepare` on every install of the workspace itself, the one above included. npm runs it twice.
if (!process.env.npm_execpath?.includes("pnpm") && !existsSync(COMMAND)) await prepare();
