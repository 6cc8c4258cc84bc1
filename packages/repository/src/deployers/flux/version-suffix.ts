// Flux makes a chart's version tell its builds apart, by a `+` and a digest, a commit or a counter. A label can have no
// `+`, so a chart that helm alone installs may fail. The suffix is not known here, so it is tried on a copy of the chart.
import { mapAt, textAt } from "@kubekinds/cluster/internal";
import { toYaml } from "@kubekinds/yaml";
import { findManifests } from "../../documents/find-manifests.js";
import { writeFolder } from "../../remotes/archives.js";
import { NotBuilt, type Output, type OutputIssue, type RenderOptions } from "../deployer.js";
import { readChart } from "../helm/chart.js";
import type { ChartFolder } from "../helm/chart-files.js";
import type { Suffix } from "./chart.js";
import { errorAt } from "./fields.js";
import type { Context } from "./sources.js";

const SUFFIX = "+0f1e2d3c4b5a";
const LABELS = ["metadata labels", "spec template metadata labels"].map((path) => path.split(" "));

/** Most charts replace the `+` wherever they use their version, and need no second rendering. */
const usesBareVersion = (text: string): boolean =>
  text.split("\n").some((line) => line.includes("Chart.Version") && !line.includes('replace "+"'));

/** `render` gives the release's objects for another folder of its chart. */
export async function suffixIssues(
  { cause, origin }: Suffix,
  folder: ChartFolder,
  render: (chart: string, options: RenderOptions) => Promise<Output>,
  { sources, options }: Context,
): Promise<OutputIssue[]> {
  const { files, texts } = await readChart(folder, false, sources, options);
  if (![...texts.values()].some(usesBareVersion)) return [];
  const metadata = files.read("Chart.yaml");
  const version = (textAt(metadata, "version") ?? "0.0.0").replace(/\+.*|$/s, SUFFIX);
  const copied = new Map(files.bytes).set("Chart.yaml", Buffer.from(toYaml({ ...(metadata as object), version })));
  copied.delete(".helmignore");
  const copy = [...copied].map(([path, bytes]) => ({ path, bytes }));
  const quietly = { ...options, references: false, cluster: { ...options.cluster, note: () => undefined } };
  const output = await render(writeFolder(copy, sources.nameOf(folder.path), false).top, quietly).catch((error) => {
    if (!(error instanceof NotBuilt)) throw error;
  });
  for (const manifest of output ? findManifests({ name: "", text: output.text }) : []) {
    if (!manifest.hasValue || output?.sendingOf?.(manifest).skipped) continue;
    const labels = LABELS.flatMap((path) => Object.entries(mapAt(manifest.read(), ...path)));
    const [key] = labels.find(([, value]) => String(value).includes(SUFFIX)) ?? [];
    const message = `for ${cause}, Flux adds a + and more to the chart's version, and the chart puts that into the label ${key} of a ${manifest.reference.kind}, which can have no +; the template needs | replace "+" "_"`;
    if (key) return [errorAt(origin, message)];
  }
  return [];
}
