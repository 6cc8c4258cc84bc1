export { loadYaml } from "./load-yaml.js";
export { toYaml } from "./to-yaml.js";
export { YamlError } from "./yaml-error.js";
