// Renders a Helm chart with its default values.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { textAt } from "@kubekinds/cluster/internal";
import type { InputText, Omission } from "../../documents/input-text.js";
import { inScratchFolder } from "../../programs.js";
import type { Deployer, Output } from "../deployer.js";
import type { SourceFiles } from "../source-files.js";
import { ChartCopy } from "./copy.js";

/** The name, the namespace and the values that a chart is built with here are no release's, and its hooks are among the rest. */
const NO_RELEASE: Omission = {
  reason: "only a release says what a chart applies; use helm template with its name, namespace and values",
  isLoss: true,
};

/** A template cannot be parsed, so the place is found by the path's keys, each below the one before. */
function lineIn(template: string, kind: string | null, path: readonly (string | number)[]): number {
  const lines = template.split("\n").map((line) => line.replace(/^[\s-]*/, "").replaceAll('"', ""));
  let found = Math.max(
    0,
    lines.findIndex((line) => line.trimEnd() === `kind: ${kind}`),
  );
  for (const key of path.filter((segment) => typeof segment === "string")) {
    const next = lines.findIndex((line, index) => index > found && line.startsWith(`${key}:`));
    if (next === -1) break;
    found = next;
  }
  return found + 1;
}

function traceChart(chartFile: string, sources: SourceFiles): InputText["trace"] {
  return (object, path) => {
    // Helm starts each document with the template's path, under the chart's name.
    const template = /^# Source: [^/\n]+\/(.+)$/m.exec(object.view?.document.source.text ?? "")?.[1];
    const file = template && join(dirname(chartFile), template);
    if (!file || !sources.holds(file) || !existsSync(file)) return { file: sources.nameOf(chartFile) };
    return { file: sources.nameOf(file), line: lineIn(sources.input(file).text, object.reference.kind, path) };
  };
}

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
    if (textAt(sources.documents(file)[0]?.value, "type") === "library") return undefined;
    const build = async (scratch: string): Promise<Output> => {
      const [copy, folder] = [new ChartCopy(sources, options, scratch), join(scratch, "chart")];
      await copy.add(dirname(file), folder);
      const flags = ["--include-crds", `--kube-version=${options.kubernetesVersion}`];
      const text = await copy.helm(["template", "release-name", folder, ...flags]);
      return { text, omission: NO_RELEASE, warning: copy.warning, trace: traceChart(file, sources) };
    };
    return {
      name: dirname(sources.nameOf(file)),
      files: charts.get(file) ?? new Set(),
      build: () => inScratchFolder(build),
    };
  };
};
