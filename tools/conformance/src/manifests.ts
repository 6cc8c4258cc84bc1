import { readFile, stat } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { loadYaml } from "@kubekinds/yaml";
import { glob } from "tinyglobby";
import { isObject, type JsonObject } from "./json.js";
import type { Kind } from "./schema/kinds.js";
import { UsageError } from "./usage-error.js";

async function filesAt(path: string): Promise<string[]> {
  if (path === "-" || !(await stat(path)).isDirectory()) return [path];
  return (await glob("**/*.{yaml,yml,json}", { cwd: path, absolute: true })).sort();
}

/** The objects in files, folders and, for "-", standard input. */
export async function readManifests(paths: readonly string[]): Promise<JsonObject[]> {
  const manifests: JsonObject[] = [];
  for (const path of paths) {
    let current = path;
    try {
      for (current of await filesAt(path)) {
        const content = await (current === "-" ? text(process.stdin) : readFile(current, "utf8"));
        manifests.push(...loadYaml(content).filter(isObject));
      }
    } catch (error) {
      throw new UsageError(`${current}: ${(error as Error).message}`);
    }
  }
  return manifests;
}

export async function readCrds(paths: readonly string[]): Promise<JsonObject[]> {
  const crds = (await readManifests(paths)).filter(({ kind }) => kind === "CustomResourceDefinition");
  if (paths.length > 0 && crds.length === 0) throw new UsageError(`There is no CRD in ${paths.join(", ")}.`);
  return crds;
}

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
