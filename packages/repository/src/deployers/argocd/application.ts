// What an Application asks for, and what Argo CD refuses in it before it reads any source.
import { mapAt, textAt } from "@kubekinds/cluster/internal";
import { formatField, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { type Declaration, NotBuilt } from "../deployer.js";
import { amongValues, normalized, readSource, type Source } from "./source.js";

export interface Application {
  name: string;
  /** With its namespace in front, if that is not Argo CD's own. */
  instanceName: string;
  project: string;
  /** The destination's. */
  namespace: string;
  sources: Source[];
  /** It has `sources`, in which a path that starts with $ names a ref. */
  hasMultipleSources: boolean;
  /** What argocd-cm says of helm and kustomize, if that ConfigMap is known. */
  settings: Record<string, unknown> | undefined;
  allowsStrayLinks: boolean;
  originOf: Declaration["originOf"];
}

const INLINE_VALUES = ["values", "valuesObject", "parameters"];

const startsWith = (path: Readonly<Path>, start: Readonly<Path>): boolean =>
  start.every((segment, index) => path[index] === segment);

function sourcePaths(object: unknown): Path[] {
  if (valueAt(object, ["spec", "sourceHydrator"])) return [["spec", "sourceHydrator", "drySource"]];
  const sources = valueAt(object, ["spec", "sources"]);
  if (!Array.isArray(sources) || sources.length === 0) return [["spec", "source"]];
  return sources.map((_, index) => ["spec", "sources", index]);
}

function checkSources(sources: readonly Source[], hasMultipleSources: boolean): void {
  const refs = new Set<string>();
  for (const { repoURL, path, chart, ref, targetRevision, originOf } of sources) {
    const refuse = (reason: string, ...at: Path): never => {
      throw new NotBuilt("invalid", reason, originOf(at));
    };
    if (!repoURL) refuse("it needs a source with a repoURL");
    if (!path && !chart && !(ref && hasMultipleSources))
      refuse(
        `a source needs a path${hasMultipleSources ? ", a chart or a ref" : " or a chart"}; the top folder is "."`,
      );
    if (chart && !targetRevision) refuse("a chart needs a targetRevision, which is its version", "chart");
    if (!ref || sources.length === 1) continue;
    if (!/^[\w-]+$/.test(ref)) refuse("a ref may have only letters, digits, _ and -", "ref");
    if (refs.has(ref)) refuse(`two sources have the ref ${ref}`, "ref");
    refs.add(ref);
  }
}

/** @throws {NotBuilt} */
export function readApplication(declaration: Declaration): Application {
  const { object, unknowns, objects } = declaration;
  const paths = sourcePaths(object);
  const hasValues = paths.some((at) => INLINE_VALUES.some((key) => valueAt(object, [...at, "helm", key])));
  const originOf: Declaration["originOf"] = (path, atKey) =>
    hasValues ? amongValues(declaration.originOf(path, atKey)) : declaration.originOf(path, atKey);
  const unknown = unknowns.find(
    ({ path }) =>
      [...paths, ["spec", "destination", "namespace"], ["metadata", "name"]].some((used) => startsWith(path, used)) &&
      !path.includes("valuesObject"),
  );
  if (unknown)
    throw new NotBuilt("unchecked", `its ${formatField(unknown.path)} has a variable whose value is unknown`);
  const written = paths.map((at) => {
    const values = [...at, "helm", "valuesObject"];
    const inValues = unknowns.filter(({ path }) => startsWith(path, values));
    return {
      ...readSource(valueAt(object, at), (path, atKey) => originOf([...at, ...path], atKey)),
      unknowns: inValues.map((each) => ({ ...each, path: each.path.slice(values.length) })),
    };
  });
  const hasMultipleSources = paths[0]?.[1] === "sources";
  checkSources(written, hasMultipleSources);
  const [server, cluster, namespace = ""] = ["server", "name", "namespace"].map((key) =>
    textAt(object, "spec", "destination", key),
  );
  if (!server === !cluster) {
    const reason = `its destination needs a server or a name${server ? ", and not both" : ""}`;
    throw new NotBuilt("invalid", reason, originOf(["spec", "destination"], true));
  }
  const settings = objects.find({ group: "", kind: "ConfigMap", name: "argocd-cm" })?.object;
  const flags = objects.find({ group: "", kind: "ConfigMap", name: "argocd-cmd-params-cm" })?.object;
  const data = Object.entries(mapAt(settings, "data"));
  const [own, home] = [object, settings].map((each) => textAt(each, "metadata", "namespace"));
  const name = textAt(object, "metadata", "name");
  if (!name) throw new NotBuilt("unchecked", "it has no name yet, and what it deploys may depend on that");
  return {
    name,
    instanceName: own && home && own !== home ? `${own}_${name}` : name,
    project: textAt(object, "spec", "project") ?? "default",
    namespace,
    sources: paths[0]?.[1] === "source" ? written.map(normalized) : written,
    hasMultipleSources,
    originOf,
    allowsStrayLinks: textAt(flags, "data", "reposerver.allow.oob.symlinks")?.toLowerCase() === "true",
    settings: settings ? Object.fromEntries(data.filter(([key]) => /^(?:helm|kustomize)\./.test(key))) : undefined,
  };
}
