Secret:
  type: Opaque
