// What the groups' defaults and update rules call. These modules reach the rest of the runtime by the package's name,
// so that a program which only validates loads none of them.
export { checkChange } from "./updates/check-change.js";
export type * from "./updates/strategy.js";
export * from "./updates/structure.js";
export * from "./updates/updatable-class.js";
export { createdForm, type DefaultsOptions } from "./updates/with-defaults.js";
