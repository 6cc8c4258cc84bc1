// A command that names a module starts again in a process of its own, src/module-host.ts. There, all that the module or
// its children print goes to standard error, and the command's own output comes back through a further pipe.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { UsageError } from "@kubekinds/repository/internal";
import { wantsColour } from "../terminal.js";
import { EXIT_USAGE } from "../usage.js";
import { OUTPUT_DESCRIPTOR } from "./session.js";

const SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];

export async function runInHost(command: string, args: string[], [first]: string[]): Promise<number> {
  if (process.getBuiltinModule("node:sea")?.isSea())
    throw new UsageError(`this executable cannot run ${first}; use the npm package, as in npx kubekinds ${command}`);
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
