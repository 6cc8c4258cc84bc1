import type { InputText } from "../../pipeline/documents/input-text.js";
import type { PipelineOptions } from "../../pipeline/options.js";
import { setOpener } from "../../sets/open-sets.js";
import { type SetOptions, wrongSetOption } from "../../sets/options.js";
import { soundSubjects } from "../inputs/texts.js";
import { flagOf } from "../options/option.js";
import type { Settings } from "../options/settings.js";
import { UsageError } from "../usage.js";

/** The pipeline's options for sets. Those for single objects must be complete. */
export async function planSets(
  settings: Settings,
  given: readonly InputText[],
  { check, kindSources = [] }: PipelineOptions,
): Promise<PipelineOptions> {
  const { together, namespace, references, podSecurity } = settings;
  const [option, expected] = wrongSetOption(settings) ?? [];
  if (option)
    throw new UsageError(`--${flagOf(option)} is ${JSON.stringify(settings[option])}, but must be ${expected}`);
  if (settings.context.includes("-") && (settings.paths.length === 0 || settings.paths.includes("-"))) {
    throw new UsageError("standard input can hold the manifests or their context, but not both");
  }
  const options = { ...check, namespace, references, podSecurity } as SetOptions;
  const context = soundSubjects(given, settings.repeatedKeys);
  return { together, openSet: await setOpener({ options, context, kindSources }) };
}
