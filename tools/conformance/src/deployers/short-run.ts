import { fileURLToPath } from "node:url";
import { type Finished, run } from "./programs.js";

const CLI = fileURLToPath(new URL("../cli.ts", import.meta.url));

/** A comparison for a test. It is a process of its own, because only a process can enter a network namespace. */
export function shortRun(name: string, seed: string, count: number): Promise<Finished> {
  const command = name === "syncs" ? [name] : ["deployers", name];
  return run(process.execPath, ["--import", "tsx", CLI, ...command, "--seed", seed, "--count", String(count)]);
}
