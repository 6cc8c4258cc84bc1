// What it takes to time a command as a whole process: manifests on disk, and a run that is known to have read them.
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Figure } from "./figure.js";

export const COMMAND: string = join(import.meta.dirname, "../../../packages/kubekinds/bin/kubekinds.js");
const EXAMPLES = join(import.meta.dirname, "../../../examples/manifests");

export interface Run {
  milliseconds: number;
  stderr: string;
}

/** Copies of the built-in kinds among the examples, which the peer has too. */
export function manifests(amount: number): string[] {
  const documents = readdirSync(EXAMPLES)
    .flatMap((name) => readFileSync(join(EXAMPLES, name), "utf8").split("---\n"))
    .filter((text) => /^apiVersion: (?:\w+\/|\S+\.k8s\.io\/)?v1$/m.test(text));
  return Array.from({ length: amount }, (_, index) =>
    (documents[index % documents.length] ?? "").replace(/^ {2}name: .*/m, `$&-${index}`),
  );
}

export function inScratchFolder(measure: (folder: string) => Figure[]): Figure[] {
  const folder = mkdtempSync(join(tmpdir(), "kubekinds-bench-"));
  try {
    return measure(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Makes the folder `name` in `parent`, with a file for each text, and returns `name`. */
export function writeEach(parent: string, name: string, texts: readonly string[]): string {
  mkdirSync(join(parent, name));
  for (const [index, text] of texts.entries()) writeFileSync(join(parent, name, `${index}.yaml`), text);
  return name;
}

/** A run that does not print `summary` has not done the work, and so is an error. */
export function timeRun([program = "", ...args]: string[], summary: RegExp, options?: SpawnSyncOptions): Run {
  const start = performance.now();
  const { stdout, stderr, error } = spawnSync(program, args, { ...options, maxBuffer: 2 ** 28, encoding: "utf8" });
  const milliseconds = performance.now() - start;
  if (error || !summary.test(stdout))
    throw new Error(`${program} ${args.join(" ")} did not print ${summary}:\n${error ?? stdout + stderr}`);
  return { milliseconds, stderr };
}
