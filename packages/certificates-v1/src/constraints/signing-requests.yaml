CertificateSigningRequest:
  $name: pathSegment
CertificateSigningRequestSpec:
  request: { rule: pemSigningRequest }
  signerName: { rule: currentSigner }
  expirationSeconds: { min: 600 }
  usages: { required: true, unique: true }
