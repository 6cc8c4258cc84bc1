// A kustomization's charts are rendered like any other release. Kustomize then gets a chart of ours that only prints
// the result, since it treats what helm gave it unlike the objects of a file.
import { join, resolve } from "node:path";
import { textAt, textsAt } from "@kubekinds/cluster/internal";
import { type Fields, isObject, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Origin } from "../../documents/input-text.js";
import { inScratchFolder, runProgram } from "../../programs.js";
import { confinedTo, NotBuilt, type Output, type RenderOptions } from "../deployer.js";
import { isFromCrds, releaseRoot } from "../helm/release.js";
import type { ValuesLayer } from "../helm/values/layers.js";
import { textOf } from "./chart-entries.js";
import type { KustomizeCopy } from "./copy.js";
import type { ChartUse, Entry } from "./entries.js";
import { writeFiles } from "./run.js";
import { below, lineOnly, type Written, writtenIn } from "./written.js";

/** By the namespace, which is empty if there is none. One base may be used in several. */
export type Releases = Map<ChartUse, Map<string, Output>>;

const CHART = { "Chart.yaml": "apiVersion: v2\nname: rendered\nversion: 1.0.0\n", "values.yaml": "{}\n" };
const PRINTER = `{{ $folder := get (.Files.Get "namespaces" | fromJson) .Release.Namespace | default "0" }}
{{ range $path, $_ := .Files.Glob (print $folder "/*") }}
---
{{ $.Files.Get $path }}
{{ end }}`;

/** `inherited` is the namespace of the nearest kustomization that has one. */
export function namespaceOf({ value, inheritsNamespace }: ChartUse, inherited: string): string {
  return textOf(value, "namespace") || (inheritsNamespace ? inherited : "");
}

/** For each kustomization's folder, the namespaces that it has or inherits. */
function namespacesIn(copy: KustomizeCopy): Map<string, Set<string>> {
  const found = new Map<string, Set<string>>();
  const visit = (folder: string, inherited: string): void => {
    const fields = copy.layers.get(folder)?.value;
    const [namespace, known] = [textAt(fields, "namespace") ?? inherited, found.get(folder) ?? new Set<string>()];
    if (known.has(namespace)) return;
    found.set(folder, known.add(namespace));
    for (const field of ["resources", "bases", "components"])
      for (const { value } of textsAt(fields, `${field}.*`)) visit(resolve(folder, value), namespace);
  };
  visit(copy.folder, "");
  return found;
}

function pruned(values: unknown, isKept: (path: Path) => boolean, above: Path = []): Fields {
  const kept = Object.entries(isObject(values) ? values : {}).filter(([key]) => isKept([...above, key]));
  return Object.fromEntries(
    kept.map(([key, each]) => [key, isObject(each) ? pruned(each, isKept, [...above, key]) : each]),
  );
}

function valuesOf(use: ChartUse, chart: string, copy: KustomizeCopy): ValuesLayer[] {
  const { value, folder } = use;
  const entries = (pattern: string): Entry[] =>
    textsAt(value, pattern).flatMap((name) => copy.entries.get(join(folder, name.value)) ?? []);
  const read = ({ file, remoteAt }: Entry): Written => writtenIn(file, copy.sources, remoteAt)[0] ?? below(use, "none");
  const layer = (written: Written, isKept: (path: Path) => boolean = () => true): ValuesLayer => ({
    values: pruned(written.value, isKept),
    originOf: written.originOf,
  });
  const asFile = (entry: Entry): ValuesLayer => (entry.remoteAt ? layer(read(entry)) : { file: entry.file });
  const [[given], additional] = [entries("valuesFile"), entries("additionalValuesFiles.*").map(asFile)];
  const inline = below(use, "valuesInline");
  if (Object.keys(inline.value ?? {}).length === 0) return [...(given ? [asFile(given)] : []), ...additional];
  if (value.valuesMerge === "replace") return [layer(inline), ...additional];
  const file = read(given ?? { file: join(chart, "values.yaml") });
  const [lower, upper] = value.valuesMerge === "merge" ? [inline, file] : [file, inline];
  // Kustomize merges the two itself, and a null in the upper one takes the key out of both before helm sees it.
  const isKept = (path: Path): boolean => valueAt(upper.value, path) !== null;
  // Helm has the chart's own values anyway, so they matter only where they go over the inline ones.
  const matters = (path: Path): boolean => upper === file && valueAt(inline.value, path) !== undefined;
  const isDefault = (written: Written): boolean => written === file && !given;
  const merged = [lower, upper].map((each) =>
    layer(each, (path) => isKept(path) && (!isDefault(each) || matters(path))),
  );
  return [...merged, ...additional];
}

/** A template is run only with the permission for plugins. */
async function nameOf({ value, nameTemplate, originOf }: ChartUse): Promise<string> {
  if (!nameTemplate.includes("{{")) return textOf(value, "releaseName") || nameTemplate || "release-name";
  const outcome = await inScratchFolder((scratch) => {
    writeFiles(scratch, { ...CHART, "templates/name.yaml": "name: {{ .Release.Name }}" });
    return runProgram("helm", ["template", scratch, `--name-template=${nameTemplate}`], confinedTo(scratch, true));
  });
  const name = /^name: (.+)$/m.exec(String(outcome?.output))?.[1];
  if (!name) throw new NotBuilt("invalid", "helm makes no name of its nameTemplate", originOf(["nameTemplate"]));
  return name;
}

/** @throws {NotBuilt} */
export async function renderCharts(copy: KustomizeCopy, options: RenderOptions): Promise<Releases> {
  const { sources, request } = copy;
  const [releases, inherited]: [Releases, Map<string, Set<string>>] = [new Map(), namespacesIn(copy)];
  for (const use of copy.charts) {
    const { value } = use;
    const outputs = new Map<string, Output>();
    releases.set(use, outputs);
    const here = lineOnly(use.originOf([]), sources);
    const remoteAt = copy.entries.get(use.path)?.remoteAt;
    try {
      const folder = typeof use.chart === "string" ? use.chart : await options.remotes.chart(use.chart);
      const apiVersions = textsAt(value, "apiVersions.*").map((each) => each.value);
      const originOf = (field: string): Origin | undefined =>
        textOf(value, field) ? lineOnly(use.originOf([field]), sources) : undefined;
      const release = {
        nameOrigin: originOf("releaseName"),
        namespaceOrigin: originOf("namespace"),
        ...{ chart: use.chart, origin: here, name: await nameOf(use), values: valuesOf(use, folder, copy) },
        includeCrds: value.includeCRDs === true,
        kubeVersion: textOf(value, "kubeVersion") || request.capabilities?.kubeVersion,
        apiVersions: apiVersions.length > 0 ? apiVersions : request.capabilities?.apiVersions,
      };
      for (const namespace of new Set([...(inherited.get(use.folder) ?? [""])].map((each) => namespaceOf(use, each)))) {
        const root = releaseRoot({ ...release, namespace: namespace || undefined }, sources, options);
        const { issues = [], ...output } = await root.build();
        const placed = issues.map((each) => ({ ...each, origin: remoteAt ?? each.origin ?? here }));
        outputs.set(namespace, { ...output, issues: placed, ...(remoteAt && { trace: () => remoteAt }) });
        if (!remoteAt) for (const file of root.files) copy.files.add(file);
      }
    } catch (error) {
      throw error instanceof NotBuilt
        ? new NotBuilt(error.verdict, error.message, remoteAt ?? error.place ?? here)
        : error;
    }
  }
  return releases;
}

/** The files of a chart that prints these outputs, each in its namespace. Helm limits the size of a file. */
export function printerOf(outputs: ReadonlyMap<string, Output>): Record<string, string> {
  const folders = [...outputs.keys()].map((namespace, index) => [namespace || "default", String(index)]);
  const files = [...outputs.values()].flatMap(({ text }, folder) =>
    text
      .split(/^---\n(?=# Source: )/m)
      .map((part, index) => [
        `${isFromCrds({ source: { text: part } }) ? "crds" : folder}/${String(index).padStart(7, "0")}.yaml`,
        part,
      ])
      .filter(([name]) => folder === 0 || !name?.startsWith("crds")),
  );
  const namespaces = JSON.stringify(Object.fromEntries(folders));
  return { ...CHART, "templates/all.yaml": PRINTER, namespaces, ...Object.fromEntries(files) };
}
