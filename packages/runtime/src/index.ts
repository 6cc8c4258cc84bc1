export { ValidationError } from "./internal.js";
export type { CheckOptions, Issue, IssueCode } from "./issue.js";
export type {
  Checker,
  DeepPartial,
  Fieldless,
  Input,
  Instance,
  Kind,
  KindClass,
  KindFields,
  Model,
  ModelClass,
} from "./model-types.js";
export type { Filled, Stored, StoredForm, StoredMetadata } from "./stored-types.js";
