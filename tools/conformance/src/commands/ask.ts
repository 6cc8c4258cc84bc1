import type { Cluster } from "../cluster/cluster.js";
import { type Change, createJudge } from "../compare/judge.js";
import { loadLibrary } from "../compare/library.js";
import { describeVerdicts, flowYaml } from "../compare/report.js";
import { type JsonObject, textAt } from "../json.js";
import { loadKinds } from "../schema/kinds.js";
import { judgeUpdate } from "../updates/judge-update.js";
import { UsageError } from "../usage-error.js";

/** Prints the server's verdict beside ours, as a create or as each of `changes`. Tells whether they all agreed. */
export async function ask(
  cluster: Cluster,
  manifests: JsonObject[],
  crds: JsonObject[],
  changes?: Change[],
): Promise<boolean> {
  if (manifests.length === 0)
    throw new UsageError("There is no object to ask about. Name a file, or - for standard input.");
  await cluster.installCrds(crds);
  const { check } = await loadLibrary(cluster.version, crds);
  const kinds = changes ? await loadKinds(cluster, crds) : [];
  let agreed = true;
  for (const [index, manifest] of manifests.entries()) {
    for (const change of changes ?? [undefined]) {
      const judgement = await (change
        ? judgeUpdate(cluster, kinds, check, manifest, change)
        : createJudge(cluster, check)(manifest));
      const types = [...new Set(judgement.findings.map(({ type }) => type))];
      const title = [textAt(manifest, "kind"), textAt(manifest, "metadata", "name")].map(flowYaml).join(" ");
      console.log(
        `${index + 1}. ${title}${change ? ` (${change.mode})` : ""}: ${types.join(", ").toUpperCase() || "agreed"}`,
      );
      console.log(describeVerdicts(judgement).join("\n"));
      agreed &&= judgement.outcome === "agreed" || judgement.outcome === "set apart";
    }
  }
  return agreed;
}
