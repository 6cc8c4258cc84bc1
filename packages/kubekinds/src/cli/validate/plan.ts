// Turns the settings into what the pipeline takes. A feature's modules are imported only if the run uses it.
import type { InputText } from "../../pipeline/documents/input-text.js";
import type { PipelineOptions } from "../../pipeline/options.js";
import { readTexts } from "../inputs/texts.js";
import type { Settings } from "../options/settings.js";
import { CustomKinds } from "./custom-kinds.js";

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

  const customKinds = await CustomKinds.fromPaths(settings.crd);
  // A CRD may come after the objects of its kind.
  for (const input of inputs) customKinds.collect(input);
  options.kindSources = [customKinds];

  return { inputs, options };
}
