import { execFile } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "./run-cli.js";

export const BIN = join(import.meta.dirname, "../bin/kubekinds.js");

/** A folder with these files, in which our packages are installed. */
export function projectWith(files) {
  const folder = folderWith(files);
  symlinkSync(join(import.meta.dirname, "../../../test/node_modules"), join(folder, "node_modules"));
  return folder;
}

/** Runs the built command in a process of its own, as a module needs. */
export function runBinIn(cwd, args, env = {}) {
  const options = { cwd, env: { ...process.env, NO_COLOR: "1", ...env }, maxBuffer: 2 ** 26 };
  return new Promise((resolve) => {
    execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

export function runBin(args, files) {
  return runBinIn(projectWith(files), args);
}

/** The report on these modules, by default all the files at the top. */
export async function reportOn(files, args = Object.keys(files).filter((name) => /^[^/]+\.[cm]?[jt]s$/.test(name))) {
  const { stdout, ...rest } = await runBin(["validate", "-o", "json", ...args], files);
  return { ...rest, ...JSON.parse(stdout) };
}

/** A ConfigMap as code. */
export function literal(name, rest = "") {
  return `{ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "${name}" }, ${rest} }`;
}
