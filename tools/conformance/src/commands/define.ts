import type { Cluster } from "../cluster/cluster.js";
import { compareDefinitions } from "../define/compare.js";

/** Whether nothing was wrong. */
export async function define(cluster: Cluster, seed: string, count: number, show: number): Promise<boolean> {
  const { counts, faults } = await compareDefinitions(cluster, seed, count);
  for (const fault of faults.toSorted((a, b) => a.length - b.length).slice(0, show)) console.log(fault);
  console.log(`Kubernetes ${cluster.version}, seed ${seed}`);
  for (const [outcome, times] of [...counts].sort()) console.log(`${String(times).padStart(7)}  ${outcome}`);
  return faults.length === 0;
}
