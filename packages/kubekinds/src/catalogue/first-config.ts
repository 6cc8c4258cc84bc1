import type { Survey } from "./survey.js";

export const CONFIG_FILE = "kubekinds.yaml";

export function firstConfig(_survey: Survey): string {
  return "# The options of `kubekinds validate`.\n";
}
