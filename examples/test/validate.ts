import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../node_modules/kubekinds/bin/kubekinds.js", import.meta.url));

interface Report {
  resources: { kind: string; status: string; issues: { field: string }[] }[];
  summary: Record<string, number>;
}

/** The JSON report of the real command. */
export function validate(args: string[], input: string = ""): Report {
  const command = [BIN, "validate", "--output", "json", ...args];
  return JSON.parse(spawnSync(process.execPath, command, { input, encoding: "utf8" }).stdout);
}
