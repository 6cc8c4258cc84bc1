RoleRef:
  apiGroup: rbac.authorization.k8s.io
