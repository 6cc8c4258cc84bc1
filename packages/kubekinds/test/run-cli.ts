import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Cluster, KindLoader } from "@kubekinds/cluster/internal";
import { onTestFinished, vi } from "vitest";
import { LOADERS } from "../generated/loaders.js";
import { main } from "../src/cli/main.js";

/** A folder with these files, which lasts until the test ends. */
export function folderWith(files, parent = tmpdir()) {
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, "kubekinds-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Runs the command in this process, in a folder with these files. */
export function runCli(args, files = {}) {
  return runCliIn(folderWith(files), args);
}

/** Runs the command in this process, with these environment variables besides. */
export async function runCliIn(folder, args, env = {}) {
  const output = { stdout: "", stderr: "" };
  const spies = ["stdout", "stderr"].map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      output[name] += text;
      return true;
    }),
  );
  const previous = process.cwd();
  process.chdir(folder);
  for (const [name, value] of Object.entries({ NO_COLOR: "1", ...env })) vi.stubEnv(name, value);
  try {
    const status = await main(args);
    return { status, ...output };
  } finally {
    process.chdir(previous);
    vi.unstubAllEnvs();
    for (const spy of spies) spy.mockRestore();
  }
}

export async function validateJson(args, files) {
  const { status, stdout } = await runCli(["validate", "-o", "json", ...args], files);
  return { status, ...JSON.parse(stdout) };
}

export function configMap(name, rest = "") {
  return `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n${rest}`;
}

/** The pipeline's options for a cluster that holds nothing. */
export function emptyContext(sources = []) {
  return { context: new Cluster(new KindLoader({ loaders: LOADERS, sources }), {}) };
}
