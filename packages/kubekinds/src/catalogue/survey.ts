// What `kubekinds init` learns by validating the working folder.
import { readSettings } from "../cli/options/settings.js";
import { planRun } from "../cli/validate/plan.js";
import { validateTexts } from "../pipeline/validate-texts.js";

export interface Survey {
  /** The custom kinds that a run does not know, each such as `cert-manager.io/v1/Certificate`. */
  unknownKinds: string[];
}

const CUSTOM_KIND = /^[^/]+\.[^/]+\/[^/]+\/[^/]+$/;

export async function surveyRepository(): Promise<Survey> {
  const { inputs, options } = await planRun(
    await readSettings({ paths: ["."], given: { ignoreUnknownKinds: false, ignoreUnknownGroups: false }, help: false }),
  );
  const unknown = new Set<string>();
  for await (const { resource } of validateTexts(inputs, { ...options, ignores: [] })) {
    if (resource.issues.some(({ code }) => code === "unknown-kind"))
      unknown.add(`${resource.apiVersion}/${resource.kind}`);
  }
  return { unknownKinds: [...unknown].filter((id) => CUSTOM_KIND.test(id)).sort() };
}
