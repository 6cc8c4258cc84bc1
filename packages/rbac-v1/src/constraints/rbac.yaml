Role:
  $name: pathSegment
ClusterRole:
  $name: pathSegment
RoleBinding:
  $name: pathSegment
ClusterRoleBinding:
  $name: pathSegment
AggregationRule:
  clusterRoleSelectors: { required: true }
RoleRef:
  apiGroup: { enum: [rbac.authorization.k8s.io] }
  kind: { enum: [Role, ClusterRole] }
  name: { rule: pathSegment }
Subject:
  kind: { enum: [ServiceAccount, User, Group] }
