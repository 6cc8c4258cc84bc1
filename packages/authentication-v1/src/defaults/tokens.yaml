TokenRequestSpec:
  expirationSeconds: 3600
