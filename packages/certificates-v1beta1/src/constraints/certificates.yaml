ClusterTrustBundle:
  $name: pathSegment
ClusterTrustBundleSpec:
  signerName: { rule: signerName }
  trustBundle: { maxSize: 1048576, rule: trustAnchors }
PodCertificateRequestSpec:
  signerName: { rule: signerName }
  podName: &name { rule: dnsSubdomain }
  serviceAccountName: *name
  nodeName: *name
  podUID: &uid { maxSize: 128 }
  serviceAccountUID: *uid
  nodeUID: *uid
  unverifiedUserAnnotations: { keys: prefixedKey }
