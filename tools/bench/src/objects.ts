// What is timed: valid Pods, workloads and Services.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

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

/** The accepted originals of the timed kinds in a file of JSON lines with `manifest`, `verdict` and `edit`. */
export function corpusObjects(path: string): Manifest[] {
  const bytes = readFileSync(path);
  const lines = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().trim().split("\n");
  return lines
    .map((line) => JSON.parse(line))
    .filter(
      ({ manifest, verdict, edit }) =>
        verdict === "accept" && !edit && TIMED_KINDS[manifest.kind] === manifest.apiVersion,
    )
    .map(({ manifest }) => manifest);
}
