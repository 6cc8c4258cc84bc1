import { writeFile } from "node:fs/promises";
import { toYaml } from "@kubekinds/yaml";
import type { Cluster } from "../cluster/cluster.js";
import { describeFigures, describeVerdicts, flowYaml } from "../compare/report.js";
import { shrink } from "../compare/shrink.js";
import type { JsonObject } from "../json.js";
import { type ExploreOptions, runExploration } from "../run.js";

export interface ReportOptions {
  /** How many groups to shrink and print. */
  show: number;
  /** Only groups whose heading matches are printed. */
  only?: RegExp | undefined;
  /** A file for the shrunk manifests, in full. */
  out?: string | undefined;
  unreached?: boolean | undefined;
}

/** Whether every verdict agreed. */
export async function explore(cluster: Cluster, options: ExploreOptions, report: ReportOptions): Promise<boolean> {
  const { tally, coverage, judge } = await runExploration(cluster, options);
  const groups = tally
    .groups()
    .filter(({ sort, cause }) => (report.only ? report.only.test(`${sort} ${cause}`) : sort !== "set apart"));
  const manifests: JsonObject[] = [];
  for (const group of groups.slice(0, report.show)) {
    const small = await shrink(judge, group.smallest, group);
    manifests.push(small.manifest);
    console.log(`${group.sort} ×${group.count} in ${[...group.kinds].slice(0, 4).join(", ")}`);
    console.log([...describeVerdicts(small), `  ${flowYaml(small.manifest)}`].join("\n"));
  }
  if (report.out) await writeFile(report.out, toYaml(manifests));
  if (report.unreached) console.log(`In no accepted object:\n  ${coverage.neverAccepted.join("\n  ")}`);
  const shown = `${manifests.length} of ${groups.length} causes shown`;
  console.log(`\nKubernetes ${cluster.version}, seed ${options.seed}, ${tally.cases} cases, ${shown}`);
  console.log(describeFigures(tally, coverage).join("\n"));
  return tally.outcomes.missed + tally.outcomes["falsely refused"] === 0;
}
