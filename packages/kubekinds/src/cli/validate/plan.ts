// Turns the settings into what the pipeline takes. A feature's modules are imported only if the run uses it.
import { kindSources } from "../../custom-kinds/sources.js";
import type { InputText } from "../../pipeline/documents/input-text.js";
import type { PipelineOptions } from "../../pipeline/options.js";
import { readTexts } from "../inputs/texts.js";
import type { Settings } from "../options/settings.js";
import { planSets } from "./sets.js";

export interface Plan {
  inputs: InputText[];
  options: PipelineOptions;
}

/** From files as they are written to what is checked. The earlier manifests of --previous and --base go through it too. */
async function prepare(written: InputText[], settings: Settings): Promise<InputText[]> {
  return settings.render ? (await import("../render/index.js")).renderInputs(written, settings) : written;
}

export async function planRun(settings: Settings): Promise<Plan> {
  const { kubernetesVersion, unknownFields, skip, ignoreUnknownKinds, warningsAsErrors } = settings;
  const options: PipelineOptions = { skip, ignoreUnknownKinds, warningsAsErrors };
  options.check = { kubernetesVersion, unknownFields };

  const written = await readTexts(settings.paths);
  const inputs = await prepare(written, settings);

  const hasPrevious = settings.previous.length > 0 || settings.base !== undefined;
  const { apply = hasPrevious ? "server" : "replace" } = settings;
  if (apply !== "replace") options.check.apply = apply;
  if (hasPrevious) {
    const load = async (paths: string[]): Promise<InputText[]> => prepare(await readTexts(paths), settings);
    options.previous = await (await import("../previous/index.js")).findPrevious(settings, { written, inputs, load });
  }

  options.kindSources = await kindSources(settings, inputs);
  options.howToAdd = async (...type) => (await import("../../catalogue/advice.js")).howToAdd(...type);

  const context = settings.context.length > 0 ? await prepare(await readTexts(settings.context), settings) : [];
  Object.assign(options, await planSets(settings, context, options));

  return { inputs, options };
}
