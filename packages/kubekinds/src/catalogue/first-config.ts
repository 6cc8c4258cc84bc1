import { toYaml } from "@kubekinds/yaml";
import { CONFIG_FORMAT } from "../cli/options/config-file.js";
import type { Survey } from "./survey.js";

const SCHEMA_COMMENT = "# yaml-language-server: $schema=./node_modules/kubekinds/dist/config.schema.json";

export function firstConfig({ options }: Survey): string {
  return `${SCHEMA_COMMENT}\n${toYaml({ format: CONFIG_FORMAT, ...options })}`;
}
