// For a folder with no kustomization, Flux takes every YAML file below it, and each folder with a kustomization as a whole.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { textAt } from "@kubekinds/cluster/internal";
import { isObject } from "@kubekinds/runtime/internal";
import { kustomizationsIn } from "../kustomize/kustomization.js";
import { IGNORED_BY_GIT, type SourceFiles } from "../source-files.js";
import type { Lacks } from "./ignore-rules.js";

export interface Scanned {
  resources: string[];
  /** The files that hold no object. Any one of them stops Flux. */
  strays: string[];
  /** Those that git ignores, less any that the user named, which is checked as it stands. */
  ignored: string[];
}

export const hasKustomization = (folder: string, lacks: Lacks): boolean =>
  kustomizationsIn(folder).some((file) => !lacks(file));

/** What has a kind is meant as an object, and is left to kustomize, which says what is wrong with it. */
function isStray(file: string, sources: SourceFiles): boolean {
  const documents = sources.documents(file).filter(({ value }) => !isObject(value) || Object.keys(value).length > 0);
  return (
    documents.length > 0 &&
    !documents.some(({ value, source }) => (value === undefined ? /\bkind\b/.test(source.text) : textAt(value, "kind")))
  );
}

export function scan(
  folder: string,
  lacks: Lacks,
  sources: SourceFiles,
  found: Scanned = { resources: [], strays: [], ignored: [] },
): Scanned {
  for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !/^(?:\.git|node_modules)$/.test(entry.name)) {
      if (hasKustomization(path, lacks)) found.resources.push(path);
      else scan(path, lacks, sources, found);
    } else if (entry.isFile() && /\.ya?ml$/.test(path)) {
      const lack = lacks(path);
      if (lack === IGNORED_BY_GIT && sources.input(path).discovered) found.ignored.push(path);
      else if (!lack) (isStray(path, sources) ? found.strays : found.resources).push(path);
    }
  }
  return found;
}
