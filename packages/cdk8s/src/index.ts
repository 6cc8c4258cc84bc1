export { recordConstructPaths } from "./construct-paths.js";
export { KubekindsValidation } from "./validation.js";
