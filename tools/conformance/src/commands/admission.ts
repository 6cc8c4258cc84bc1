import { exploreAdmission } from "../admission/explore-admission.js";
import type { Cluster } from "../cluster/cluster.js";
import { flowYaml } from "../compare/report.js";

/** Whether every verdict agreed. */
export async function admission(cluster: Cluster, seed: string, count: number, show: number): Promise<boolean> {
  let agreed = true;
  for (const subject of ["pod-security", "resources"] as const) {
    const cases = await exploreAdmission(cluster, subject, seed, count);
    const differing = cases.filter(({ server, ours }) => server !== ours);
    for (const { manifest, namespace, server, ours, messages } of differing.slice(0, show)) {
      const objects = [...namespace.objects, manifest].map((object) => flowYaml(object));
      console.log([`server ${server}; we ${ours}`, ...messages, ...objects].join("\n  "));
    }
    const outcomes = ["admitted", "warned", "refused"].map(
      (outcome) => `${cases.filter(({ server }) => server.startsWith(outcome)).length} ${outcome}`,
    );
    const figure = `${cases.length - differing.length} of ${cases.length} agree (${outcomes.join(", ")})`;
    console.log(`Kubernetes ${cluster.version}, seed ${seed}, ${subject}: ${figure}`);
    agreed &&= differing.length === 0;
  }
  return agreed;
}
