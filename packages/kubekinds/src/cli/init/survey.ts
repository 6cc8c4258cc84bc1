// What `kubekinds init` learns by validating the working folder.

import { basename } from "node:path";
import { UsageError } from "@kubekinds/repository/internal";
import { KUSTOMIZATION_FILES, readTexts } from "@kubekinds/repository/internal/files";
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
}

const CUSTOM_KIND = /^[^/]+\.[^/]+\/[^/]+\/[^/]+$/;

async function findUnknownKinds(suited: Survey["options"]): Promise<string[]> {
  const given = { ...suited, ignoreUnknownKinds: false, ignoreUnknownGroups: false };
  const { inputs, options } = await planRun(await readSettings({ paths: ["."], given, help: false }, true));
  const unknown = new Set<string>();
  for await (const { resource } of validateTexts(inputs, { ...options, ignores: [] })) {
    if (resource.issues.some(({ code }) => code === "unknown-kind"))
      unknown.add(`${resource.apiVersion}/${resource.kind}`);
  }
  return [...unknown].filter((id) => CUSTOM_KIND.test(id)).sort();
}

async function suitedOptions(): Promise<Survey["options"]> {
  const texts = await readTexts(["."]);
  const hasRoots = texts.some(({ name }) => [...KUSTOMIZATION_FILES, "Chart.yaml"].includes(basename(name)));
  const substitutes = texts.some(
    ({ text }) => text.includes("kustomize.toolkit.fluxcd.io") && text.includes("postBuild"),
  );
  return { ...(hasRoots && { render: true }), ...(substitutes && { variables: true }) };
}

/** A repository that has a config is validated as that says. */
export async function surveyRepository(hasConfig: boolean): Promise<Survey> {
  const options = hasConfig ? {} : await suitedOptions();
  const { render, ...unrendered } = options;
  try {
    return { options, unknownKinds: await findUnknownKinds(options) };
  } catch (error) {
    if (!render || !(error instanceof UsageError)) throw error;
    say(`Leaving render off: ${error.message}`);
    return { options: unrendered, unknownKinds: await findUnknownKinds(unrendered) };
  }
}

const SCHEMA_COMMENT = "# yaml-language-server: $schema=./node_modules/kubekinds/dist/config.schema.json";

export function firstConfig({ options }: Survey): string {
  return `${SCHEMA_COMMENT}\n${toYaml({ format: CONFIG_FORMAT, ...options })}`;
}
