// Builds what a Flux Kustomization applies, as kustomize-controller would.
import { existsSync, readdirSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import ignore from "ignore";
import type { FluxObjects, WrittenObject } from "./flux-objects.js";
import { fluxFolder, foldersAbove } from "./flux-path.js";
import { findVariable, variablesOf } from "./flux-variables.js";
import { kustomizationIn } from "./kustomization.js";
import { kustomizeRoot } from "./kustomize-root.js";
import { fieldAt, textAt, valuesAt } from "./loose-data.js";
import { isFailure, type RenderOptions, type Root } from "./root.js";
import type { SourceFiles } from "./source-files.js";

export interface Repository {
  sources: SourceFiles;
  objects: FluxObjects;
  options: RenderOptions;
  variableNames: ReadonlySet<string>;
}

function isIgnored(path: string, sources: SourceFiles): boolean {
  return foldersAbove(path).some((folder) => {
    const file = join(folder, ".sourceignore");
    return (
      existsSync(file) && ignore().add(sources.input(file).text).ignores(relative(folder, path).replaceAll(sep, "/"))
    );
  });
}

/** For a folder with no kustomization, Flux takes every manifest below it, and each kustomization as a whole. */
function resourcesIn(folder: string, sources: SourceFiles): string[] {
  const kustomization = kustomizationIn(folder);
  if (kustomization) return isIgnored(kustomization, sources) ? [] : [folder];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory())
      return /^(?:\.git|\.github|node_modules)$/.test(entry.name) ? [] : resourcesIn(path, sources);
    return /\.ya?ml$/.test(path) && sources.manifests(path).length > 0 && !isIgnored(path, sources) ? [path] : [];
  });
}

/** The fields of a kustomization that the Flux Kustomization sets. */
function editsOf(spec: unknown): object {
  const [labels, commonAnnotations] = ["labels", "annotations"].map((key) => fieldAt(spec, `commonMetadata.${key}`));
  return {
    ...Object.fromEntries(["namePrefix", "nameSuffix", "patches", "images"].map((key) => [key, fieldAt(spec, key)])),
    namespace: fieldAt(spec, "targetNamespace"),
    labels: labels && [{ pairs: labels }],
    commonAnnotations,
  };
}

/** `clusterFile` defines the first root on the way to this one. */
export function fluxRoot(
  written: WrittenObject,
  clusterFile: string,
  { sources, objects, options, variableNames }: Repository,
): Root {
  const { value, file } = written;
  const spec = fieldAt(value, "spec");
  const title = `Flux Kustomization ${textAt(value, "metadata.name")}`;
  const folder = fluxFolder(written, objects, clusterFile);
  if (!folder) {
    const failure = {
      reason: `its path ${textAt(spec, "path") || "./"} is in another source, or does not exist`,
      isFault: false,
    };
    return { name: title, key: `${file} ${title}`, file, files: new Set(), build: async () => failure };
  }
  const components = valuesAt(spec, "components.*")
    .map((component) => resolve(folder, String(component.value)))
    .filter((path) => existsSync(path) || !fieldAt(spec, "ignoreMissingComponents"));
  const [edits, variables] = [editsOf(spec), variablesOf(spec, objects, clusterFile)];
  const name = `${sources.nameOf(folder)} (${title})`;
  const root = kustomizeRoot(
    { name, file, resources: resourcesIn(folder, sources), components, edits },
    sources,
    options,
  );
  return {
    ...root,
    key: JSON.stringify([folder, components, edits, variables]),
    async build() {
      const result = await root.build();
      if (isFailure(result)) return result;
      if (variables) return { ...result, variables };
      // Either postBuild was forgotten, or a webhook in the cluster adds it. Nothing here tells which.
      const unset = findVariable(result.text, variableNames);
      const warning = `${title} has no postBuild, so \${${unset}} stays as it is, unless the cluster adds one`;
      return unset ? { ...result, variables: {}, warning } : result;
    },
  };
}
