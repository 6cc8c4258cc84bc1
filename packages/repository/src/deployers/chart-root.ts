// Renders a Helm chart with its default values.
import { cpSync, existsSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { globSync } from "tinyglobby";
import type { InputText } from "../documents/input-text.js";
import { inScratchFolder } from "../programs.js";
import { textAt, valuesAt } from "./loose-data.js";
import type { Failure, Output, RenderOptions, Root } from "./root.js";
import { runHelm } from "./root.js";
import type { SourceFiles } from "./source-files.js";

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
    if (!file || !existsSync(file)) return { file: sources.nameOf(chartFile) };
    return { file: sources.nameOf(file), line: lineIn(sources.input(file).text, object.reference.kind, path) };
  };
}

/** Copies into the chart the dependencies that lie beside it, and returns the names of those that are remote. */
function addLocalDependencies(original: string, copy: string, sources: SourceFiles, depth: number = 0): string[] {
  const [chart] = sources.documents(join(original, "Chart.yaml"));
  return valuesAt(chart?.value, "dependencies.*").flatMap(({ value }) => {
    const [name, repository] = [basename(textAt(value, "name")), textAt(value, "repository")];
    const target = join(copy, "charts", name);
    if (
      existsSync(target) ||
      globSync("charts/*.tgz", { cwd: copy }).some((file) => file.startsWith(`charts/${name}-`))
    )
      return [];
    const local = resolve(original, repository.replace("file://", ""));
    // Charts may depend on each other in a circle.
    if (!repository.startsWith("file://") || !existsSync(local) || depth > 8) return [name];
    copyChart(local, target);
    return addLocalDependencies(local, target, sources, depth + 1);
  });
}

function copyChart(from: string, to: string): void {
  cpSync(from, to, {
    recursive: true,
    dereference: true,
    filter: (path) => existsSync(path) && !/^(?:\.git|node_modules)$/.test(basename(path)),
  });
}

function describeError(error: string): Failure {
  const [firstLine = ""] = error.replace(/^Error: /, "").split("\n");
  // Most other failures are of a chart that needs values from whoever installs it.
  return { reason: `helm says: ${firstLine}`, isFault: /^(?:YAML )?parse error/.test(firstLine) };
}

function build(chartFile: string, sources: SourceFiles, options: RenderOptions): Promise<Output | Failure> {
  const folder = dirname(chartFile);
  return inScratchFolder(async (scratch) => {
    const copy = join(scratch, "chart");
    copyChart(folder, copy);
    const [remote] = addLocalDependencies(folder, copy, sources);
    if (remote && !options.fetch)
      return { reason: `it downloads the chart ${remote}; --render-fetch allows that`, isFault: false };
    const download = remote ? await runHelm(["dependency", "update", copy]) : undefined;
    if (download?.error) return describeError(download.error);
    // Helm downloads the schemas that a chart's own schema refers to.
    const hasRemoteSchema = globSync("**/values.schema.json", { cwd: copy, absolute: true }).some((file) =>
      /"\$ref"\s*:\s*"https?:/.test(sources.input(file).text),
    );
    const outcome = await runHelm([
      ...["template", "release-name", copy, "--include-crds", `--kube-version=${options.kubernetesVersion}`],
      ...(hasRemoteSchema && !options.fetch ? ["--skip-schema-validation"] : []),
    ]);
    if (outcome.error !== undefined) return describeError(outcome.error);
    return { text: outcome.output, trace: traceChart(chartFile, sources) };
  });
}

/** The charts among the inputs, but for libraries and the subcharts of others. */
export function chartRoots(sources: SourceFiles, options: RenderOptions): Root[] {
  const charts = sources.given.filter((file) => basename(file) === "Chart.yaml");
  const isInside = (file: string, chart: string, part: string): boolean =>
    file.startsWith(join(dirname(chart), part) + sep);
  return charts
    .filter((chart) => !charts.some((other) => isInside(chart, other, "charts")))
    .filter((chart) => textAt(sources.documents(chart)[0]?.value, "type") !== "library")
    .map((chart) => ({
      name: dirname(sources.nameOf(chart)),
      file: chart,
      files: new Set([
        chart,
        ...sources.given.filter((file) => ["templates", "crds", "charts"].some((part) => isInside(file, chart, part))),
      ]),
      build: () => build(chart, sources, options),
    }));
}
