// Outside material that is no part of the project. KUBEKINDS_REFERENCE names its folder.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { loadYaml } from "@kubekinds/yaml";
import { SNAPSHOTS } from "./paths.js";

if (!process.env.KUBEKINDS_REFERENCE) throw new Error("Name the folder of reference material in KUBEKINDS_REFERENCE");
export const REFERENCE = resolve(process.env.KUBEKINDS_REFERENCE);

/** `{ id, manifest, verdict, edit }`, where `edit` is null for an original. */
export function readCorpus() {
  const lines = gunzipSync(readFileSync(join(REFERENCE, "corpus/verdicts.jsonl.gz"))).toString();
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function readCrds(): unknown[] {
  const paths = readdirSync(join(REFERENCE, "crds"), { recursive: true }).filter((path) => path.endsWith(".yaml"));
  return paths.flatMap((path) => loadYaml(readFileSync(join(REFERENCE, "crds", path), "utf8")));
}

const SHIPPED = new Set(
  SNAPSHOTS.flatMap(({ types }) => Object.values(types)).map(({ kind }) => `${kind?.apiVersion} ${kind?.kind}`),
);

export function isShipped({ apiVersion, kind }): boolean {
  return SHIPPED.has(`${apiVersion} ${kind}`);
}
