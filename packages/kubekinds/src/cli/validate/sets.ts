import type { PipelineOptions } from "../../pipeline/options.js";
import { setOpener } from "../../sets/open-sets.js";
import { type SetOptions, wrongSetOption } from "../../sets/options.js";
import { readTexts, soundSubjects } from "../inputs/texts.js";
import { flagOf } from "../options/option.js";
import type { Settings } from "../options/settings.js";
import { UsageError } from "../usage.js";

/** The pipeline's options for sets. Those for single objects must be complete. */
export async function planSets(
  settings: Settings,
  { check, kindSources = [] }: PipelineOptions,
): Promise<PipelineOptions> {
  const { together, namespace, references, podSecurity } = settings;
  const [option, expected] = wrongSetOption(settings) ?? [];
  if (option)
    throw new UsageError(`--${flagOf(option)} is ${JSON.stringify(settings[option])}, but must be ${expected}`);
  const options = { ...check, namespace, references, podSecurity } as SetOptions;
  const context = settings.context.length > 0 ? soundSubjects(await readTexts(settings.context)) : [];
  return { together, openSet: await setOpener({ options, context, kindSources }) };
}
