apiVersion: resource.k8s.io/v1alpha3
kind: DeviceTaintRule
metadata: { name: broken }
spec:
  deviceSelector: { driver: gpu.example.com, pool: node-1, device: gpu-0 }
  taint: { key: example.com/broken, value: fan, effect: NoSchedule }
