import type { Cluster } from "../cluster/cluster.js";
import { type Change, type Checker, compare, type Judgement } from "../compare/judge.js";
import { loadLibrary } from "../compare/library.js";
import { describeVerdicts, flowYaml } from "../compare/report.js";
import { type JsonObject, textAt } from "../json.js";
import { type Kind, loadKinds } from "../schema/kinds.js";
import { dryRunFirstApply, store } from "../updates/stored-object.js";
import { UsageError } from "../usage-error.js";

/** Both verdicts on one update, for which `change.previous` is stored and then removed. */
async function judgeUpdate(
  cluster: Cluster,
  kinds: Kind[],
  check: Checker,
  manifest: JsonObject,
  change: Change,
): Promise<Judgement> {
  const kind = kinds.find((other) => other.apiVersion === manifest.apiVersion && other.kind === manifest.kind);
  if (!kind?.updatable) throw new UsageError(`The server cannot update a ${manifest.kind} of ${manifest.apiVersion}.`);
  const { mode, previous } = change;
  const stored = previous && (await store(cluster, kind, previous, mode));
  if (previous && !stored)
    throw new UsageError(`The previous ${kind.kind} cannot be stored. Ask about it by itself to see why.`);
  const verdict = await (stored ? stored.dryRun(manifest) : dryRunFirstApply(cluster, kind, manifest, mode));
  await stored?.remove();
  return compare(manifest, verdict, check(manifest, change), [], change);
}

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
  const { check, judge } = await loadLibrary(cluster, crds);
  const kinds = changes ? await loadKinds(cluster, crds) : [];
  let agreed = true;
  for (const [index, manifest] of manifests.entries()) {
    for (const change of changes ?? [undefined]) {
      const judgement = await (change ? judgeUpdate(cluster, kinds, check, manifest, change) : judge(manifest));
      const types = [...new Set(judgement.findings.map(({ type }) => type))];
      const title = [textAt(manifest, "kind"), textAt(manifest, "metadata", "name")].map(flowYaml).join(" ");
      const outcome = types.join(", ").toUpperCase() || "agreed";
      console.log(`${index + 1}. ${title}${change ? ` (${change.mode})` : ""}: ${outcome}`);
      console.log(describeVerdicts(judgement).join("\n"));
      agreed &&= judgement.outcome === "agreed" || judgement.outcome === "set apart";
    }
  }
  return agreed;
}
