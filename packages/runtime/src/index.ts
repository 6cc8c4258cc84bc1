export { ValidationError } from "./internal.js";
export type { CheckOptions, Issue, IssueCode } from "./issue.js";
export type {
  Checker,
  DeepPartial,
  Fieldless,
  Instance,
  Kind,
  KindClass,
  KindFields,
  Model,
  ModelClass,
} from "./model-types.js";
