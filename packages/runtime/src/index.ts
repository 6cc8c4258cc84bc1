export { ValidationError } from "./internal.js";
export type { CheckOptions, Issue, IssueCode } from "./issue.js";
export type { Checker, Instance, Kind, KindClass, KindFields, Model, ModelClass } from "./model-types.js";
