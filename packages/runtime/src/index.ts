export type { DeepPartial } from "./deep-partial.js";
export { ValidationError } from "./internal.js";
export type { CheckOptions, Issue, IssueCode } from "./issue.js";
export type { Checker, Fieldless, Instance, Kind, KindClass, KindFields, Model, ModelClass } from "./model-types.js";
