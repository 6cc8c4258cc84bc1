StorageClass:
  provisioner: { rule: provisionerName }
  parameters: { maxSize: 512, rule: driverParameters }
  reclaimPolicy: { enum: [Delete, Retain] }
  volumeBindingMode: { empty: false }
  allowedTopologies: { rule: topologies }
VolumeAttributesClass:
  driverName: { rule: provisionerName }
  parameters: { required: true, maxSize: 512, rule: volumeAttributes }
VolumeAttachmentSpec:
  attacher: { rule: driverName }
  nodeName: { rule: dnsSubdomain }
VolumeAttachmentSource:
  inlineVolumeSpec: { rule: inlineVolume }
  persistentVolumeName: { empty: false, rule: dnsSubdomain }
CSIDriver:
  spec: { required: false }
CSIDriverSpec:
  fsGroupPolicy: { empty: false, enum: [ReadWriteOnceWithFSType, File, None] }
  nodeAllocatableUpdatePeriodSeconds: { gate: MutableCSINodeAllocatableCount, min: 10 }
  volumeLifecycleModes: { enum: [Persistent, Ephemeral] }
  preventPodSchedulingIfMissing: { gate: VolumeLimitScaling }
  serviceAccountTokenInSecrets: { gate: CSIServiceAccountTokenSecrets }
TokenRequest:
  audience: { required: false }
  expirationSeconds: { min: 600, max: 4294967296 }
CSINode:
  spec: { required: false }
CSINodeSpec:
  drivers: { required: false, unique: name }
CSINodeDriver:
  name: { rule: driverName }
  nodeID: { maxSize: 256 }
  topologyKeys: { unique: true, each: qualifiedName }
VolumeNodeResources:
  count: { min: 0 }
CSIStorageCapacity:
  nodeTopology: { rule: currentNodeLabels }
  capacity: { rule: nonNegativeQuantity }
  storageClassName: { rule: dnsSubdomain }
VolumeError:
  errorCode: { gate: MutableCSINodeAllocatableCount }
