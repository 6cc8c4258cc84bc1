// What other packages may import from /internal.
export {
  accountOrWildcard,
  checkFlowSchema,
  checkPolicyRulesWithSubjects,
  checkResourcePolicyRule,
  checkSubject,
  namespaceOrWildcard,
  nonResourceUrl,
} from "./rules/flow-schemas.js";
export {
  checkLimitResponse,
  checkPriorityLevelConfiguration,
  checkPriorityLevelConfigurationSpec,
  checkQueuingConfiguration,
} from "./rules/priority-levels.js";
