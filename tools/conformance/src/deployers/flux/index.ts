import { startCluster } from "../../cluster/open.js";
import { childrenOf, type JsonObject, valueAt, withValue } from "../../json.js";
import type { Comparison } from "../comparison.js";
import { findDeployer } from "../programs.js";
import { output } from "./artifact.js";
import { reconcile } from "./controllers.js";
import { generate } from "./generate.js";
import { objectsIn } from "./helm-controller.js";

/** Flux's owner labels, and the origins that it has kustomize note where a kustomization has no `resources`. */
const BOOKKEEPING = /^kustomize\.toolkit\.fluxcd\.io\/name(?:space)?$|^config\.kubernetes\.io\/origin$/;

function withoutBookkeeping(object: JsonObject, map: string): JsonObject {
  const kept = childrenOf(valueAt(object, ["metadata", map])).filter(([key]) => !BOOKKEEPING.test(String(key)));
  return withValue(object, ["metadata", map], kept.length > 0 ? Object.fromEntries(kept) : undefined);
}

export const flux: Comparison = {
  generate,
  compared: (object) => ["labels", "annotations"].reduce(withoutBookkeeping, object),
  async start() {
    const [cluster, installed] = await Promise.all([
      startCluster(),
      output(findDeployer("flux"), ["install", "--export"]),
    ]);
    await cluster.installCrds(objectsIn(installed).filter(({ kind }) => kind === "CustomResourceDefinition"));
    return { deploy: (folder) => reconcile(cluster, folder), stop: () => cluster.stop() };
  },
};
