LocalObjectReference:
  name: ""
Secret:
  type: Opaque
NamespaceStatus:
  phase: Active
