import { clusterNotices, featureGatesProblem, wrongClusterOption } from "@kubekinds/cluster/internal";
import { UsageError } from "@kubekinds/repository/internal";
import type { CheckOptions } from "@kubekinds/runtime";
import { describeReleases, OLDEST_RELEASE, requestedRelease } from "@kubekinds/runtime/internal";
import { flagOf } from "./option.js";

/** Refuses a cluster that cannot be, and says once where the checks will differ from the cluster. */
export function acceptCluster(
  cluster: Pick<CheckOptions, "kubernetesVersion" | "featureGates"> &
    Record<"namespace" | "podSecurity", string | undefined>,
): void {
  if (!(requestedRelease(cluster) >= OLDEST_RELEASE)) {
    const expected = `one of ${describeReleases()}, or a newer one`;
    throw new UsageError(`--kubernetes-version is "${cluster.kubernetesVersion}", but it must name ${expected}`);
  }
  const problem = featureGatesProblem(cluster);
  if (problem) throw new UsageError(`--feature-gates: ${problem}`);
  const [option, expected] = wrongClusterOption(cluster) ?? [];
  if (option)
    throw new UsageError(`--${flagOf(option)} is ${JSON.stringify(cluster[option])}, but must be ${expected}`);
  for (const notice of clusterNotices(cluster)) process.stderr.write(`kubekinds: ${notice}\n`);
}
