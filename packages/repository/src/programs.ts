// Runs the user's own kustomize and helm.
import { execFile } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MAX_TEXT_LENGTH } from "@kubekinds/yaml/internal";
import { UsageError } from "./usage-error.js";

const TIME_LIMIT_SECONDS = 120;

/** What the program printed, or else why it failed. */
export type Outcome = { output: string; error?: undefined } | { error: string };

/** Undefined if the program is not on the PATH. */
function run(program: string, args: readonly string[]): Promise<Outcome | undefined> {
  const options = { maxBuffer: MAX_TEXT_LENGTH, timeout: TIME_LIMIT_SECONDS * 1000 };
  return new Promise((resolve) => {
    const child = execFile(program, args, options, (error, output, stderr) => {
      if (!error) resolve({ output });
      else if (error.code === "ENOENT") resolve(undefined);
      else if (error.killed) resolve({ error: `it was stopped after ${TIME_LIMIT_SECONDS} seconds` });
      else resolve({ error: stderr.slice(Math.max(0, stderr.search(/^error: /im))).trim() || error.message });
    });
    child.stdin?.end();
  });
}

export async function runKustomize(args: readonly string[]): Promise<Outcome> {
  const outcome = (await run("kustomize", ["build", ...args])) ?? (await run("kubectl", ["kustomize", ...args]));
  if (!outcome)
    throw new UsageError("--render found a kustomization, but neither kustomize nor kubectl is on the PATH");
  return outcome;
}

export async function runHelm(args: readonly string[]): Promise<Outcome> {
  const outcome = await run("helm", args);
  if (!outcome) throw new UsageError("--render found a chart, but helm is not on the PATH");
  return outcome;
}

/** Whatever a build has to write goes here, and never into the repository. */
export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "kubekinds-render-")));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
