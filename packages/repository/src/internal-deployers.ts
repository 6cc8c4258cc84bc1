export { renderInputs } from "./deployers/index.js";
export { KUSTOMIZATION_FILES } from "./deployers/kustomization.js";
