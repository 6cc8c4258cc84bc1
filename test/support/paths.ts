import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const COMMAND = join(ROOT, "packages/kubekinds/bin/kubekinds.js");
export const TSC = join(ROOT, "node_modules/typescript/bin/tsc");

export const SNAPSHOTS = readdirSync(join(ROOT, "packages"))
  .map((name) => join(ROOT, "packages", name, "schema.json"))
  .filter(existsSync)
  .map((path) => JSON.parse(readFileSync(path, "utf8")));

/** A folder from which every package can be imported by name. */
export function scratchFolder(onDone: (cleanUp: () => void) => void): string {
  const parent = join(ROOT, "test/.cache");
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, "scratch-"));
  onDone(() => rmSync(folder, { recursive: true }));
  return folder;
}
