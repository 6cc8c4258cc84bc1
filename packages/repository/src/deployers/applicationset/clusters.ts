// The generator of clusters, which Argo CD keeps as Secrets. Of a Secret's data, only the name, server and project are read.
import { mapAt, textAt } from "@kubekinds/cluster/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { type KnownObject, type KnownObjects, NotBuilt } from "../deployer.js";
import { countMade, type Generation, selectorOf, withValues } from "./generation.js";
import { normalize } from "./go-template/functions.js";
import { at, type Dict, fromPlain, isEmpty, ofStrings, placeOf, toPlain } from "./go-template/values.js";
import { allInOrder, flattened } from "./substitution.js";

const SECRET_TYPE = "argocd.argoproj.io/secret-type";
/** kubectl keeps a copy of the whole Secret here, credentials and all. */
const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
const FIELDS = ["name", "server", "project"] as const;
const LOCAL = { name: "in-cluster", server: "https://kubernetes.default.svc", project: "" };
const USES_METADATA = /\{\{[^{}]*\bmetadata\b/;

export const NO_CLUSTERS =
  "no Secrets of clusters are known; add them to the input or to --context, with or without their credentials";

export interface Cluster {
  parameters: typeof LOCAL & { metadata?: Record<string, Record<string, string>> };
  /** Something in the parameters is encrypted, or has a variable with no value. */
  isUnknown?: boolean;
  originOf?: KnownObject["originOf"];
}

function clusterOf({ object, unknowns, originOf }: KnownObject): Cluster {
  const pathOf = (key: string): Path => [textAt(object, "stringData", key) === undefined ? "data" : "stringData", key];
  const [name = "", server = "", project = ""] = FIELDS.map(
    (key) => textAt(object, "stringData", key) ?? String(Buffer.from(textAt(object, "data", key) ?? "", "base64")),
  );
  const maps = ["labels", "annotations"].flatMap((field) => {
    const entries = Object.entries(mapAt(object, "metadata", field)).filter(([key]) => key !== LAST_APPLIED);
    return entries.length > 0 ? [[field, Object.fromEntries(entries)]] : [];
  });
  return {
    parameters: { name, server, project, metadata: Object.fromEntries(maps) },
    isUnknown: unknowns.some(({ path: [field, key] }) => field === "metadata" || FIELDS.some((one) => one === key)),
    originOf: (path) => originOf(path[0] === "metadata" ? path : pathOf(String(path[0]).replace("Normalized", ""))),
  };
}

/** They are in Argo CD's own namespace, which is the set's unless sets are allowed in any. */
export function knownClusters(objects: KnownObjects, namespace: string | undefined): Cluster[] {
  const secrets = objects
    .ofKind("", "Secret")
    .filter(({ object }) => textAt(object, "metadata", "labels", SECRET_TYPE) === "cluster");
  const beside = secrets.filter(({ object }) => (textAt(object, "metadata", "namespace") ?? namespace) === namespace);
  return (beside.length > 0 ? beside : secrets).map(clusterOf);
}

export async function clusterParameters(generator: Dict, generation: Generation): Promise<Dict[]> {
  const { clusters, spec, substitution } = generation;
  const body = generator.get("clusters") as Dict;
  const unchecked = (reason: string): NotBuilt => new NotBuilt("unchecked", reason, placeOf(generator, ["clusters"]));
  const isSelected = selectorOf(body, true);
  const hasSelector = !isEmpty(body.get("selector"));
  // The local cluster has labels and annotations only if it has a Secret, so a set that reads them expects one.
  if (clusters.length === 0 && (hasSelector || USES_METADATA.test(JSON.stringify(toPlain(spec)))))
    throw unchecked(NO_CLUSTERS);
  const selected = clusters.filter(({ parameters }) =>
    isSelected(fromPlain(parameters.metadata?.labels ?? {}) as Dict),
  );
  if (selected.some(({ isUnknown }) => isUnknown))
    throw unchecked("a cluster's name or server is encrypted or unknown; give --context a Secret that has them");
  const byName = [...new Map(selected.map((cluster) => [cluster.parameters.name, cluster])).values()];
  if (!hasSelector && !byName.some(({ parameters }) => parameters.server === LOCAL.server))
    byName.push({ parameters: LOCAL });
  countMade(byName.length, generation, generator);
  const all = await allInOrder(
    byName.map(({ parameters, originOf }) => {
      const nested = fromPlain({ ...parameters, nameNormalized: normalize(parameters.name) }, originOf) as Dict;
      for (const map of (at(nested, "metadata") as Dict | undefined)?.values() ?? []) ofStrings(map as Dict);
      return withValues(substitution.isGo ? nested : flattened(nested), body, generation);
    }),
  );
  return body.has("flatList") ? [new Map([["clusters", all]])] : all;
}
