// The plugin runs the command, so that a project's kubekinds.yaml, lock, ignores and baseline count as they do there.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Resource } from "kubekinds/text";

export interface Run {
  /** 0 if all is valid, 1 if something is not, and otherwise there is no whole verdict. */
  status: number | null;
  resources: Resource[];
  /** The command's notices, or why it failed. */
  messages: string;
}

function pairsOf(map: object): string[] {
  return Object.entries(map).map(([name, value]) => `${name}=${value}`);
}

/** A key and value of kubekinds.yaml as flags. The command refuses those that it does not know. */
function flagsOf([key, value]: [string, unknown]): string[] {
  const flag = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (typeof value === "boolean") return [value ? `--${flag}` : `--no-${flag}`];
  const isMap = (item: unknown): item is object => typeof item === "object" && item !== null;
  const items = Array.isArray(value) ? value : isMap(value) ? pairsOf(value) : [value];
  return items.map((item) => `--${flag}=${isMap(item) ? pairsOf(item).join(",") : item}`);
}

export function validateFiles(files: readonly string[], options: object): Run {
  const command = join(createRequire(import.meta.url).resolve("kubekinds/package.json"), "../bin/kubekinds.js");
  const flags = Object.entries({ ...options, together: true, output: "json" }).flatMap(flagsOf);
  const { status, stdout, stderr, error } = spawnSync(
    process.execPath,
    [command, "validate", ...flags, "--", ...files],
    { encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY },
  );
  try {
    return { status, resources: [...JSON.parse(stdout).resources], messages: stderr.trim() };
  } catch {
    return { status: null, resources: [], messages: error?.message ?? (stderr.trim() || "kubekinds gave no report") };
  }
}
