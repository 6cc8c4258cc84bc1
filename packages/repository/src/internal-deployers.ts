export { KUSTOMIZATION_FILES } from "./deployers/kustomize/kustomization.js";
export { renderInputs } from "./deployers/render.js";
