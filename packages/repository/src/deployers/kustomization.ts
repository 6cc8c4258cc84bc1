// The files and folders that a kustomization names.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Path } from "@kubekinds/yaml/internal";
import { valuesAt } from "./loose-data.js";

export const KUSTOMIZATION_FILES: string[] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

type Role = "resource" | "patch" | "plugin" | "generated" | "settings";

/** The fields of a kustomization, or of a built-in plugin's configuration, that name a file or a folder. */
const REFERENCES: Record<Role, string[]> = {
  resource: ["resources.*", "bases.*", "components.*"],
  patch: ["patchesStrategicMerge.*", "patches.*.path", "patchesJson6902.*.path", "path", "paths.*"],
  plugin: ["generators.*", "transformers.*", "validators.*"],
  generated: ["configMapGenerator.*.", "secretGenerator.*.", ""].flatMap((generator) =>
    ["files.*", "envs.*", "env"].map((field) => generator + field),
  ),
  settings: [
    "crds.*",
    "configurations.*",
    "replacements.*.path",
    "openapi.path",
    "helmCharts.*.valuesFile",
    "targetFilePath",
  ],
};

export function kustomizationIn(folder: string): string | undefined {
  return KUSTOMIZATION_FILES.map((name) => join(folder, name)).find(existsSync);
}

export interface Reference {
  role: Role;
  /** A path from the kustomization's folder, or a URL. */
  name: string;
  /** A patch or a plugin's configuration may be written in place, and `name` is then its text. */
  isInline: boolean;
  /** Where the kustomization has it. */
  path: Path;
}

export function* referencesIn(kustomization: unknown): Generator<Reference> {
  for (const [role, patterns] of Object.entries(REFERENCES) as [Role, string[]][]) {
    for (const { value: text, path } of patterns.flatMap((pattern) => valuesAt(kustomization, pattern))) {
      if (typeof text !== "string") continue;
      // A generator's file may be given as KEY=PATH.
      const name = role === "generated" ? text.replace(/^[^=/]*=/, "") : text;
      yield { role, name, isInline: /\n|^\s*\{/.test(text), path };
    }
  }
}
