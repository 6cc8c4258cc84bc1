apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: web }
spec: { minAvailable: 50%, selector: { matchLabels: { app: web } } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: db }
spec: { maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow }
---
apiVersion: policy/v1
kind: Eviction
metadata: { name: conformance-subject }
deleteOptions: { gracePeriodSeconds: 10 }
