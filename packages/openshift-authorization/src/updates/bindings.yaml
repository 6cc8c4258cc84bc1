# The kind in a roleRef is not read, so it may change.
ClusterRoleBinding: { immutable: [roleRef.name] }
RoleBinding: { immutable: [roleRef.name, roleRef.namespace] }
