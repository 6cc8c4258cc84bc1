import type { JsonObject } from "../json.js";
import { servedVersions } from "../schema/kinds.js";
import type { Checker } from "./judge.js";

/** Our `check`, as built. A shipped kind is checked by its package, and any other through `compileCrds`. */
export async function loadChecker(kubernetesVersion: string, crds: JsonObject[]): Promise<Checker> {
  const { check } = await import("kubekinds");
  const isShipped = ({ apiVersion, kind }: { apiVersion: string; kind: string }): boolean =>
    !check({ apiVersion, kind }).some(({ code }) => code === "unknown-kind");
  const unshipped = crds.filter((crd) => !servedVersions(crd).every(isShipped));
  if (unshipped.length === 0) return (manifest) => check(manifest, { kubernetesVersion });
  const { compileCrds } = await import("kubekinds/crd");
  const kinds = await compileCrds(unshipped);
  return (manifest) => check(manifest, { kubernetesVersion, kinds });
}
