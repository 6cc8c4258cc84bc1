import { check, withDefaults } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import type { Cluster } from "../cluster/cluster.js";
import type { JsonObject } from "../json.js";
import { servedVersions } from "../schema/kinds.js";
import { type Checker, compare, type Judge } from "./judge.js";

export interface Library {
  check: Checker;
  /** Both verdicts on a create. */
  judge: Judge;
  withDefaults: (manifest: JsonObject) => JsonObject;
}

/** Our side of the comparison, as built. A shipped kind is checked by its package, and any other through `compileCrds`. */
export async function loadLibrary(
  cluster: Cluster,
  crds: JsonObject[],
  featureGates?: Record<string, boolean>,
): Promise<Library> {
  const isShipped = ({ apiVersion, kind }: { apiVersion: string; kind: string }): boolean =>
    !check({ apiVersion, kind }).some(({ code }) => code === "unknown-kind");
  const unshipped = crds.filter((crd) => !servedVersions(crd).every(isShipped));
  const kinds = unshipped.length > 0 ? await compileCrds(unshipped) : undefined;
  const options = { kubernetesVersion: cluster.version, kinds, featureGates };
  return {
    check: (manifest, { mode, previous } = { mode: "replace" }) =>
      check(manifest, { ...options, previous, ...(mode !== "replace" && { apply: mode }) }),
    judge: async (manifest, edited) =>
      compare(manifest, await cluster.dryRun(manifest), check(manifest, options), edited),
    withDefaults: (manifest) => withDefaults(manifest, options) as JsonObject,
  };
}
