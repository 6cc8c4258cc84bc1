// Turns the settings into what the pipeline takes. A feature's modules are imported only if the run uses it.
import { kindSources } from "../../custom-kinds/sources.js";
import type { InputText } from "../../pipeline/documents/input-text.js";
import type { PipelineOptions } from "../../pipeline/options.js";
import { readTexts } from "../inputs/texts.js";
import type { Settings } from "../options/settings.js";

export interface Plan {
  inputs: InputText[];
  options: PipelineOptions;
}

export async function planRun(settings: Settings): Promise<Plan> {
  const { kubernetesVersion, unknownFields, skip, ignoreUnknownKinds, warningsAsErrors } = settings;
  const options: PipelineOptions = { skip, ignoreUnknownKinds, warningsAsErrors };
  options.check = { kubernetesVersion, unknownFields };

  const written = await readTexts(settings.paths);
  const inputs = settings.render ? await (await import("../render/index.js")).renderInputs(written, settings) : written;

  options.kindSources = await kindSources(settings, inputs);
  options.howToAdd = async (...type) => (await import("../../catalogue/advice.js")).howToAdd(...type);

  return { inputs, options };
}
