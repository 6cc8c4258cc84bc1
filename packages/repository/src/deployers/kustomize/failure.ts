// Makes of kustomize's error a verdict, a message that holds no Secret's value, and the place of its cause.
import { join, resolve } from "node:path";
import { textAt } from "@kubekinds/cluster/internal";
import { type Fields, valueAt } from "@kubekinds/runtime/internal";
import { toYaml } from "@kubekinds/yaml";
import { DocumentMap } from "@kubekinds/yaml/internal";
import type { Origin } from "../../documents/input-text.js";
import { referenceOf } from "../../documents/manifest.js";
import { MissingProgram } from "../../usage-error.js";
import { NotBuilt } from "../deployer.js";
import { valuesIn } from "../helm/errors.js";
import { redact, scalarsIn } from "../redact.js";
import { documentsIn } from "../source-files.js";
import type { KustomizeCopy } from "./copy.js";
import type { Layer } from "./entries.js";
import { IGNORED_CONTENT } from "./generator-files.js";
import { patchesOf } from "./replay.js";
import { type Workspace, writeFiles } from "./run.js";
import { below, groupBy, isSensitive, itemsOf, lineOnly, type Written } from "./written.js";

/** The fields of a kustomization that do something, in the order in which kustomize turns to them. */
const ORDER =
  `openapi resources bases configurations crds generatorOptions configMapGenerator secretGenerator helmCharts
generators components patchesStrategicMerge patches namespace namePrefix nameSuffix labels commonLabels commonAnnotations
patchesJson6902 replicas images imageTags replacements transformers validators vars sortOptions buildMetadata`.split(
    /\s/,
  );

/** A field of a kustomization, or one item of it. */
interface Step extends Written {
  layer: Layer;
  field: string;
  isItem: boolean;
}

/** Kustomize nests the cause inside a phrase for each level of bases, and may add the entry or a stack trace. */
function causeOf(error: string): string {
  return error
    .slice(Math.max(0, error.search(/^error: /im)))
    .replace(/^error: /i, "")
    .replace(
      /^.*(?:accumulation of path|merging from path|make target for path|accumulating resources from) '[^']*': /s,
      "",
    )
    .replace(/^'[^']*' must resolve to a file': /, "")
    .replace(/': must build at directory: '[^']*': file is not directory\s*$/, "")
    .replace(/ with config: `\n.*?\n`/s, "")
    .replace(/\n(?:\[signal |\ngoroutine ).*/s, "")
    .replace(/\\+"/g, '"');
}

function stepsOf(layer: Layer | undefined, copy: KustomizeCopy, seen: Set<Layer>): Step[] {
  if (!layer || seen.has(layer)) return [];
  seen.add(layer);
  return ORDER.filter((field) => layer.value[field] != null).flatMap((field) => {
    const isItem = Array.isArray(layer.value[field]);
    return (isItem ? itemsOf(layer, field) : [below(layer, field)]).flatMap((written) => [
      { ...written, layer, field, isItem },
      ...stepsOf(copy.layers.get(resolve(layer.folder, textAt(written, "value") ?? ".")), copy, seen),
    ]);
  });
}

/** Kustomize does not say which step failed. So it is run on fewer and fewer, to find the first that gives the same error. */
async function failingStep(cause: string, workspace: Workspace): Promise<Step | undefined> {
  const { copy } = workspace;
  const steps = stepsOf(copy.layers.get(copy.folder), copy, new Set());
  const files = [...copy.entries].filter(([, { role, named }]) => !role && !named);
  // Addresses and the names of temporary folders differ from run to run.
  const plain = (text: string): string => text.replace(/0x[\da-f]+|-helm-\d+/g, "");
  const failsWith = async (count: number): Promise<boolean> => {
    const kept = groupBy(steps.slice(0, count), ({ layer }) => layer);
    for (const [path] of files) {
      const layer = copy.layers.get(join(path, "..")) as Layer;
      const rest = Object.entries(layer.value).filter(([field]) => !ORDER.includes(field));
      const fields: Fields = { ...Object.fromEntries(rest), resources: [] };
      for (const [field, some] of groupBy(kept.get(layer) ?? [], (step) => step.field))
        fields[field] = some[0]?.isItem ? some.map(({ value }) => value) : some[0]?.value;
      writeFiles(workspace.pathOf(path), { ".": toYaml(fields) });
    }
    return plain(causeOf((await workspace.run()).error ?? "")) === plain(cause);
  };
  let [passing, failing] = [-1, steps.length];
  while (failing - passing > 1) {
    const count = (passing + failing) >> 1;
    if (await failsWith(count)) failing = count;
    else passing = count;
  }
  return steps[failing - 1];
}

/** Within the step: a line that is no YAML, or the operation of a JSON patch that the cause names. */
function placeIn(step: Step, cause: string, copy: KustomizeCopy): Origin | undefined {
  const { layer, field, value } = step;
  const entry = copy.entries.get(join(layer.folder, textAt(value, "path") ?? textAt(step, "value") ?? "."));
  const isOwnFile = entry && !entry.text && !entry.remoteAt;
  for (const { value, source, problems } of isOwnFile ? copy.sources.documents(entry.file) : []) {
    const line = value === undefined && new DocumentMap(source).position(problems[0]?.offset ?? 0).line;
    if (line) return { file: entry?.file as string, line };
  }
  const patches = /^patches/.test(field) ? patchesOf(step, layer.folder, copy) : [];
  const operations = patches.flatMap((patch) =>
    (Array.isArray(patch.value) ? patch.value : []).map((_, index) => below(patch, index)),
  );
  const words = new Set(cause.split(/[\s"']+/).map((word) => word.replace(/:$/, "")));
  const named = operations.find((each) => words.has(textAt(each.value, "path") ?? " "));
  // Without a target, the patch's own name says what it is for.
  const unmatched = patches.filter(
    (each) => !valueAt(value, ["target"]) && cause.includes(`/${referenceOf(each.value).name}.`),
  );
  const inner = named
    ? below(named, "path")
    : operations.length === 1
      ? operations[0]
      : unmatched[0] && below(unmatched[0], "metadata", "name");
  return (inner ?? entry?.named ?? step).originOf([]);
}

/** Kustomize may quote the text that it failed on. `rendered` is what helm gave, which may hold any of a chart's values. */
function masked(cause: string, copy: KustomizeCopy, rendered: readonly string[]): string {
  const { sources } = copy;
  const secrets = copy.settings.flatMap((each) => [
    ...scalarsIn([each.secretGenerator, each.literals, each.valuesInline]),
    ...scalarsIn([each.helmCharts].flat().map((chart) => valueAt(chart, ["valuesInline"]))),
    ...scalarsIn(each).filter(isSensitive),
  ]);
  const names = [...copy.files].map((file) => sources.nameOf(file));
  for (const { file, role, text: written } of copy.entries.values()) {
    const text = written?.() ?? sources.input(file).text;
    if (role === "values") secrets.push(valuesIn(text).join("\n"));
    else if (role === "generated" || (role && isSensitive(text))) secrets.push(text);
    for (const { reference, view, problems } of role === "resource" && !written ? sources.manifests(file) : [])
      if (problems.length === 0) names.push(...scalarsIn(view?.mask?.reference(reference) ?? reference));
  }
  for (const text of rendered) {
    secrets.push(valuesIn(text).join("\n"));
    names.push(...documentsIn(text).flatMap(({ value }) => scalarsIn(referenceOf(value))));
  }
  return redact(cause, secrets, names);
}

export async function explain(error: string, workspace: Workspace, rendered: readonly string[]): Promise<NotBuilt> {
  const { copy, hasPlugins } = workspace;
  const cause = causeOf(error);
  const [said = "", command] = cause.split(/: unable to run: 'helm /);
  if (command?.includes("executable file not found"))
    throw new MissingProgram("helm is not on the PATH, and a chart needs it");
  // A plugin is not run again, and neither is a build that had to be stopped.
  const step =
    hasPlugins || /^it (?:was stopped|printed more)/.test(error) ? undefined : await failingStep(cause, workspace);
  const place = step && lineOnly(placeIn(step, cause, copy), copy.sources);
  // The cause may lie in a plugin, in a kustomize that is too old for this helm, or in a value that we made up.
  const isUnsure = hasPlugins || command?.startsWith("version") || cause.includes(IGNORED_CONTENT);
  return new NotBuilt(isUnsure ? "unchecked" : "invalid", `kustomize says: ${masked(said, copy, rendered)}`, place);
}
