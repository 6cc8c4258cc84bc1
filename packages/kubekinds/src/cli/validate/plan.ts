// Turns the settings into what the pipeline takes. A feature's modules are imported only if the run uses it.
import { kindSources } from "../../custom-kinds/sources.js";
import type { InputText } from "../../pipeline/documents/input-text.js";
import { RuleIgnores } from "../../pipeline/ignores/rules.js";
import type { PipelineOptions } from "../../pipeline/options.js";
import { findInputs } from "../inputs/files.js";
import { withKustomizeUses } from "../inputs/kustomize-uses.js";
import { readText, readTexts } from "../inputs/texts.js";
import type { Settings } from "../options/settings.js";
import { UsageError } from "../usage.js";
import type { Baseline } from "./baseline.js";
import { planSets } from "./sets.js";

export interface Plan {
  inputs: InputText[];
  options: PipelineOptions;
  baseline: Baseline | undefined;
}

/** From files as they are written to what is checked. The earlier manifests of --previous and --base go through it too. */
async function prepare(written: InputText[], settings: Settings): Promise<InputText[]> {
  const inputs = settings.render ? await (await import("../render/index.js")).renderInputs(written, settings) : written;
  return withKustomizeUses(inputs);
}

/** A patch is neither an earlier object, nor something that the cluster has, nor a whole CRD. */
function withoutPatches(inputs: InputText[]): InputText[] {
  return inputs.filter(({ kustomize }) => !kustomize?.patch);
}

async function readWritten({ paths, exclude, onlyManifests }: Settings): Promise<InputText[]> {
  const isExcluded = exclude.length > 0 ? (await import("../inputs/exclude.js")).excluder(exclude) : undefined;
  const texts: InputText[] = [];
  for (const input of await findInputs(paths)) {
    if (input.path !== undefined && isExcluded?.(input.path)) continue;
    texts.push(await readText(onlyManifests ? { ...input, discovered: true } : input));
  }
  return texts;
}

async function openBaseline({ baseline, updateBaseline }: Settings): Promise<Baseline | undefined> {
  if (baseline !== undefined) return (await import("./baseline.js")).Baseline.open(baseline, updateBaseline);
  if (updateBaseline) throw new UsageError("--update-baseline needs --baseline PATH, or baseline in kubekinds.yaml");
  return undefined;
}

export async function planRun(settings: Settings): Promise<Plan> {
  const {
    kubernetesVersion,
    unknownFields,
    skip,
    ignoreUnknownKinds,
    ignoreUnknownGroups,
    repeatedKeys,
    warningsAsErrors,
  } = settings;
  const options: PipelineOptions = { skip, ignoreUnknownKinds, ignoreUnknownGroups, repeatedKeys, warningsAsErrors };
  options.check = { kubernetesVersion, unknownFields };
  if (Object.keys(settings.featureGates).length > 0) options.check.featureGates = settings.featureGates;
  if (settings.variables || Object.keys(settings.set).length > 0) options.variables = settings.set;

  const baseline = await openBaseline(settings);
  options.ignores = [new RuleIgnores(settings.ignore), ...(baseline ? [baseline] : [])];
  options.unusedIgnores = settings.unusedIgnores;

  const written = await readWritten(settings);
  const inputs = await prepare(written, settings);
  const load = async (paths: string[]): Promise<InputText[]> =>
    withoutPatches(await prepare(await readTexts(paths), settings));

  const hasPrevious = settings.previous.length > 0 || settings.base !== undefined;
  const { apply = hasPrevious ? "server" : "replace" } = settings;
  if (apply !== "replace") options.check.apply = apply;
  if (hasPrevious) {
    options.previous = await (await import("../previous/index.js")).findPrevious(settings, { written, inputs, load });
  }

  const context = settings.context.length > 0 ? await load(settings.context) : [];
  options.kindSources = await kindSources(settings, [...context, ...withoutPatches(inputs)]);
  options.howToAdd = async (...type) => (await import("../../catalogue/advice.js")).howToAdd(...type);

  Object.assign(options, await planSets(settings, context, options));

  return { inputs, options, baseline };
}
