import type { Kind } from "@kubekinds/runtime";
import { scriptsOf } from "./custom-kinds/crd-scripts.js";
import { runScript } from "./custom-kinds/kind-script.js";

/**
 * Compiles CustomResourceDefinitions into kinds for `check(value, { kinds })`, with no files written. Other documents
 * are passed over. Rejects with the path of the fault if a CRD is malformed.
 */
export async function compileCrds(crds: Iterable<unknown>): Promise<Kind[]> {
  return (await Promise.all(scriptsOf([...crds], { lists: true }).map(runScript))).flat();
}
