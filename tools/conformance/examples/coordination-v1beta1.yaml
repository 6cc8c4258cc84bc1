apiVersion: coordination.k8s.io/v1beta1
kind: LeaseCandidate
metadata: { name: web-0 }
spec: { leaseName: leader, binaryVersion: 1.34.0, emulationVersion: 1.33.0, strategy: OldestEmulationVersion }
