apiVersion: v1
kind: Pod
metadata: { name: plain }
spec:
  containers: [{ name: main, image: "web:1" }]
---
apiVersion: v1
kind: Pod
metadata:
  generateName: web-
  namespace: default
  labels: { app: web, example.com/tier: front }
  annotations: { example.com/note: any text }
  finalizers: [example.com/cleanup]
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: 0a1b2c3d, controller: true }]
spec:
  initContainers:
    - { name: setup, image: "setup:1", command: [sh, -c], args: [make] }
    - { name: proxy, image: "proxy:1", restartPolicy: Always, startupProbe: { tcpSocket: { port: 9000 } } }
  containers:
    - name: main
      image: web:1
      imagePullPolicy: IfNotPresent
      ports: [{ name: http, containerPort: 8080 }, { name: dns, containerPort: 53, hostPort: 5353, protocol: UDP }]
      livenessProbe:
        { httpGet: { path: /live, port: http, httpHeaders: [{ name: X-Probe, value: live }] }, periodSeconds: 5 }
      readinessProbe: { exec: { command: [ready] }, successThreshold: 2 }
      startupProbe: { grpc: { port: 8081 }, failureThreshold: 30 }
      lifecycle: { postStart: { httpGet: { port: 8080 } }, preStop: { sleep: { seconds: 5 } } }
  terminationGracePeriodSeconds: 20
---
apiVersion: v1
kind: Pod
metadata: { name: environment }
spec:
  containers:
    - name: main
      image: web:1
      env:
        - { name: MODE, value: fast }
        - { name: NODE, valueFrom: { fieldRef: { fieldPath: spec.nodeName } } }
        - { name: CORES, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: 1m } } }
        - { name: COLOUR, valueFrom: { configMapKeyRef: { name: settings, key: colour } } }
        - { name: TOKEN, valueFrom: { secretKeyRef: { name: login, key: token, optional: true } } }
      envFrom: [{ configMapRef: { name: settings }, prefix: APP_ }, { secretRef: { name: login } }]
      resources:
        requests: { cpu: 100m, memory: 64Mi }
        limits: { cpu: 1, memory: 1Gi, example.com/gpu: 1, hugepages-2Mi: 4Mi }
      resizePolicy: [{ resourceName: cpu, restartPolicy: NotRequired }]
---
apiVersion: v1
kind: Pod
metadata: { name: claims }
spec:
  resources: { requests: { cpu: 1, memory: 1Gi }, limits: { cpu: 2, memory: 2Gi } }
  resourceClaims: [{ name: gpu, resourceClaimTemplateName: gpu }, { name: nic, resourceClaimName: nic }]
  containers:
    - {
        name: main,
        image: "web:1",
        resources: { claims: [{ name: gpu }], requests: { cpu: 500m }, limits: { cpu: 1 } },
      }
---
apiVersion: v1
kind: Pod
metadata: { name: secure }
spec:
  os: { name: linux }
  serviceAccountName: web
  securityContext:
    runAsUser: 1000
    runAsNonRoot: true
    fsGroup: 2000
    supplementalGroups: [3000]
    seccompProfile: { type: RuntimeDefault }
    appArmorProfile: { type: Localhost, localhostProfile: web }
    sysctls: [{ name: net.ipv4.ip_local_port_range, value: 1024 65000 }]
  containers:
    - name: main
      image: web:1
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: { add: [NET_BIND_SERVICE], drop: [ALL] }
        seccompProfile: { type: Localhost, localhostProfile: profiles/web.json }
        seLinuxOptions: { level: "s0:c1" }
---
apiVersion: v1
kind: Pod
metadata: { name: windows }
spec:
  os: { name: windows }
  hostNetwork: true
  securityContext: { windowsOptions: { hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM' } }
  containers:
    - { name: main, image: "agent:1", securityContext: { windowsOptions: { gmsaCredentialSpecName: agent } } }
---
apiVersion: v1
kind: Pod
metadata: { name: host }
spec:
  hostNetwork: true
  hostPID: true
  hostname: agent
  subdomain: agents
  dnsPolicy: None
  dnsConfig: { nameservers: [192.0.2.53], searches: [example.com], options: [{ name: ndots, value: "2" }] }
  hostAliases: [{ ip: 192.0.2.8, hostnames: [db.example.com] }]
  containers:
    - name: main
      image: agent:1
      ports: [{ containerPort: 9100, hostPort: 9100 }]
      securityContext: { privileged: true }
      volumeMounts: [{ name: root, mountPath: /host, mountPropagation: Bidirectional }]
  volumes: [{ name: root, hostPath: { path: /, type: Directory } }]
---
apiVersion: v1
kind: Pod
metadata: { name: placed, labels: { app: web, release: blue } }
spec:
  containers: [{ name: main, image: "web:1" }]
  nodeSelector: { kubernetes.io/os: linux }
  schedulingGates: [{ name: example.com/quota }]
  readinessGates: [{ conditionType: example.com/ready }]
  tolerations:
    - { key: dedicated, operator: Equal, value: web, effect: NoSchedule }
    - { operator: Exists, effect: NoExecute, tolerationSeconds: 60 }
  topologySpreadConstraints:
    - {
        maxSkew: 1,
        minDomains: 2,
        topologyKey: zone,
        whenUnsatisfiable: DoNotSchedule,
        labelSelector: { matchLabels: { app: web } },
        matchLabelKeys: [release],
      }
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{ key: disk, operator: In, values: [ssd] }, { key: cores, operator: Gt, values: ["4"] }]
          - matchFields: [{ key: metadata.name, operator: In, values: [node-1] }]
      preferredDuringSchedulingIgnoredDuringExecution:
        - { weight: 10, preference: { matchExpressions: [{ key: fast, operator: Exists }] } }
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {
            topologyKey: zone,
            namespaces: [shop],
            labelSelector: { matchLabels: { app: cache } },
            matchLabelKeys: [release],
          }
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm:
            { topologyKey: host, labelSelector: { matchExpressions: [{ key: app, operator: In, values: [web] }] } }
---
apiVersion: v1
kind: Pod
metadata: { name: mounts }
spec:
  containers:
    - name: main
      image: web:1
      volumeMounts:
        - { name: scratch, mountPath: /tmp, subPath: web }
        - { name: settings, mountPath: /etc/web, readOnly: true, recursiveReadOnly: IfPossible }
      volumeDevices: [{ name: disk, devicePath: /dev/xvda }]
  volumes:
    - { name: scratch, emptyDir: { medium: Memory, sizeLimit: 64Mi } }
    - {
        name: settings,
        configMap: { name: settings, defaultMode: 420, items: [{ key: colour, path: colour.txt, mode: 256 }] },
      }
    - { name: login, secret: { secretName: login, items: [{ key: token, path: token }] } }
    - { name: disk, persistentVolumeClaim: { claimName: disk } }
    - name: cache
      ephemeral:
        { volumeClaimTemplate: { spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } } } }
---
apiVersion: v1
kind: Pod
metadata: { name: projections }
spec:
  serviceAccountName: web
  containers: [{ name: main, image: "web:1" }]
  volumes:
    - name: facts
      downwardAPI:
        items:
          - { path: labels, fieldRef: { fieldPath: metadata.labels } }
          - { path: memory, resourceFieldRef: { containerName: main, resource: limits.memory, divisor: 1Mi } }
    - name: all
      projected:
        sources:
          - serviceAccountToken: { path: token, audience: vault, expirationSeconds: 3600 }
          - configMap: { name: settings, items: [{ key: colour, path: colour }] }
          - secret: { name: login, items: [{ key: password, path: password }] }
          - downwardAPI: { items: [{ path: name, fieldRef: { fieldPath: metadata.name } }] }
          - clusterTrustBundle: { signerName: example.com/ca, labelSelector: {}, path: ca.pem }
---
apiVersion: v1
kind: Pod
metadata: { name: network-disks }
spec:
  containers: [{ name: main, image: "web:1" }]
  volumes:
    - { name: nfs, nfs: { server: nas.example.com, path: /exports } }
    - {
        name: csi,
        csi: { driver: disk.example.com, volumeAttributes: { size: small }, nodePublishSecretRef: { name: login } },
      }
    - { name: iscsi, iscsi: { targetPortal: "192.0.2.9:3260", iqn: "iqn.2020-01.com.example:disk", lun: 0 } }
    - name: initiator
      iscsi: { targetPortal: "192.0.2.9", iqn: eui.0123456789ABCDEF, initiatorName: "iqn.2020-01.com.example:node" }
    - { name: fc, fc: { targetWWNs: ["500a0982991b8dc5"], lun: 1 } }
    - { name: image, image: { reference: "data:1", pullPolicy: Always } }
    - { name: azure-file, azureFile: { secretName: login, shareName: share } }
    - { name: azure-disk, azureDisk: { diskName: disk, diskURI: "https://disks.example.com/disk.vhd" } }
    - { name: aws, awsElasticBlockStore: { volumeID: vol-1, partition: 1 } }
    - { name: gce, gcePersistentDisk: { pdName: disk } }
    - { name: cinder, cinder: { volumeID: disk, secretRef: { name: login } } }
---
apiVersion: v1
kind: Pod
metadata: { name: old-disks }
spec:
  containers: [{ name: main, image: "web:1" }]
  volumes:
    - { name: git, gitRepo: { repository: "https://git.example.com/web", directory: web } }
    - { name: gluster, glusterfs: { endpoints: gluster, path: disk } }
    - { name: rbd, rbd: { monitors: ["192.0.2.9:6789"], image: disk } }
    - { name: ceph, cephfs: { monitors: ["192.0.2.9:6789"] } }
    - { name: flex, flexVolume: { driver: example.com/disk, options: { size: small } } }
    - { name: flocker, flocker: { datasetName: disk } }
    - { name: quobyte, quobyte: { registry: "registry.example.com:7861", volume: disk } }
    - { name: vsphere, vsphereVolume: { volumePath: disks/disk.vmdk } }
    - { name: photon, photonPersistentDisk: { pdID: disk } }
    - { name: portworx, portworxVolume: { volumeID: disk } }
    - {
        name: scaleio,
        scaleIO: { gateway: "https://gateway.example.com", system: main, volumeName: disk, secretRef: { name: login } },
      }
    - { name: storageos, storageos: { volumeName: disk, volumeNamespace: shop } }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: web }
template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: main, image: "web:1" }] } }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: web }
spec:
  replicas: 2
  selector: { app: web }
  template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: main, image: "web:1" }] } }
---
apiVersion: v1
kind: Service
metadata: { name: web }
spec:
  selector: { app: web }
  ports: [{ name: http, port: 80, targetPort: http, appProtocol: http }, { name: dns, port: 53, protocol: UDP }]
  sessionAffinity: ClientIP
  sessionAffinityConfig: { clientIP: { timeoutSeconds: 600 } }
---
apiVersion: v1
kind: Service
metadata: { name: headless }
spec: { clusterIP: None, selector: { app: db } }
---
apiVersion: v1
kind: Service
metadata: { name: dual }
spec:
  type: NodePort
  clusterIP: 10.96.7.7
  clusterIPs: [10.96.7.7, "fd00:10:96::77"]
  ipFamilies: [IPv4, IPv6]
  ipFamilyPolicy: RequireDualStack
  externalIPs: [192.0.2.7]
  ports: [{ port: 80, targetPort: 8080, nodePort: 30080 }]
---
apiVersion: v1
kind: Service
metadata: { name: public }
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  healthCheckNodePort: 30090
  loadBalancerClass: example.com/balancer
  loadBalancerSourceRanges: [192.0.2.0/24]
  ports: [{ port: 443 }]
---
apiVersion: v1
kind: Service
metadata: { name: alias }
spec: { type: ExternalName, externalName: db.example.com }
---
apiVersion: v1
kind: Service
metadata:
  name: annotated
  annotations:
    service.beta.kubernetes.io/load-balancer-source-ranges: 192.0.2.0/24, 2001:db8::/32
    service.kubernetes.io/topology-mode: Auto
spec: { type: LoadBalancer, loadBalancerIP: 192.0.2.80, ports: [{ port: 443 }] }
---
apiVersion: v1
kind: Endpoints
metadata: { name: web }
subsets:
  - addresses: [{ ip: 192.0.2.7, hostname: web-0, nodeName: node-1, targetRef: { kind: Pod, name: web-0 } }]
    notReadyAddresses: [{ ip: "2001:db8::7" }]
    ports: [{ name: http, port: 80 }, { name: dns, port: 53, protocol: UDP }]
---
apiVersion: v1
kind: ConfigMap
metadata: { name: settings }
data: { colour: blue, app.conf: "size = 1" }
binaryData: { logo.png: YWJj }
---
apiVersion: v1
kind: Secret
metadata: { name: login }
data: { token: YWJj }
stringData: { user: web }
---
apiVersion: v1
kind: Secret
metadata: { name: tls }
type: kubernetes.io/tls
data: { tls.crt: YWJj, tls.key: YWJj }
---
apiVersion: v1
kind: Secret
metadata: { name: pull }
type: kubernetes.io/dockerconfigjson
stringData: { .dockerconfigjson: '{"auths": {}}' }
---
apiVersion: v1
kind: Secret
metadata: { name: old-pull }
type: kubernetes.io/dockercfg
data: { .dockercfg: e30= }
---
apiVersion: v1
kind: Secret
metadata: { name: basic }
type: kubernetes.io/basic-auth
stringData: { username: web }
---
apiVersion: v1
kind: Secret
metadata: { name: ssh }
type: kubernetes.io/ssh-auth
data: { ssh-privatekey: YWJj }
---
apiVersion: v1
kind: Secret
metadata: { name: token, annotations: { kubernetes.io/service-account.name: web } }
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: web }
imagePullSecrets: [{ name: pull }]
---
apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { pod-security.kubernetes.io/enforce: baseline } }
spec: { finalizers: [kubernetes] }
---
apiVersion: v1
kind: Node
metadata: { name: node-1 }
spec:
  podCIDR: 10.1.0.0/24
  podCIDRs: [10.1.0.0/24, "fd00:1::/64"]
  taints: [{ key: dedicated, value: web, effect: NoSchedule }]
status: { capacity: { cpu: 4, pods: 110 }, addresses: [{ type: InternalIP, address: 192.0.2.1 }] }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: disk }
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  resources: { requests: { storage: 1Gi } }
  selector: { matchLabels: { tier: fast } }
  dataSource: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: copy }
spec:
  accessModes: [ReadWriteOncePod]
  volumeMode: Block
  resources: { requests: { storage: 1Gi } }
  dataSourceRef: { kind: PersistentVolumeClaim, name: disk }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: local }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  local: { path: /mnt/disk }
  nodeAffinity:
    { required: { nodeSelectorTerms: [{ matchExpressions: [{ key: host, operator: In, values: [node-1] }] }] } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: csi }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteMany, ReadOnlyMany]
  persistentVolumeReclaimPolicy: Delete
  csi: { driver: disk.example.com, volumeHandle: disk-1, nodePublishSecretRef: { name: login, namespace: shop } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: host }
spec: { capacity: { storage: 1Gi }, accessModes: [ReadWriteOnce], hostPath: { path: /data } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: iscsi, annotations: { volume.beta.kubernetes.io/mount-options: ro } }
spec:
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  iscsi:
    targetPortal: "192.0.2.9:3260"
    iqn: "iqn.2020-01.com.example:disk"
    initiatorName: "iqn.2020-01.com.example:node"
    chapAuthSession: true
    secretRef: { name: login, namespace: shop }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: compute }
spec:
  hard: { pods: 10, requests.cpu: 4, limits.memory: 8Gi }
  scopes: [NotTerminating]
  scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: In, values: [high] }] }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: objects }
spec: { hard: { services: 5, count/jobs.batch: 20 } }
---
apiVersion: v1
kind: LimitRange
metadata: { name: limits }
spec:
  limits:
    - {
        type: Container,
        min: { cpu: 10m },
        defaultRequest: { cpu: 100m },
        default: { cpu: 200m },
        max: { cpu: 2 },
        maxLimitRequestRatio: { cpu: 4 },
      }
    - { type: Pod, max: { memory: 4Gi } }
    - { type: PersistentVolumeClaim, min: { storage: 1Gi } }
---
apiVersion: v1
kind: Event
metadata: { name: web.1, namespace: default }
involvedObject: { kind: Pod, name: web, namespace: default }
reason: Started
type: Normal
---
apiVersion: v1
kind: Event
metadata: { name: web.2, namespace: default }
involvedObject: { kind: Node, name: node-1 }
eventTime: "2030-01-02T03:04:05.000000Z"
reportingComponent: example.com/agent
reportingInstance: agent-1
action: Start
reason: Started
---
apiVersion: v1
kind: Binding
metadata: { name: conformance-subject }
target: { kind: Node, name: node-1 }
