apiVersion: certificates.k8s.io/v1alpha1
kind: PodCertificateRequest
metadata: { name: web }
spec:
  signerName: example.com/serving
  podName: web
  podUID: conformance-subject-uid
  serviceAccountName: web
  serviceAccountUID: 0a1b2c3d
  nodeName: node-1
  nodeUID: 4e5f6a7b
  maxExpirationSeconds: 86400
  pkixPublicKey: MCowBQYDK2VwAyEAJpTRzx2iPGN95WqNgzdmQH/iyYxn9kIo1wfNMgG+1l0=
  proofOfPossession: WkGKJ0/g8mYKh/wbBhEC8bjXAaqPVsUVaMkzeli+fY+/ddhlqZZOwA55ZjddBRww/3ftm6vMvfliZb2lthncBA==
