// What it costs to have Deployment at all: the time to import it, and the bytes installed.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { BENCH_FOLDER } from "./bundles.js";
import { type Figure, mediansInTurns, sizeFigure, speedFigure } from "./figure.js";

const IMPORT_ROUNDS = 15;
export const INSTALL_BUDGET = 3_000_000;

function importMilliseconds(specifier: string): number {
  const program = `const start = performance.now(); await import("${specifier}"); console.log(performance.now() - start);`;
  return Number(execFileSync(process.execPath, ["--input-type=module", "--eval", program], { cwd: BENCH_FOLDER }));
}

/** The bytes of the published files of a package and of all that it depends on. */
export function installedBytes(name: string, from: string = BENCH_FOLDER, seen: Set<string> = new Set()): number {
  const found = createRequire(join(from, "index.js"))
    .resolve.paths(`${name}/`)
    ?.map((parent) => join(parent, name))
    .find(existsSync);
  if (!found) throw new Error(`${name} is not installed`);
  const folder = realpathSync(found);
  if (seen.has(folder)) return 0;
  seen.add(folder);
  const { files, dependencies = {} } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const patterns = /^@?kubekinds\b/.test(name) ? [...files, "package.json", "README.md"] : ["**"];
  const paths = globSync(patterns, { cwd: folder, absolute: true, ignore: "node_modules" });
  const below = Object.keys(dependencies).map((dependency) => installedBytes(dependency, folder, seen));
  return [...paths.map((path) => statSync(path).size), ...below].reduce((sum, size) => sum + size);
}

export function footprintFigures(): Figure[] {
  const specifiers = { ours: "@kubekinds/apps-v1", peer: "kubernetes-models/apps/v1/Deployment" };
  const { ours, peer } = mediansInTurns(specifiers, importMilliseconds, { rounds: IMPORT_ROUNDS, warmUps: 0 });
  return [
    speedFigure("Importing Deployment in Node", "ms", ours, peer, 6),
    sizeFigure(
      "Installed size, to use Deployment",
      installedBytes("@kubekinds/apps-v1"),
      installedBytes("kubernetes-models"),
      INSTALL_BUDGET,
    ),
  ];
}
