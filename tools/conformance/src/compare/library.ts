import type { JsonObject } from "../json.js";
import { servedVersions } from "../schema/kinds.js";
import type { Checker } from "./judge.js";

export interface Library {
  check: Checker;
  withDefaults: (manifest: JsonObject) => JsonObject;
}

/** Our side of the comparison, as built. A shipped kind is checked by its package, and any other through `compileCrds`. */
export async function loadLibrary(
  kubernetesVersion: string,
  crds: JsonObject[],
  featureGates?: Record<string, boolean>,
): Promise<Library> {
  const { check, withDefaults } = await import("kubekinds");
  const isShipped = ({ apiVersion, kind }: { apiVersion: string; kind: string }): boolean =>
    !check({ apiVersion, kind }).some(({ code }) => code === "unknown-kind");
  const unshipped = crds.filter((crd) => !servedVersions(crd).every(isShipped));
  const kinds = unshipped.length > 0 ? await (await import("kubekinds/crd")).compileCrds(unshipped) : undefined;
  const options = { kubernetesVersion, kinds, featureGates };
  return {
    check: (manifest, { mode, previous } = { mode: "replace" }) =>
      check(manifest, { ...options, previous, ...(mode !== "replace" && { apply: mode }) }),
    withDefaults: (manifest) => withDefaults(manifest, options) as JsonObject,
  };
}
