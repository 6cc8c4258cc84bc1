// The fields that kustomize knows, and which of them name a file or a folder.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";

export const KUSTOMIZATION_FILES: string[] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

export type Role = "resource" | "patch" | "plugin" | "generated" | "values" | "settings";

/** Each field, or each item of it, is a path with a role, has fields of its own, or is plain data. */
export interface Shape {
  [field: string]: Role | Shape | "data";
}

const data = (fields: string): Shape => Object.fromEntries(fields.split(/\s+/).map((field) => [field, "data"]));

const TARGET: Shape = data("group version kind name namespace labelSelector annotationSelector");
const PATCH: Shape = { path: "patch", target: TARGET, ...data("patch options") };
const IMAGE: Shape = data("name newName newTag tagSuffix digest");
const REPLACEMENT: Shape = { path: "settings", ...data("source sourceValue targets") };
const GENERATOR: Shape = {
  ...{ files: "generated", envs: "generated", env: "generated" },
  ...data("name namespace behavior literals options type"),
};
const CHART: Shape = {
  ...{ valuesFile: "values", additionalValuesFiles: "values" },
  ...data(`name version repo releaseName namespace valuesInline valuesMerge includeCRDs skipHooks skipTests apiVersions
    kubeVersion nameTemplate debug devel`),
};

export const KUSTOMIZATION: Shape = {
  ...{ resources: "resource", bases: "resource", components: "resource", crds: "settings", configurations: "settings" },
  ...{ generators: "plugin", transformers: "plugin", validators: "plugin", replacements: REPLACEMENT },
  ...{ patches: PATCH, patchesJson6902: PATCH, patchesStrategicMerge: "patch" },
  ...{ configMapGenerator: GENERATOR, secretGenerator: GENERATOR, openapi: { path: "settings", version: "data" } },
  ...{ helmCharts: CHART, helmGlobals: data("chartHome configHome") },
  helmChartInflationGenerator: {
    values: "values",
    ...data(`chartName chartVersion chartRepoUrl chartHome chartRepoName helmBin helmHome valuesLocal valuesMerge
      releaseName releaseNamespace extraArgs`),
  },
  ...{ images: IMAGE, imageTags: IMAGE, replicas: data("name count") },
  labels: data("pairs fields includeSelectors includeTemplates includeVolumeClaimTemplates"),
  generatorOptions: data("labels annotations disableNameSuffixHash immutable"),
  ...data(`apiVersion kind metadata namePrefix nameSuffix namespace commonLabels commonAnnotations vars sortOptions
    buildMetadata`),
};

/** The fields of all the built-in plugins together. */
export const PLUGIN: Shape = {
  ...{ ...PATCH, ...GENERATOR, ...CHART, paths: "patch", targetFilePath: "settings", replacements: REPLACEMENT },
  ...data(`apiVersion kind metadata annotations labels fieldSpecs imageTag jsonOp patches prefix suffix replica targets
    setRoleBindingSubjects unsetOnly sortOptions chartHome value cloud kubernetesService serviceAccount`),
};

export function kustomizationsIn(folder: string): string[] {
  return KUSTOMIZATION_FILES.map((name) => join(folder, name)).filter(existsSync);
}

export interface Reference {
  role: Role;
  /** A path from the kustomization's folder, or a URL. */
  name: string;
  /** A patch or a plugin's configuration may be written in place, and `name` is then its text. */
  isInline: boolean;
  /** The field that has it, in its usual spelling, and the place as it is written. */
  field: string;
  path: Path;
  /** A generator's file may be given as KEY=PATH. */
  key?: string | undefined;
}

export interface Visitor {
  /** What is to stand in its place. */
  reference(reference: Reference): string | string[];
  unknownField?(path: Path, known: string[]): void;
}

/** As in Go's JSON decoder, for which even the Kelvin sign is a k. */
export const fold = (key: string): string => key.toUpperCase().toLowerCase();

/** A copy with only the shape's fields, in their usual spelling. Of two spellings, kustomize takes the later in order. */
export function rewrite(value: Fields, shape: Shape, visitor: Visitor, path: Path = []): Fields {
  const known = Object.keys(shape);
  const copy: Fields = {};
  for (const written of Object.keys(value).sort()) {
    const field = Object.hasOwn(shape, written) ? written : known.find((other) => fold(other) === fold(written));
    const [role, given] = [field && shape[field], value[written]];
    if (!role) visitor.unknownField?.([...path, written], known);
    if (!field || !role || given === undefined) continue;
    const visit = (item: unknown, ...index: number[]): unknown => {
      const at = [...path, written, ...index];
      if (role === "data") return item;
      if (typeof role !== "string") return isObject(item) ? rewrite(item, role, visitor, at) : item;
      // Kustomize refuses a mapping there, as it would whatever else this is.
      if (typeof item !== "string" || item === "") return item && {};
      const [, key, name = item] = (field === "files" && /^([^=]*)=(.*)$/s.exec(item)) || [];
      const isInline = (role === "plugin" || (role === "patch" && field !== "path")) && /\n|^\s*\{/.test(item);
      return visitor.reference({ role, name, isInline, field, path: at, key });
    };
    // One file or folder may give several configurations.
    copy[field] = Array.isArray(given)
      ? given.map((item, index) => visit(item, index)).flat(role === "plugin" ? 1 : 0)
      : visit(given);
  }
  return copy;
}

/** Of a kustomization, or of a built-in plugin's configuration. */
export function referencesIn(value: unknown): Reference[] {
  const references: Reference[] = [];
  const reference = (found: Reference): string => String(references.push(found));
  if (isObject(value)) rewrite(value, value.apiVersion === "builtin" ? PLUGIN : KUSTOMIZATION, { reference });
  return references;
}
