# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
MatchResources: { pointers: [matchPolicy] }
MutatingAdmissionPolicySpec: { pointers: [failurePolicy] }
MutatingWebhook: { pointers: [failurePolicy, matchPolicy, reinvocationPolicy, sideEffects] }
NamedRuleWithOperations: { pointers: [scope] }
ParamRef: { pointers: [parameterNotFoundAction] }
RuleWithOperations: { pointers: [scope] }
ServiceReference: { pointers: [path] }
ValidatingAdmissionPolicySpec: { pointers: [failurePolicy] }
ValidatingAdmissionPolicyStatus: { values: [observedGeneration] }
ValidatingWebhook: { pointers: [failurePolicy, matchPolicy, sideEffects] }
Validation: { pointers: [reason] }
WebhookClientConfig: { pointers: [url] }
