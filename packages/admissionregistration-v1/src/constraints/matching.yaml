RuleWithOperations:
  apiGroups: &wildcard { required: true, rule: wildcardAlone }
  apiVersions: &versions { required: true, each: notEmptyText, rule: wildcardAlone }
  operations: *wildcard
  resources: &resources { required: true, each: notEmptyText, rule: distinctResources }
  scope: &scope { enum: [Cluster, Namespaced, "*"], empty: false }
NamedRuleWithOperations:
  apiGroups: *wildcard
  apiVersions: *versions
  operations: *wildcard
  resourceNames: { unique: true, each: pathSegment }
  resources: *resources
  scope: *scope
MatchResources:
  matchPolicy: { enum: [Equivalent, Exact], empty: false }
MatchCondition:
  name: { rule: qualifiedName }
  expression: { rule: notBlank }
