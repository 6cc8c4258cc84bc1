LocalObjectReference:
  name: ""
Secret:
  type: Opaque
