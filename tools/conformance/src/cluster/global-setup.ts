import { openCluster } from "./open.js";

/** Gives all the test files of a run one server, which their `openCluster()` then finds. */
export async function setup(): Promise<() => Promise<void>> {
  const cluster = await openCluster();
  process.env.KUBEKINDS_CLUSTER = cluster.kubeconfig;
  return () => cluster.stop();
}
