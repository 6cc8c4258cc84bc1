// A chart and its subcharts, as the texts of their files tell them.
import { objectsAt, textAt } from "@kubekinds/cluster/internal";
import type { Fields } from "@kubekinds/runtime/internal";
import type { Origin } from "../../../documents/input-text.js";
import { documentsIn } from "../../source-files.js";
import type { ValuesLayer } from "./layers.js";

/** What helm is given for a release. */
export interface ReleaseSources {
  /** The files of the chart and of its subcharts, packed ones too, by their paths from the chart's folder. */
  texts: ReadonlyMap<string, string>;
  /** For such a path, the file in the user's repository. Someone else's has none. */
  fileOf(path: string): string | undefined;
  /** Where the release names its chart. */
  origin?: Origin | undefined;
  layers: readonly ValuesLayer[];
}

export interface RenderedRelease extends ReleaseSources {
  /** The release's own, and its namespace. */
  names?: string[];
  text: string;
  /** The values of the Secrets that `lookup` could find. */
  stored?: readonly string[];
  /** Asks helm again, with other layers and no values schema. Undefined if it then fails. */
  renderWith(layers: readonly ValuesLayer[]): Promise<string | undefined>;
}

export interface Chart {
  /** What the paths of its files start with: nothing, or such as `charts/redis/`. */
  folder: string;
  /** The keys that lead to its values: the names or aliases of the subcharts on the way. */
  scope: string[];
  dependencies: Fields[];
  subcharts: Chart[];
}

/** Aliases of aliases multiply. */
const MAX_CHARTS = 1000;

/** Every use of a chart, with each parent before its subcharts. */
export function chartsOf(texts: ReleaseSources["texts"]): [Chart, ...Chart[]] {
  const read = (path: string): unknown => documentsIn(texts.get(path) ?? "")[0]?.value;
  const folders = [...texts.keys()].flatMap((path) => /^((?:charts\/[^/]+\/)+)Chart\.yaml$/.exec(path)?.[1] ?? []);
  const charts: [Chart, ...Chart[]] = [{ folder: "", scope: [], dependencies: [], subcharts: [] }];
  for (const chart of charts) {
    chart.dependencies = ["Chart.yaml", "requirements.yaml"].flatMap((name) =>
      objectsAt(read(chart.folder + name), "dependencies.*").map(({ value }) => value),
    );
    for (const folder of folders.filter((each) => each.replace(/charts\/[^/]+\/$/, "") === chart.folder)) {
      const name = textAt(read(`${folder}Chart.yaml`), "name") ?? "";
      const keys = chart.dependencies.filter((each) => each.name === name).map((each) => textAt(each, "alias") || name);
      for (const key of keys.length > 0 ? keys : [name])
        chart.subcharts.push({ folder, scope: [...chart.scope, key], dependencies: [], subcharts: [] });
    }
    if (charts.length < MAX_CHARTS) charts.push(...chart.subcharts);
  }
  return charts;
}
