FlowSchema:
  spec: { required: true }
FlowSchemaSpec:
  # 0 stands for the default.
  matchingPrecedence: { min: 0, max: 10000 }
FlowDistinguisherMethod:
  type: { enum: [ByUser, ByNamespace] }
PriorityLevelConfigurationReference:
  name: { rule: dnsSubdomain }
Subject:
  kind: { enum: [User, Group, ServiceAccount] }
ServiceAccountSubject:
  name: { rule: accountOrWildcard }
  namespace: { rule: dnsLabel }
ResourcePolicyRule:
  verbs: &verbs
    enum: [get, list, watch, create, update, patch, delete, deletecollection, proxy, "*"]
    rule: wildcardAlone
  apiGroups: { rule: wildcardAlone }
  resources: { rule: wildcardAlone }
  namespaces: { each: namespaceOrWildcard, rule: wildcardAlone }
NonResourcePolicyRule:
  verbs: *verbs
  nonResourceURLs: { each: nonResourceUrl, rule: wildcardAlone }
