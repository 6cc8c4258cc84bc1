apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: reader }
rules: [{ apiGroups: [""], resources: [pods], resourceNames: [web], verbs: [get, list] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: "example:monitor" }
aggregationRule: { clusterRoleSelectors: [{ matchLabels: { monitor: "true" } }] }
rules: [{ nonResourceURLs: [/metrics], verbs: [get] }, { apiGroups: [apps], resources: ["*"], verbs: [watch] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: reader }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader }
subjects: [{ kind: ServiceAccount, name: web }, { apiGroup: rbac.authorization.k8s.io, kind: User, name: operator }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: monitor }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "example:monitor" }
subjects: [{ kind: ServiceAccount, name: web, namespace: shop }, { kind: Group, name: operators }]
