// What other packages may import from /internal.
export { checkDeploymentStrategy } from "./rules/strategy.js";
