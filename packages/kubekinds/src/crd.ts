import { scriptsOf } from "@kubekinds/cluster/internal/crd-compiler";
import { runScript } from "@kubekinds/cluster/internal/kind-script";
import type { Kind } from "@kubekinds/runtime";

/**
 * Compiles CustomResourceDefinitions into kinds for `check(value, { kinds })`, with no files written. Other documents
 * are passed over. Rejects with the path of the fault if a CRD is malformed.
 */
export async function compileCrds(crds: Iterable<unknown>): Promise<Kind[]> {
  return scriptsOf([...crds], { lists: true }).flatMap(runScript);
}
