// Text to syntax tree, to checked tree, and then to a cost estimate or to a plan. Nothing here runs an expression.
export { attempt, CelError } from "./cel-error.js";
export type { CheckedNode, Environment } from "./check/checked-tree.js";
export { checkExpression, verifyExpression } from "./check/checker.js";
export { type CelType, DYN, named, objectOf, type Scope, scopeOf, UNKNOWN } from "./check/types.js";
export { escapeField, parseFieldPath } from "./crd/fields.js";
export { type PlannedRule, planRules, usesOldSelf, type ValidationRule } from "./crd/rules.js";
export { ruleScope, typeOfSchema } from "./crd/schema-types.js";
export { estimateCost } from "./estimate/estimate.js";
export { maxCardinality } from "./estimate/schema-sizes.js";
export { planExpression } from "./plan/planner.js";
export type { Step } from "./plan/steps.js";
export { programSize } from "./program-size.js";
export { isReservedWord } from "./syntax/tokens.js";
