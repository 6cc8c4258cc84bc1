apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gpu }
spec:
  selectors: [{ cel: { expression: device.driver == 'gpu.example.com' } }]
  config: [{ opaque: { driver: gpu.example.com, parameters: { sharing: time } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: gpu }
spec:
  devices:
    requests:
      - {
          name: main,
          exactly:
            {
              deviceClassName: gpu,
              allocationMode: ExactCount,
              count: 2,
              selectors: [{ cel: { expression: "true" } }],
            },
        }
      - {
          name: spare,
          firstAvailable:
            [{ name: big, deviceClassName: gpu }, { name: small, deviceClassName: gpu, allocationMode: All }],
        }
    constraints: [{ requests: [main, spare/big], matchAttribute: example.com/model }]
    config: [{ requests: [main], opaque: { driver: gpu.example.com, parameters: { sharing: time } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: gpu }
spec:
  {
    metadata: { labels: { app: web } },
    spec: { devices: { requests: [{ name: main, exactly: { deviceClassName: gpu } }] } },
  }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: node-1-gpu }
spec:
  driver: gpu.example.com
  nodeName: node-1
  pool: { name: node-1, generation: 1, resourceSliceCount: 1 }
  devices:
    - name: gpu-0
      attributes:
        {
          model: { string: large },
          example.com/cores: { int: 64 },
          shared: { bool: true },
          firmware: { version: 1.2.3 },
        }
      capacity: { memory: { value: 16Gi } }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: east-gpu }
spec:
  driver: gpu.example.com
  nodeSelector: { nodeSelectorTerms: [{ matchExpressions: [{ key: zone, operator: In, values: [east] }] }] }
  pool: { name: zones/east, generation: 0, resourceSliceCount: 2 }
