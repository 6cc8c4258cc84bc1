// What `kubekinds init` learns by validating the working folder.

import { basename } from "node:path";
import { findManifests, type InputText, UsageError } from "@kubekinds/repository/internal";
import { deployerOfObject, KUSTOMIZATION_FILES, readTexts } from "@kubekinds/repository/internal/files";
import { toYaml } from "@kubekinds/yaml";
import { validateTexts } from "../../pipeline/validate-texts.js";
import { CONFIG_FORMAT } from "../options/option.js";
import { readSettings } from "../options/settings.js";
import { say } from "../terminal.js";
import { planRun } from "../validate/plan.js";

export interface Survey {
  /** The options that suit the repository, by their keys in kubekinds.yaml. */
  options: { render?: true; variables?: true };
  /** The custom kinds that a run does not know, each such as `cert-manager.io/v1/Certificate`. */
  unknownKinds: string[];
  /** As they are written, and as they are rendered. */
  texts: string[];
}

const CUSTOM_KIND = /^[^/]+\.[^/]+\/[^/]+\/[^/]+$/;

async function surveyWith(suited: Survey["options"], written: readonly InputText[]): Promise<Survey> {
  const given = { ...suited, ignoreUnknownKinds: false, ignoreUnknownGroups: false };
  const { inputs, options } = await planRun(await readSettings({ paths: ["."], given, help: false }, true));
  const unknown = new Set<string>();
  for await (const { resource } of validateTexts(inputs, { ...options, ignores: [] })) {
    if (resource.issues.some(({ code }) => code === "unknown-kind"))
      unknown.add(`${resource.apiVersion}/${resource.kind}`);
  }
  const unknownKinds = [...unknown].filter((id) => CUSTOM_KIND.test(id)).sort();
  return { options: suited, unknownKinds, texts: [...written, ...inputs].map(({ text }) => text) };
}

function asksForRoot(input: InputText): boolean {
  if ([...KUSTOMIZATION_FILES, "Chart.yaml"].includes(basename(input.name))) return true;
  const mayAsk = /fluxcd\.io|argoproj\.io/.test(input.text);
  return mayAsk && [...findManifests(input)].some(({ reference }) => deployerOfObject(reference));
}

function suitedOptions(texts: readonly InputText[]): Survey["options"] {
  const hasRoots = texts.some(asksForRoot);
  const substitutes = texts.some(
    ({ text }) => text.includes("kustomize.toolkit.fluxcd.io") && text.includes("postBuild"),
  );
  return { ...(hasRoots && { render: true }), ...(substitutes && { variables: true }) };
}

/** A repository that has a config is validated as that says. `missing` is what kept its charts from being pinned. */
export async function surveyRepository(hasConfig: boolean, missing?: Error): Promise<Survey> {
  const written = await readTexts(["."]);
  const options = hasConfig ? {} : suitedOptions(written);
  const { render, ...unrendered } = options;
  try {
    if (render && missing) throw missing;
    // A rendered Kustomization substitutes as its own postBuild says, which `variables` would overrule.
    return await surveyWith(render ? { render } : options, written);
  } catch (error) {
    if (!render || !(error instanceof UsageError)) throw error;
    say(`Leaving render off: ${error.message}`);
    return surveyWith(unrendered, written);
  }
}

const SCHEMA_COMMENT = "# yaml-language-server: $schema=./node_modules/kubekinds/dist/config.schema.json";

export function firstConfig({ options }: Survey): string {
  return `${SCHEMA_COMMENT}\n${toYaml({ format: CONFIG_FORMAT, ...options })}`;
}
