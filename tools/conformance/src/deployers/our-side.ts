import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { loadYaml } from "@kubekinds/yaml";
import { isObject, type JsonObject } from "../json.js";
import { run } from "./programs.js";

const COMMAND = fileURLToPath(new URL("../../../../packages/kubekinds/bin/kubekinds.js", import.meta.url));

export interface Rendered {
  objects: JsonObject[];
  errors: string[];
  /** What was not built, or was left out. */
  unchecked: string[];
  /** Standard error, if there was no report in it. */
  crash?: string;
}

interface Resource {
  file: string;
  status: string;
  reason?: string;
  root?: string | null;
  issues: { severity: string; code: string; message: string; field: string; file?: string; line?: number }[];
}

/** What the built command makes of a folder. */
export async function render(folder: string, args: readonly string[], helmFolder?: string): Promise<Rendered> {
  const PATH = [helmFolder, process.env.KUBEKINDS_CLUSTER_BIN, process.env.PATH].filter(Boolean).join(delimiter);
  const env = { ...process.env, PATH, NODE_EXTRA_CA_CERTS: undefined };
  const command = [COMMAND, "render", "--output", "json", "--ignore-unknown-kinds", ...args];
  const { status, stdout, stderr } = await run(process.execPath, command, { cwd: folder, env });
  const [report] = /^\{$[\s\S]*^\}$|^\{.*\}$/m.exec(stderr) ?? [];
  if (status > 1 || !report) return { objects: [], errors: [], unchecked: [], crash: stderr };

  const rendered: Rendered = { objects: loadYaml(stdout).filter(isObject), errors: [], unchecked: [] };
  for (const resource of JSON.parse(report).resources as Resource[]) {
    if (resource.status === "error") rendered.errors.push(`${resource.file}: ${resource.reason}`);
    const root = resource.root ? `${resource.root}: ` : "";
    for (const { severity, code, file = resource.file, line, field, message } of resource.issues) {
      const list = code === "unchecked" ? rendered.unchecked : rendered.errors;
      if (severity === "error") list.push(`${root}${file}:${line} ${field} ${message}`);
    }
  }
  if (status === 1 && rendered.errors.length + rendered.unchecked.length === 0)
    rendered.unchecked.push(stderr.replace(report, "").trim());
  // A user goes by the status, so an error that leaves it at 0 refuses nothing.
  if (status === 0 && rendered.errors.length > 0) rendered.crash = `status 0 with errors: ${rendered.errors[0]}`;
  return rendered;
}
