MatchResources: &matching
  matchPolicy: Equivalent
  namespaceSelector: {}
  objectSelector: {}
ValidatingWebhook: &webhook
  <<: *matching
  failurePolicy: Fail
  timeoutSeconds: 10
MutatingWebhook:
  <<: *webhook
  reinvocationPolicy: Never
MutatingAdmissionPolicySpec: &policy
  failurePolicy: Fail
ValidatingAdmissionPolicySpec: *policy
NamedRuleWithOperations: &rule
  scope: "*"
RuleWithOperations: *rule
ServiceReference:
  port: 443
