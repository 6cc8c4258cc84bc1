ValidatingAdmissionPolicyBinding: &binding
  spec: { required: true }
MutatingAdmissionPolicyBinding: *binding
ValidatingAdmissionPolicyBindingSpec:
  policyName: &policy { required: true, rule: dnsSubdomain }
  validationActions: { required: true, unique: true, rule: denyOrWarn }
MutatingAdmissionPolicyBindingSpec:
  policyName: *policy
  matchResources: { rule: mutableOperations }
ParamRef:
  name: { rule: pathSegment }
  parameterNotFoundAction: { required: true, enum: [Allow, Deny] }
