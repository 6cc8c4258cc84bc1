// Finds the charts that a kustomization names. Each gets an entry in the copy, which charts.ts fills.
import { join, resolve } from "node:path";
import { textAt } from "@kubekinds/cluster/internal";
import { type Fields, isObject, valueAt } from "@kubekinds/runtime/internal";
import { realPath } from "../../files/repository.js";
import { scalarsIn } from "../redact.js";
import type { KustomizeCopy } from "./copy.js";
import type { Layer, Scope } from "./entries.js";
import { itemsOf, type Written } from "./written.js";

const CHART_HOME = ".kubekinds-charts";
/** What helmChartInflationGenerator calls the fields that kustomize still reads of it. */
const OLDER_NAMES: Record<string, string> = {
  ...{ name: "chartName", version: "chartVersion", repo: "chartRepoUrl", valuesFile: "values" },
  ...{ valuesInline: "valuesLocal", valuesMerge: "valuesMerge", releaseName: "releaseName" },
};

/** Kustomize takes a number for its text. */
export const textOf = (chart: Fields, key: string): string => scalarsIn(chart[key]).join();

function renamed({ value, originOf }: Written): Written {
  const fields = Object.entries(OLDER_NAMES).map(([name, older]) => [name, valueAt(value, [older])]);
  return {
    value: Object.fromEntries(fields),
    originOf: (path, atKey) =>
      originOf([...path.slice(0, 1).map((key) => OLDER_NAMES[key] ?? key), ...path.slice(1)], atKey),
  };
}

/** Changes the fields, which kustomize hands to helm as arguments and paths. Gives the chart home to write. */
export function addChart(
  written: Written<Fields>,
  home: string | undefined,
  scope: Scope,
  copy: KustomizeCopy,
  inheritsNamespace: boolean,
): string {
  const { value } = written;
  const [name = "", version, repo, nameTemplate = ""] = ["name", "version", "repo", "nameTemplate"].map((key) =>
    textOf(value, key),
  );
  const local = resolve(scope.folder, home ?? "charts", repo && version ? `${name}-${version}` : "", name);
  const isHere = name !== "" && copy.sources.isFolder(local) && !copy.faultOf(local, scope, true);
  const file = join(realPath(local), "Chart.yaml");
  // Kustomize leaves what it downloads in the chart home, which git is usually told to ignore.
  const isLocal = isHere && (!!scope.tree || !copy.request.lacks?.(file));
  const refusal = copy.request.refuses?.charts;
  const refuse = (reason: string): [] => copy.stop("invalid", reason, written);
  if (refusal) refuse(`it names a chart: ${refusal}`);
  if (textOf(value, "releaseName").startsWith("-")) refuse("a releaseName cannot start with -");
  if (nameTemplate && value.releaseName) refuse("a chart cannot have both a releaseName and a nameTemplate");
  // Unlike a chart's templates, this one can read variables and look up hosts.
  if (nameTemplate.includes("{{")) copy.stop("plugins", "helm runs its nameTemplate", written);
  if (!name) refuse("a chart needs a name");
  else if (!isLocal && !repo) refuse(`the chart ${name} is not in the repository, and names no repo`);
  else if (!isLocal && (/^[-.]|[\\/]/.test(name) || /[\\/]/.test(version ?? "")))
    refuse("the name and the version of a chart cannot be paths or flags");
  // Kustomize itself reads the chart's values.yaml, unless it is given another.
  const fault =
    isLocal &&
    !value.valuesFile &&
    value.valuesMerge !== "replace" &&
    copy.faultOf(join(local, "values.yaml"), scope, false);
  if (fault) refuse(`the values.yaml of the chart ${name} ${fault}`);
  if (isHere && !scope.remoteAt) copy.files.add(file);
  const folder = join(scope.folder, CHART_HOME);
  const standIn = copy.add(folder, { ...scope, file, named: written, role: "chart" });
  const chart = isLocal ? realPath(local) : { repository: repo as string, name, version: version || undefined };
  copy.charts.push({
    ...written,
    folder: scope.folder,
    chart,
    path: join(folder, standIn),
    inheritsNamespace,
    nameTemplate,
  });
  // With `debug`, helm's error has all that the chart rendered.
  Object.assign(value, { name: standIn, repo: undefined, debug: undefined, nameTemplate: undefined });
  return CHART_HOME;
}

export function addCharts(layer: Layer, scope: Scope, copy: KustomizeCopy): void {
  const { value } = layer;
  const older = itemsOf(layer, "helmChartInflationGenerator");
  const charts = [...itemsOf(layer, "helmCharts"), ...older.map(renamed)];
  const globals = value.helmGlobals ?? older.findLast((chart) => textAt(chart.value, "chartHome"))?.value;
  for (const chart of charts)
    if (isObject(chart.value)) addChart(chart as Written<Fields>, textAt(globals, "chartHome"), scope, copy, true);
  if (older.length > 0) delete value.helmChartInflationGenerator;
  if (charts.length > 0)
    Object.assign(value, { helmCharts: charts.map((chart) => chart.value), helmGlobals: { chartHome: CHART_HOME } });
}
