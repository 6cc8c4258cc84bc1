export { allModules, structureOf } from "./features.js";
export type { CheckAllOptions, RelatedObject, SetIssue, WithDefaultsOptions } from "./objects.js";
export { checkObjects, checkValue, defaultedValue } from "./objects.js";
