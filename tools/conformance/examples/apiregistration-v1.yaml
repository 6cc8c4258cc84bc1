apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1beta1.metrics.example.com }
spec:
  group: metrics.example.com
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 10
  insecureSkipTLSVerify: true
  service: { namespace: shop, name: metrics, port: 8443 }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1.local.example.com }
spec: { group: local.example.com, version: v1, groupPriorityMinimum: 1000, versionPriority: 100 }
