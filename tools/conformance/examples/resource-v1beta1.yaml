apiVersion: resource.k8s.io/v1beta1
kind: ResourceClaim
metadata: { name: gpu }
spec:
  devices:
    requests: [{ name: main, deviceClassName: gpu, allocationMode: ExactCount, count: 2 }]
    constraints: [{ requests: [main], matchAttribute: example.com/model }]
---
apiVersion: resource.k8s.io/v1beta1
kind: ResourceClaimTemplate
metadata: { name: gpu }
spec: { spec: { devices: { requests: [{ name: main, deviceClassName: gpu }] } } }
---
apiVersion: resource.k8s.io/v1beta1
kind: ResourceSlice
metadata: { name: all-gpu }
spec:
  driver: gpu.example.com
  allNodes: true
  pool: { name: shared, generation: 1, resourceSliceCount: 1 }
  devices: [{ name: gpu-0, basic: { attributes: { model: { string: large } } } }]
