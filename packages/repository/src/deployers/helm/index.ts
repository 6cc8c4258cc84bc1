// Renders a Helm chart with its default values.
import { basename, dirname, join } from "node:path";
import { textAt } from "@kubekinds/cluster/internal";
import type { Omission } from "../../documents/input-text.js";
import type { Deployer, Output } from "../deployer.js";
import type { SourceFiles } from "../source-files.js";
import { releaseRoot } from "./release.js";

/** The name, the namespace and the values that a chart is built with here are no release's, and its hooks are among the rest. */
const NO_RELEASE: Omission = {
  reason: "only a release says what a chart applies; use helm template with its name, namespace and values",
  isLoss: true,
};

/** The inputs that each chart is made of, by its Chart.yaml. */
function filesByChart({ given }: SourceFiles): Map<string, Set<string>> {
  const charts = new Map(
    given.filter((file) => basename(file) === "Chart.yaml").map((file) => [file, new Set([file])]),
  );
  for (const file of charts.size > 0 ? given : []) {
    for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder))
      if (/^(?:templates|crds|charts)$/.test(basename(folder))) charts.get(join(folder, "../Chart.yaml"))?.add(file);
  }
  return charts;
}

/** A subchart is among its parent's files, so it is no root of its own. */
export const deployer: Deployer = (sources, options) => {
  const charts = filesByChart(sources);
  return ({ file }) => {
    if (textAt(sources.documents(file)[0]?.value, "type") === "library") return [];
    const release = {
      chart: dirname(file),
      name: "release-name",
      namespace: options.namespace,
      values: [],
      includeCrds: true,
    };
    const root = releaseRoot(release, sources, options);
    const build = async (): Promise<Output> => ({ ...(await root.build()), omission: NO_RELEASE });
    return [{ name: dirname(sources.nameOf(file)), files: charts.get(file) ?? new Set(), build }];
  };
};
