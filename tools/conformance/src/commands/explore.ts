import { writeFile } from "node:fs/promises";
import { toYaml } from "@kubekinds/yaml";
import type { Cluster } from "../cluster/cluster.js";
import type { Finding, Judgement } from "../compare/judge.js";
import type { Library } from "../compare/library.js";
import { describeDifferences, describeFigures, describeVerdicts, flowYaml } from "../compare/report.js";
import { shrink } from "../compare/shrink.js";
import { storedForms } from "../compare/stored-form.js";
import type { JsonObject } from "../json.js";
import { type ExploreOptions, runExploration } from "../run.js";

export interface ReportOptions {
  /** How many groups to shrink and print. */
  show: number;
  /** Only groups whose heading matches are printed. */
  only?: RegExp | undefined;
  /** A file for the manifests shown, in full. An update is two documents: the previous object, and the new one. */
  out?: string | undefined;
  unreached?: boolean | undefined;
}

function describeCase(type: Finding["type"], judgement: Judgement, library: Library): string[] {
  const { manifest, change } = judgement;
  if (type === "stored form") return describeDifferences("server -> ours", ...storedForms(judgement, library));
  const subject = change?.previous
    ? describeDifferences(`${manifest.kind} by ${change.mode}:`, change.previous, manifest)
    : [`  ${change ? `first apply by ${change.mode}: ` : ""}${flowYaml(manifest)}`];
  return [...describeVerdicts(judgement), ...subject];
}

/** Whether every verdict and stored form agreed. */
export async function explore(cluster: Cluster, options: ExploreOptions, report: ReportOptions): Promise<boolean> {
  const { tally, coverage, library } = await runExploration(cluster, options);
  const groups = tally
    .groups()
    .filter(({ type, cause }) => (report.only ? report.only.test(`${type} ${cause}`) : type !== "set apart"));
  const manifests: JsonObject[] = [];
  for (const group of groups.slice(0, report.show)) {
    const { change } = group.smallest;
    const isCreateVerdict = !change && group.type !== "stored form";
    const shown = isCreateVerdict ? await shrink(library.judge, group.smallest, group) : group.smallest;
    manifests.push(...(change?.previous ? [change.previous] : []), shown.manifest);
    console.log(`${group.type} ×${group.count} in ${[...group.kinds].slice(0, 4).join(", ")}`);
    console.log(describeCase(group.type, shown, library).join("\n"));
  }
  if (report.out) await writeFile(report.out, toYaml(manifests));
  if (report.unreached) console.log(`In no accepted object:\n  ${coverage.neverAccepted.join("\n  ")}`);
  const shown = `${Math.min(report.show, groups.length)} of ${groups.length} causes shown`;
  console.log(`\nKubernetes ${cluster.version}, seed ${options.seed}, ${tally.cases} cases, ${shown}`);
  console.log(describeFigures(tally, coverage).join("\n"));
  const { outcomes, storedForms: forms } = tally;
  return outcomes.missed + outcomes["falsely refused"] === 0 && forms.alike === forms.compared;
}
