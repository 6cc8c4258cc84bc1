apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: fast }
provisioner: disk.example.com
parameters: { type: ssd }
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{ matchLabelExpressions: [{ key: zone, values: [east, west] }] }]
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: disk.example.com }
spec:
  {
    attachRequired: true,
    volumeLifecycleModes: [Persistent],
    tokenRequests: [{ audience: vault, expirationSeconds: 3600 }],
  }
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: { name: node-1 }
spec:
  {
    drivers: [{ name: disk.example.com, nodeID: node-1, topologyKeys: [example.com/zone], allocatable: { count: 16 } }],
  }
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: { name: fast-east }
storageClassName: fast
capacity: 100Gi
nodeTopology: { matchLabels: { zone: east } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: disk-1 }
spec: { attacher: disk.example.com, nodeName: node-1, source: { persistentVolumeName: csi } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: disk-2 }
spec:
  attacher: disk.example.com
  nodeName: node-1
  source:
    { inlineVolumeSpec: { accessModes: [ReadWriteOnce], csi: { driver: disk.example.com, volumeHandle: disk-2 } } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: { name: gold }
driverName: disk.example.com
parameters: { iops: "5000" }
