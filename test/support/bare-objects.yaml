# The parts that have defaults and that no other example has, each with as little as the server takes.
apiVersion: v1
kind: Pod
metadata: { name: bare }
spec:
  imagePullSecrets: [{ name: registry }]
  containers:
    - name: main
      image: pause
      livenessProbe: { httpGet: { port: 80 } }
      readinessProbe: { grpc: { port: 81 } }
      env:
        - { name: A, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
        - { name: B, valueFrom: { resourceFieldRef: { resource: limits.cpu } } }
  volumes:
    - { name: azure, azureDisk: { diskName: disk, diskURI: "https://disks.example/disk.vhd" } }
    - { name: config, configMap: { name: web } }
    - { name: downward, downwardAPI: {} }
    - { name: iscsi, iscsi: { targetPortal: 192.0.2.1, iqn: "iqn.2030-01.example.disks:a", lun: 0 } }
    - { name: projected, projected: { sources: [{ serviceAccountToken: { path: token } }] } }
    - { name: rbd, rbd: { monitors: [192.0.2.1], image: disk } }
    - { name: scale-io, scaleIO: { gateway: disks, system: a, volumeName: a, secretRef: { name: a } } }
    - { name: secret, secret: { secretName: web } }
    - name: ephemeral
      ephemeral:
        { volumeClaimTemplate: { spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } } } }
---
apiVersion: v1
kind: Pod
metadata: { name: bare-file-key }
spec:
  containers:
    - { name: main, image: pause, env: [{ name: A, valueFrom: { fileKeyRef: { volumeName: a, path: a, key: A } } }] }
  volumes: [{ name: a }]
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: bare-rbd }
spec: { accessModes: [ReadWriteOnce], capacity: { storage: 1Gi }, rbd: { monitors: [192.0.2.1], image: disk } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: bare-scale-io }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  scaleIO: { gateway: disks, system: a, volumeName: a, secretRef: { name: a } }
---
apiVersion: v1
kind: Node
metadata: { name: bare }
status: { runtimeHandlers: [{}] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: bare }
spec:
  ordinals: {}
  selector: { matchLabels: { app: bare } }
  template: { metadata: { labels: { app: bare } }, spec: { containers: [{ name: main, image: pause }] } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: bare }
spec: { scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }, maxReplicas: 2, behavior: {} }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: exempt }
spec: { type: Exempt, exempt: {} }
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: bare }
spec: { devices: { requests: [{ name: a, exactly: { deviceClassName: gpu, tolerations: [{ key: a, value: b }] } }] } }
---
apiVersion: resource.k8s.io/v1alpha3
kind: PodSchedulingContext
metadata: { name: bare }
spec: {}
---
apiVersion: resource.k8s.io/v1alpha3
kind: ResourcePoolStatusRequest
metadata: { name: bare }
spec: { driver: cpu.example.com }
---
apiVersion: scheduling.k8s.io/v1alpha2
kind: PodGroup
metadata: { name: bare }
spec: { schedulingPolicy: { basic: {} } }
---
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: { name: bare }
spec:
  selector: { matchLabels: { app: bare } }
  strategy: { canary: {} }
  template:
    metadata: { labels: { app: bare } }
    spec:
      imagePullSecrets: [{ name: registry }]
      containers:
        - name: main
          image: pause
          env:
            - { name: A, valueFrom: { configMapKeyRef: { name: a, key: a } } }
            - { name: B, valueFrom: { secretKeyRef: { name: a, key: a } } }
          envFrom: [{ configMapRef: { name: a } }, { secretRef: { name: a } }]
