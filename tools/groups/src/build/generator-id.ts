import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../workspace.js";

/** The folders whose files decide what a CRD compiles to. */
const FOLDERS = [
  "tools/codegen",
  "tools/codegen/dist",
  "packages/apimachinery",
  "packages/cel/dist",
  "packages/yaml/dist",
  "packages/cluster/dist",
  "packages/repository/src/kinds",
];

/** The command line names its cache of compiled CRDs by this, so that no build runs what another compiled. */
export function generatorIdModule(): string {
  const hash = createHash("sha256");
  for (const folder of FOLDERS) {
    const names = readdirSync(join(ROOT, folder)).filter((name) => /\.(js|json|ts)$/.test(name));
    for (const name of names.sort()) hash.update(readFileSync(join(ROOT, folder, name)));
  }
  return `export const GENERATOR_ID: string = "${hash.digest("hex")}";`;
}
