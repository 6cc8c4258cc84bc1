// What other packages may import from /internal. Their older releases may too, so a name is never removed.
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
