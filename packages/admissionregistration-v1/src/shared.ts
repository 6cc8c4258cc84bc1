// What other packages may import from /internal.

export { distinctResources, hasResourceRules, mutableOperations, notEmptyText } from "./rules/matching.js";
export {
  auditExpression,
  auditKey,
  celIdentifier,
  checkMutatingAdmissionPolicySpec,
  checkMutation,
  checkParamRef,
  checkValidatingAdmissionPolicySpec,
  denyOrWarn,
  groupAndVersion,
  notBlank,
  oneLine,
  parameterKind,
} from "./rules/policies.js";
export { policyScope, withPatchTypes } from "./rules/scopes.js";
