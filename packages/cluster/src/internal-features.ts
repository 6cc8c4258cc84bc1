export { allModules, structureOf } from "./features.js";
export * from "./objects.js";
