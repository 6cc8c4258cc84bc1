import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../usage-error.js";

/** The path of a program in the folder that KUBEKINDS_DEPLOYERS_BIN names. Its helm is helm 3. */
export function findDeployer(name: "flux" | "argocd" | "redis-server" | "helm"): string {
  const folder = process.env.KUBEKINDS_DEPLOYERS_BIN;
  if (folder && existsSync(join(folder, name))) return join(folder, name);
  throw new UsageError(
    [
      `${name} is not in the folder that KUBEKINDS_DEPLOYERS_BIN names. To install it:`,
      "",
      '  micromamba create -y -p "$PWD/.cache/deployers" -c conda-forge flux=2.8.8 argocd-cli=3.4.3 redis-server kubernetes-helm=3',
      '  export KUBEKINDS_DEPLOYERS_BIN="$PWD/.cache/deployers/bin"',
    ].join("\n"),
  );
}

export interface Finished {
  status: number;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end. It rejects only if the program does not start, or is killed. */
export function run(
  program: string,
  args: readonly string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv; input?: string } = {},
): Promise<Finished> {
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { ...options, maxBuffer: 2 ** 29 }, (error, stdout, stderr) => {
      const status = error ? error.code : 0;
      if (typeof status === "number") resolve({ status, stdout, stderr });
      else reject(error);
    });
    // A program may end without reading its input.
    child.stdin?.on("error", () => {}).end(options.input);
  });
}

/** What git prints, whatever the user's own settings are. */
export async function git(folder: string, ...args: string[]): Promise<string> {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const author = ["-c", "user.name=kubekinds", "-c", "user.email=kubekinds@example.test"];
  const { status, stdout, stderr } = await run("git", [...author, ...args], { cwd: folder, env });
  if (status !== 0) throw new UsageError(`git ${args[0]} failed in ${folder}: ${stderr}`);
  return stdout;
}
