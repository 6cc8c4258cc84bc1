ClusterTrustBundle: { immutable: [spec.signerName], checksOnlyChanged: [spec.trustBundle] }
PodCertificateRequest: { immutable: [spec], checksOnlyChanged: [spec], skipsNameSince: 0 }
