SecurityContextConstraints:
  allowPrivilegeEscalation: true
  userNamespaceLevel: AllowHostLevel
FSGroupStrategyOptions:
  type: RunAsAny
SupplementalGroupsStrategyOptions:
  type: RunAsAny
