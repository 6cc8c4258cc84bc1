import { fileURLToPath } from "node:url";
import type { JsonObject } from "./json.js";
import { readManifests } from "./manifests.js";
import type { Kind } from "./schema/kinds.js";

export interface Example {
  kind: Kind;
  manifest: JsonObject;
}

export function readExamples(): Promise<JsonObject[]> {
  return readManifests([fileURLToPath(new URL("../examples", import.meta.url))]);
}

const groupOf = (apiVersion: unknown): string => String(apiVersion).replace(/[^/]*$/, "");

/** Most kinds change little from version to version, so an example is tried in each that the server has. */
export function inEveryVersion(manifests: JsonObject[], kinds: Kind[]): Example[] {
  return manifests.flatMap((manifest) =>
    kinds
      .filter(({ kind, apiVersion }) => kind === manifest.kind && groupOf(apiVersion) === groupOf(manifest.apiVersion))
      .map((kind) => ({ kind, manifest: { ...manifest, apiVersion: kind.apiVersion } })),
  );
}
