export {
  atomic,
  immutable,
  listKeys,
  listSet,
  maxProperties,
  minProperties,
  type RuleOptions,
  rule,
} from "./checks.js";
export { defineKind } from "./define-kind.js";
export type * from "./definition.js";
export { DefinitionError, type Fault } from "./faults.js";
