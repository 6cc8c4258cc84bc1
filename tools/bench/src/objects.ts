// What is timed: valid Pods, workloads and Services.
import { readFileSync } from "node:fs";
import { CORE_SCHEMA, load } from "js-yaml";
import { globSync } from "tinyglobby";

export interface Manifest {
  apiVersion: string;
  kind: string;
  [field: string]: unknown;
}

export const TIMED_KINDS: Record<string, string> = {
  Pod: "v1",
  Service: "v1",
  Deployment: "apps/v1",
  StatefulSet: "apps/v1",
  DaemonSet: "apps/v1",
  Job: "batch/v1",
  CronJob: "batch/v1",
};

/** Parses one manifest, anew at each call. */
export type ManifestSource = () => Manifest;

export function asJson(object: Manifest): ManifestSource {
  const text = JSON.stringify(object);
  return () => JSON.parse(text);
}

/** Undefined for another kind, and for what is not YAML, such as a Helm template. */
function timedManifest(source: ManifestSource): Manifest | undefined {
  try {
    const object = source();
    return object.apiVersion && TIMED_KINDS[object.kind] === object.apiVersion ? object : undefined;
  } catch {
    return undefined;
  }
}

/** The distinct texts of the documents in a folder's YAML files. */
export function documentsIn(folder: string): string[] {
  const files = globSync("**/*.{yaml,yml}", { cwd: folder, absolute: true }).sort();
  return [...new Set(files.flatMap((file) => readFileSync(file, "utf8").split(/^---.*\r?\n/m)))];
}

/** The documents of the timed kinds in the folders' YAML files. One that several files repeat counts once. */
export function manifestsIn(folders: readonly string[]): ManifestSource[] {
  const distinct = new Map<string, ManifestSource>();
  for (const text of folders.flatMap(documentsIn)) {
    const source = (): Manifest => load(text, { schema: CORE_SCHEMA }) as Manifest;
    const object = timedManifest(source);
    if (object) distinct.set(JSON.stringify(object), source);
  }
  return [...distinct.values()];
}
