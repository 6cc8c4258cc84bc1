export { loadYaml, YamlError } from "./load-yaml.js";
export { toYaml } from "./to-yaml.js";
