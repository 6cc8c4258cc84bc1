// What other packages may import from /internal.
export { checkParamRef, denyOrWarn } from "./rules/bindings.js";
export { auditExpression, celIdentifier, notBlank, oneLine } from "./rules/expressions.js";
export { distinctResources, hasResourceRules, mutableOperations, notEmptyText } from "./rules/matching.js";
export {
  auditKey,
  checkMutatingAdmissionPolicySpec,
  checkMutation,
  checkValidatingAdmissionPolicySpec,
  groupAndVersion,
  parameterKind,
} from "./rules/policies.js";
export { policyScope } from "./rules/scopes.js";
