import { spawnSync } from "node:child_process";
import { COMMAND, TSC } from "./paths.js";

export function node(args: string[], cwd?: string, input?: string) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, output: stdout + stderr };
}

export function kubekinds(args: string[], cwd?: string, input?: string) {
  return node([COMMAND, ...args], cwd, input);
}

/** Between separators, JSON is read as YAML, in which U+2028 is a line break. */
export function joinDocuments(documents: unknown[]): string {
  return documents.map((document) => JSON.stringify(document).replaceAll("\u2028", "\\u2028")).join("\n---\n");
}

/** Writes to the folder `out`. */
export function generate(cwd: string, documents: unknown[], ...options: string[]) {
  return kubekinds(["generate", "--out", "out", ...options], cwd, joinDocuments(documents));
}

export const RESOLUTIONS = {
  nodenext: ["--module", "nodenext"],
  bundler: ["--module", "esnext", "--moduleResolution", "bundler"],
};

/** What the compiler complains of under strict settings. */
export function compile(files: string[], cwd: string, options: string[] = RESOLUTIONS.nodenext): string {
  const strict = [
    "--strict",
    "--verbatimModuleSyntax",
    "--target",
    "es2022",
    "--lib",
    "es2023",
    "--types",
    "node",
    "--skipLibCheck",
  ];
  return node([TSC, ...strict, ...options, ...files], cwd).output;
}
