import type { InputText } from "../documents/input-text.js";
import { runProgram } from "../programs.js";
import { UsageError } from "../usage-error.js";

/** Why a root was not built. */
export interface Failure {
  /** Completes "was not built: ". */
  reason: string;
  /** The root is broken, and would fail wherever it was built. Otherwise it only lacks something here. */
  isFault: boolean;
  /** Where the cause is written, if that is known. */
  place?: { file: string; line: number };
}

export type Output = Pick<InputText, "text" | "trace" | "variables"> & { warning?: string };

/** Something that is built and applied as a whole: a kustomization, a Flux Kustomization or a chart. */
export interface Root {
  /** As reports show it. */
  name: string;
  /** The file that defines it. */
  file: string;
  /** The files that its output stands for. */
  files: ReadonlySet<string>;
  /** Only for a Flux Kustomization. It is equal for two that have the same output. */
  key?: string;
  build: () => Promise<Output | Failure>;
}

export interface RenderOptions {
  /** Remote bases, files and charts may be downloaded. */
  fetch: boolean;
  /** Kustomize may run plugins and functions. */
  plugins: boolean;
  /** What charts see as the cluster's version. */
  kubernetesVersion: string;
}

export function isFailure(result: Output | Failure): result is Failure {
  return "reason" in result;
}

async function run(program: string, args: string[]): Promise<{ output: string; error?: string } | undefined> {
  const outcome = await runProgram(program, args, { env: process.env, seconds: 120 });
  const error = outcome?.error?.slice(Math.max(0, outcome.error.search(/^error: /im)));
  return outcome && { output: String(outcome.output), ...(error && { error }) };
}

export async function runKustomize(args: string[]): Promise<{ output: string; error?: string }> {
  const outcome = (await run("kustomize", ["build", ...args])) ?? (await run("kubectl", ["kustomize", ...args]));
  if (!outcome) throw new UsageError("neither kustomize nor kubectl is on the PATH, and a kustomization needs one");
  return outcome;
}

export async function runHelm(args: string[]): Promise<{ output: string; error?: string }> {
  const outcome = await run("helm", args);
  if (!outcome) throw new UsageError("helm is not on the PATH, and a chart needs it");
  return outcome;
}
