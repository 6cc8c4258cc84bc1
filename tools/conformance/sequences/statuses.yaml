# What controllers write to /status, for edits to start from. Each is tried in every version of its kind.
apiVersion: v1
kind: Pod
status:
  phase: Running
  observedGeneration: 1
  conditions: [{ type: Ready, status: "True", observedGeneration: 1, lastTransitionTime: &time "2030-01-02T03:04:05Z" }]
  hostIP: 192.0.2.1
  hostIPs: [{ ip: 192.0.2.1 }]
  podIP: 10.1.0.7
  podIPs: [{ ip: 10.1.0.7 }, { ip: "fd00:1::7" }]
  startTime: *time
  containerStatuses:
    - { name: main, image: pause, imageID: "", ready: true, restartCount: 0, state: { running: { startedAt: *time } } }
---
apiVersion: v1
kind: Pod
status:
  phase: Failed
  initContainerStatuses: [{ name: setup, state: { terminated: { exitCode: 0 } } }]
  containerStatuses: [{ name: main, state: { terminated: { exitCode: 1 } }, user: { linux: { uid: 1000, gid: 1000 } } }]
---
apiVersion: v1
kind: Node
status:
  capacity: { cpu: 8, memory: 32Gi }
  conditions: [{ type: Ready, status: "True", reason: KubeletReady }]
  addresses: [{ type: InternalIP, address: 192.0.2.1 }, { type: Hostname, address: node-1 }]
  nodeInfo: { architecture: amd64, swap: { capacity: 1024 } }
  config:
    { active: { configMap: { namespace: shop, name: web, uid: a1, resourceVersion: "0", kubeletConfigKey: kubelet } } }
---
apiVersion: v1
kind: Service
status: { loadBalancer: { ingress: [{ ip: 192.0.2.80 }, { hostname: shop.example.com }] } }
---
apiVersion: v1
kind: PersistentVolumeClaim
status: { phase: Bound, accessModes: [ReadWriteOnce], capacity: { storage: 1Gi }, allocatedResources: { storage: 1Gi } }
---
apiVersion: v1
kind: ResourceQuota
status: { hard: { pods: 10 }, used: { pods: 2 } }
---
apiVersion: apps/v1
kind: Deployment
status: { observedGeneration: 1, replicas: 3, readyReplicas: 2, conditions: [{ type: Available, status: "True" }] }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
status:
  currentReplicas: 2
  desiredReplicas: 3
  conditions: [{ type: AbleToScale, status: "True" }]
  currentMetrics: [{ type: Resource, resource: { name: cpu, current: { averageUtilization: 70, averageValue: 70m } } }]
---
apiVersion: batch/v1
kind: Job
status: { startTime: "2030-01-02T03:04:05Z", active: 1, ready: 1, uncountedTerminatedPods: { failed: [a1] } }
---
apiVersion: batch/v1
kind: Job
status:
  startTime: "2030-01-02T03:04:05Z"
  completionTime: "2030-01-02T03:05:05Z"
  succeeded: 1
  conditions: [{ type: SuccessCriteriaMet, status: "True" }, { type: Complete, status: "True" }]
---
apiVersion: batch/v1
kind: Job
status:
  startTime: "2030-01-02T03:04:05Z"
  failed: 2
  completedIndexes: "0,2-3"
  failedIndexes: "1"
  conditions: [{ type: FailureTarget, status: "True" }, { type: Failed, status: "True" }]
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
status: { conditions: [{ type: Failed, status: "True", reason: SignerGone }] }
---
apiVersion: certificates.k8s.io/v1alpha1
kind: PodCertificateRequest
status:
  conditions:
    [{ type: Denied, status: "True", reason: Unwanted, message: "", lastTransitionTime: "2030-01-02T03:04:05Z" }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
status:
  allocation:
    devices:
      results: [{ request: gpu, driver: gpu.example.com, pool: node-1, device: gpu-0 }]
      config: [{ source: FromClass, opaque: { driver: gpu.example.com, parameters: { mode: shared } } }]
    nodeSelector: { nodeSelectorTerms: [{ matchFields: [{ key: metadata.name, operator: In, values: [node-1] }] }] }
  reservedFor: [{ resource: pods, name: web, uid: a1 }]
  devices: [{ driver: gpu.example.com, pool: node-1, device: gpu-0, networkData: { ips: [192.0.2.5/24] } }]
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
status: { attached: true, attachmentMetadata: { device: /dev/sdb }, detachError: { message: busy } }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
status:
  observedGeneration: 1
  typeChecking: { expressionWarnings: [{ fieldRef: "spec.validations[0].expression", warning: no such field }] }
  conditions:
    [{ type: Ready, status: "True", reason: Checked, message: "", lastTransitionTime: "2030-01-02T03:04:05Z" }]
---
apiVersion: internal.apiserver.k8s.io/v1alpha1
kind: StorageVersion
status:
  storageVersions:
    [{ apiServerID: first, encodingVersion: apps/v1, decodableVersions: [apps/v1], servedVersions: [apps/v1] }]
  commonEncodingVersion: apps/v1
  conditions: [{ type: AllEncodingVersionsEqual, status: "True", reason: Equal, message: all are }]
---
apiVersion: storagemigration.k8s.io/v1alpha1
kind: StorageVersionMigration
status:
  resourceVersion: "0"
  conditions: [{ type: Running, status: "True", reason: Started, lastUpdateTime: "2030-01-02T03:04:05Z" }]
---
apiVersion: sequences.example.com/v1
kind: Fleet
status: { replicas: 2, selector: app=web, conditions: [{ type: Ready }] }
