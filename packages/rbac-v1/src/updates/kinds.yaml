ClusterRole: { allowsIfPresent: [selectorValue] }
ClusterRoleBinding:
  immutable: [roleRef]
  advice: &reconcile give the binding a new name, or run kubectl auth reconcile, which deletes it and creates it again
RoleBinding: { immutable: [roleRef], advice: *reconcile }
