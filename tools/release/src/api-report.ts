// Keeps api/ in step with the built packages. A removal needs a changeset for a major version.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import readChangesets from "@changesets/read";
import { removals } from "./api-removals.js";
import { readSurfaces } from "./api-surface.js";
import { ROOT } from "./workspace.js";

const { values } = parseArgs({ options: { check: { type: "boolean", default: false } } });
const folder = join(ROOT, "api");
mkdirSync(folder, { recursive: true });

const fileOf = (packageName: string): string => `${packageName.replace("@kubekinds/", "")}.txt`;
const committed = new Map(
  readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), "utf8").replaceAll("\r\n", "\n")]),
);
const surfaces = readSurfaces();
const current = new Map([...surfaces].map(([name, report]) => [fileOf(name), report]));
const isMajor = (await readChangesets(ROOT)).some(({ releases }) => releases.some(({ type }) => type === "major"));

const stale = [...new Set([...committed.keys(), ...current.keys()])].filter(
  (file) => committed.get(file) !== current.get(file),
);
const gone = stale.flatMap((file) =>
  removals(committed.get(file) ?? "", current.get(file) ?? "").map((removal) => `  ${file}: ${removal}`),
);

if (gone.length > 0 && !isMajor) {
  console.error(`Gone from the public API, with no changeset for a major version:\n${gone.join("\n")}`);
  process.exitCode = 1;
} else if (values.check && stale.length > 0) {
  console.error(`Run "pnpm api-report" to update ${stale.join(", ")}`);
  process.exitCode = 1;
} else {
  for (const file of stale) {
    const report = current.get(file);
    if (report === undefined) rmSync(join(folder, file));
    else writeFileSync(join(folder, file), report);
  }
}
