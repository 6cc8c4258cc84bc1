import type { CheckOptions } from "@kubekinds/runtime";
import { describeReleases, OLDEST_RELEASE, requestedRelease } from "@kubekinds/runtime/internal";
import { clusterNotices, featureGatesProblem } from "../../check/cluster-options.js";
import { UsageError } from "../usage.js";

/** Refuses a release or a feature gate that cannot be, and says once where the checks will differ from the cluster. */
export function acceptCluster(cluster: Pick<CheckOptions, "kubernetesVersion" | "featureGates">): void {
  if (!(requestedRelease(cluster) >= OLDEST_RELEASE)) {
    const expected = `one of ${describeReleases()}, or a newer one`;
    throw new UsageError(`--kubernetes-version is "${cluster.kubernetesVersion}", but it must name ${expected}`);
  }
  const problem = featureGatesProblem(cluster);
  if (problem) throw new UsageError(`--feature-gates: ${problem}`);
  for (const notice of clusterNotices(cluster)) process.stderr.write(`kubekinds: ${notice}\n`);
}
