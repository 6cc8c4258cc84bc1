ValidatingAdmissionPolicy: &policy
  spec: { required: true }
MutatingAdmissionPolicy: *policy
ValidatingAdmissionPolicySpec:
  auditAnnotations: { maxSize: 20, unique: key }
  failurePolicy: &failure { enum: [Fail, Ignore], empty: false }
  matchConditions: &conditions { maxSize: 64, unique: name }
  matchConstraints: &constraints { required: true, rule: hasResourceRules }
MutatingAdmissionPolicySpec:
  failurePolicy: *failure
  matchConditions: *conditions
  matchConstraints: *constraints
  mutations: { required: true }
  reinvocationPolicy: { required: true, enum: [IfNeeded, Never] }
ParamKind:
  apiVersion: { required: true, rule: groupAndVersion }
  kind: { required: true, rule: parameterKind }
Variable:
  name: { rule: celIdentifier }
  expression: { rule: notBlank }
Validation:
  expression: { rule: notBlank }
  message: { rule: oneLine }
  messageExpression: { rule: notBlank }
  reason: { enum: [Forbidden, Invalid, RequestEntityTooLarge], empty: false }
AuditAnnotation:
  key: { rule: auditKey }
  valueExpression: { rule: auditExpression }
Mutation:
  patchType: { enum: [ApplyConfiguration, JSONPatch] }
ApplyConfiguration: &patch
  expression: { required: true, rule: notBlank }
JSONPatch: *patch
