// A command that names a module starts again in a process of its own, src/module-host.ts. There, all that the module or
// its children print goes to standard error, and the command's own output comes back through a further pipe.
import { once } from "node:events";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { type InputText, UsageError } from "@kubekinds/repository/internal";
import { isNamedModule } from "@kubekinds/repository/internal/files";
import type { Flags } from "../options/flags.js";
import { type Output, wantsColour } from "../terminal.js";
import { EXIT_USAGE } from "../usage.js";

/** What a command has in the module host. */
export interface Session {
  stdout: Output;
  /** Puts a module's objects in its place if the command line names it, and leaves any other text as it is. */
  runModules(texts: InputText[]): Promise<InputText[]>;
}

export const OUTPUT_DESCRIPTOR = 3;
const SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Only these ever run. A commit hook names whatever changed, and tells so by --only-manifests. */
export function namedModules({ paths, given }: Flags): string[] {
  const named = [given.onlyManifests ? [] : paths, given.previous, given.context, given.crd].flat();
  return named.filter((path): path is string => typeof path === "string" && isNamedModule(path));
}

export async function runInHost(command: string, args: string[], [first]: string[]): Promise<number> {
  if (process.getBuiltinModule("node:sea")?.isSea())
    throw new UsageError(`this executable cannot run ${first}; use the npm package, as in npx kubekinds ${command}`);
  const { spawn } = await import("node:child_process");
  const host = join(dirname(createRequire(import.meta.url).resolve("kubekinds/package.json")), "dist/module-host.js");
  const colour = wantsColour(process.stdout) ? "colour" : "plain";
  const child = spawn(process.execPath, [host, colour, command, ...args], { stdio: ["inherit", 2, 2, "pipe"] });
  (child.stdio[OUTPUT_DESCRIPTOR] as Readable).setEncoding("utf8").on("data", (text) => process.stdout.write(text));
  // The host has scratch folders to remove, so it gets the signal first, and this process then ends as it did.
  const forward = (signal: NodeJS.Signals): boolean => child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, forward);
  const [status, signal] = await once(child, "close").finally(() => {
    for (const signal of SIGNALS) process.off(signal, forward);
  });
  if (SIGNALS.includes(signal)) process.kill(process.pid, signal);
  if (status !== null && status <= EXIT_USAGE) return status;
  throw new UsageError(`the process that ran ${first} ended with ${signal ?? `status ${status}`}`);
}
