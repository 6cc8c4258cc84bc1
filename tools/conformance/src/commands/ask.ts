import type { Cluster } from "../cluster/cluster.js";
import { loadChecker } from "../compare/checker.js";
import { createJudge } from "../compare/judge.js";
import { describeVerdicts, flowYaml } from "../compare/report.js";
import { type JsonObject, textAt } from "../json.js";
import { UsageError } from "../usage-error.js";

/** Prints the server's verdict beside ours, and says whether they all agreed. */
export async function ask(cluster: Cluster, manifests: JsonObject[], crds: JsonObject[]): Promise<boolean> {
  if (manifests.length === 0)
    throw new UsageError("There is no object to ask about. Name a file, or - for standard input.");
  await cluster.installCrds(crds);
  const judge = createJudge(cluster, await loadChecker(cluster.version, crds));
  let agreed = true;
  for (const [index, manifest] of manifests.entries()) {
    const judgement = await judge(manifest);
    const sorts = [...new Set(judgement.findings.map(({ sort }) => sort))];
    const title = [textAt(manifest, "kind"), textAt(manifest, "metadata", "name")].map(flowYaml).join(" ");
    console.log(`${index + 1}. ${title}: ${sorts.join(", ").toUpperCase() || "agreed"}`);
    console.log(describeVerdicts(judgement).join("\n"));
    agreed &&= judgement.outcome === "agreed" || judgement.outcome === "set apart";
  }
  return agreed;
}
