PodCertificateRequestSpec:
  maxExpirationSeconds: 86400
