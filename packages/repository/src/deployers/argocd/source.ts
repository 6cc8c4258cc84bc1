// The fields of an Application's source, with the overrides that its folder has for them.
import { dirname, join } from "node:path";
import type { Unknown } from "@kubekinds/cluster/internal";
import { type Fields, formatField, isObject, valueAt } from "@kubekinds/runtime/internal";
import { applyMergePatch } from "@kubekinds/runtime/internal/updates";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../documents/input-text.js";
import { OUTSIDE, stat } from "../../files/repository.js";
import { NotBuilt } from "../deployer.js";
import { manifestOfValues } from "../helm/values/origins.js";
import type { SourceFiles } from "../source-files.js";

export const SOURCE = {
  repoURL: "string",
  path: "string",
  targetRevision: "string",
  chart: "string",
  ref: "string",
  directory: { recurse: "boolean", include: "string", exclude: "string", jsonnet: "any" },
  plugin: { name: "string", env: ["any"], parameters: ["any"] },
  helm: {
    valueFiles: ["string"],
    ignoreMissingValueFiles: "boolean",
    values: "string",
    valuesObject: "any",
    parameters: [{ name: "string", value: "string", forceString: "boolean" }],
    fileParameters: [{ name: "string", path: "string" }],
    releaseName: "string",
    namespace: "string",
    version: "string",
    kubeVersion: "string",
    apiVersions: ["string"],
    passCredentials: "boolean",
    skipCrds: "boolean",
    skipTests: "boolean",
    skipSchemaValidation: "boolean",
  },
  kustomize: {
    namePrefix: "string",
    nameSuffix: "string",
    namespace: "string",
    images: ["string"],
    replicas: [{ name: "string", count: "any" }],
    commonLabels: "strings",
    forceCommonLabels: "boolean",
    labelWithoutSelector: "boolean",
    labelIncludeTemplates: "boolean",
    commonAnnotations: "strings",
    forceCommonAnnotations: "boolean",
    commonAnnotationsEnvsubst: "boolean",
    patches: [{ path: "string", patch: "string", target: "any", options: "any" }],
    components: ["string"],
    ignoreMissingComponents: "boolean",
    version: "string",
    kubeVersion: "string",
    apiVersions: ["string"],
  },
} as const;

type Scalars = { string: string; boolean: boolean; strings: Record<string, string>; any: unknown };
type Shape = keyof Scalars | readonly [Shape] | { readonly [field: string]: Shape };
type Decoded<S> = S extends keyof Scalars
  ? Scalars[S]
  : S extends readonly [infer Item]
    ? Decoded<Item>[]
    : { -readonly [Field in keyof S]?: Decoded<S[Field]> };

export type SourceFields = Decoded<typeof SOURCE>;

export interface Source extends SourceFields {
  /** The places in `helm.valuesObject` that hold a stand-in. */
  unknowns?: readonly Unknown[];
  originOf(path: Path, atKey?: boolean): Origin | undefined;
}

/** The lines around a chart's values may hold what is meant for a Secret, and the frame of such an origin leaves them out. */
export function amongValues(origin: Origin | undefined): Origin | undefined {
  return origin && { ...origin, value: origin.value ?? "plain" };
}

export const TYPES = ["helm", "kustomize", "directory", "plugin"] as const;

/**
 * Reads `given` over `base` as Go decodes JSON into a value that it has already: null changes nothing, and an item of
 * a list keeps the fields of the one that was in its place. The API server has dropped an Application's keys that are
 * in the wrong case, but in a file of overrides they count.
 */
function decode(given: unknown, base: unknown, originOf: Source["originOf"]): SourceFields {
  function visit(shape: Shape, value: unknown, old: unknown, path: Path): unknown {
    if (value == null) return old ?? (shape === "string" ? "" : undefined);
    if (shape === "any") return base ? applyMergePatch(old, value) : value;
    const wanted = Array.isArray(shape) ? "list" : shape === "string" || shape === "boolean" ? shape : "mapping";
    if (wanted !== (Array.isArray(value) ? "list" : isObject(value) ? "mapping" : typeof value))
      throw new NotBuilt("invalid", `${formatField(path) || "a source"} must be a ${wanted}`, originOf(path));
    if (Array.isArray(value))
      return value.map((item, at) => visit((shape as [Shape])[0], item, valueAt(old, [at]), [...path, at]) ?? {});
    if (!isObject(value)) return value;
    const isNamed = (field: string, key: string): boolean =>
      base ? field.toLowerCase() === key.toLowerCase() : field === key;
    const entries = Object.entries(value).flatMap(([key, part]) => {
      const known =
        shape === "strings" ? [key, "string"] : Object.entries(shape).find(([field]) => isNamed(field, key));
      const [field, inner] = (known ?? []) as [string, Shape];
      return known && part != null ? [[field, visit(inner, part, valueAt(old, [field]), [...path, key])]] : [];
    });
    return { ...(old as Fields), ...Object.fromEntries(entries) };
  }
  return visit(SOURCE, given, base, []) ?? {};
}

/** @throws {NotBuilt} at a field of the wrong type. */
export function readSource(value: unknown, originOf: Source["originOf"]): Source {
  return { ...decode(value, undefined, originOf), originOf };
}

/** These only say how others are applied. */
const QUALIFIER = /^(?:force|label|commonAnnotationsEnvsubst)/;

const isZero = (value: unknown): boolean =>
  !value || (typeof value === "object" && Object.keys(value as object).length === 0);

/** Argo CD drops options that say nothing, such as `directory: {recurse: false}`, so that they do not choose the type. */
export function normalized(source: Source): Source {
  const saysNothing = ([key, value]: [string, unknown]): boolean =>
    key === "jsonnet" && isObject(value)
      ? Object.values(value).every(isZero)
      : key !== "valuesObject" && (isZero(value) || QUALIFIER.test(key));
  const dropped = TYPES.filter((type) => type !== "plugin" && Object.entries(source[type] ?? {}).every(saysNothing));
  return { ...source, ...Object.fromEntries(dropped.map((type) => [type, undefined])) };
}

function withOverride(base: Source, file: string, sources: SourceFiles): Source {
  if (!stat(file)?.isFile() || sources.isIgnoredByGit(file)) return base;
  if (!sources.holds(file, dirname(file))) throw new NotBuilt("invalid", `${sources.nameOf(file)} ${OUTSIDE}`);
  const [document] = sources.documents(file);
  if (!document) return base;
  const manifest = manifestOfValues(sources.input(file), document);
  if (document.value === undefined) {
    const { message = "", offset = 0 } = document.problems[0] ?? {};
    throw new NotBuilt("invalid", message, { file, line: manifest.view?.map.position(offset).line ?? 1 });
  }
  const originOf = (path: Path): Origin | undefined => amongValues({ manifest, path });
  const merged = decode(document.value, base, originOf);
  return {
    ...base,
    ...Object.fromEntries(TYPES.map((type) => [type, merged[type]])),
    originOf: (path, atKey) =>
      TYPES.some((type) => type === path[0]) && valueAt(document.value, path) != null
        ? originOf(path)
        : base.originOf(path, atKey),
  };
}

/** Argo CD Image Updater, among others, writes these files. They cannot say where the source is. */
export function withOverrides(source: Source, folder: string, application: string, sources: SourceFiles): Source {
  const own = `.argocd-source-${application.replace(/[\\/]/g, "")}.yaml`;
  return withOverride(withOverride(source, join(folder, ".argocd-source.yaml"), sources), join(folder, own), sources);
}
