ResourcePoolStatusRequestSpec:
  limit: 100
