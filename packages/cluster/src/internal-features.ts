export { allModules, structureOf } from "./features.js";
