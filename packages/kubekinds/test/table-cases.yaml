# Objects whose rows take the branches that the conformance examples do not. Each is stored, with its status.
apiVersion: v1
kind: Service
metadata: { name: balanced }
spec:
  { type: LoadBalancer, externalIPs: [192.0.2.9], selector: { b: "1", a: "2" }, ports: [{ port: 53, protocol: UDP }] }
status: { loadBalancer: { ingress: [{ hostname: b.example.com }, { ip: 192.0.2.2, hostname: a.example.com }] } }
---
{ apiVersion: v1, kind: Service, metadata: { name: pending }, spec: { type: LoadBalancer, ports: [{ port: 80 }] } }
---
{ apiVersion: v1, kind: Service, metadata: { name: alias }, spec: { type: ExternalName, externalName: example.com } }
---
apiVersion: v1
kind: Endpoints
metadata: { name: many }
subsets:
  - { addresses: [{ ip: "2001:db8::1" }, { ip: 192.0.2.1 }], ports: [{ name: a, port: 1 }, { name: b, port: 2 }] }
  - { addresses: [{ ip: 192.0.2.3 }] }
---
{ apiVersion: v1, kind: Endpoints, metadata: { name: unready }, subsets: [{ notReadyAddresses: [{ ip: 192.0.2.3 }] }] }
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: many }
addressType: IPv4
ports: [{ name: a }, { name: b, port: 2 }, {}, { name: d }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: many }
spec: { rules: [{}, { host: a.example }, { host: b.example }, { host: c.example }, {}] }
status: { loadBalancer: { ingress: [{ hostname: a-long-name.example.com }, { ip: 192.0.2.2 }] } }
---
{ apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: { name: any }, spec: { rules: [{}] } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: sets }
spec:
  {
    podSelector:
      {
        matchLabels: { m: a },
        matchExpressions: [{ key: z, operator: In, values: [b, a] }, { key: a, operator: DoesNotExist }],
      },
  }
---
apiVersion: v1
kind: Node
metadata: { name: tables, labels: { node-role.kubernetes.io/worker: "", kubernetes.io/role: gpu } }
spec: { unschedulable: true }
status:
  conditions: [{ type: Ready, status: Unknown }]
  addresses: [{ type: ExternalIP, address: 192.0.2.5 }]
  nodeInfo: { kubeletVersion: v1.34.0, osImage: Linux, kernelVersion: "6.1", architecture: amd64 }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: used }
status:
  {
    hard: { secrets: "5", limits.ephemeral-storage: 2Gi, configmaps: "9" },
    used: { secrets: "1", configmaps: "0", limits.ephemeral-storage: "0" },
  }
---
apiVersion: v1
kind: Event
metadata: { name: repeated }
involvedObject: { kind: Pod, namespace: tables, fieldPath: spec }
source: { component: kubelet, host: a }
message: " spaced\n"
count: 4
firstTimestamp: 2001-01-01T00:00:00Z
lastTimestamp: 2011-01-01T00:00:00Z
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: bound, annotations: { volume.beta.kubernetes.io/storage-class: old } }
spec: { accessModes: [ReadWriteMany], volumeName: disk, resources: { requests: { storage: 1Gi } } }
status: { phase: Bound, accessModes: [ReadWriteMany, ReadWriteOnce], capacity: { storage: 2Gi } }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: tables, annotations: { storageclass.kubernetes.io/is-default-class: "true" } }
provisioner: example.com/disk
---
apiVersion: apps/v1
kind: ControllerRevision
metadata:
  { name: owned, ownerReferences: [{ apiVersion: apps/v1, kind: StatefulSet, name: db, uid: a, controller: true }] }
revision: 2
data: {}
---
apiVersion: batch/v1
kind: Job
metadata: { name: parallel }
spec:
  {
    parallelism: 3,
    template: { spec: { restartPolicy: Never, containers: [{ name: a, image: a }, { name: b, image: b }] } },
  }
status: { succeeded: 1, startTime: 2001-01-01T00:00:00Z, conditions: [{ type: FailureTarget, status: "True" }] }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: measured }
spec:
  maxReplicas: 3
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  metrics:
    - { type: External, external: { metric: { name: queue }, target: { type: AverageValue, averageValue: "5" } } }
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } } }
status:
  currentReplicas: 2
  desiredReplicas: 2
  currentMetrics:
    - { type: External, external: { metric: { name: queue }, current: { averageValue: "4" } } }
    - { type: Resource, resource: { name: cpu, current: { averageUtilization: 0, averageValue: 1m } } }
