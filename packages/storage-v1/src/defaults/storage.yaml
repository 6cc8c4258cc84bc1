CSIDriverSpec:
  attachRequired: true
  fsGroupPolicy: ReadWriteOnceWithFSType
  podInfoOnMount: false
  preventPodSchedulingIfMissing: false
  requiresRepublish: false
  seLinuxMount: false
  storageCapacity: false
  volumeLifecycleModes: [Persistent]
StorageClass:
  reclaimPolicy: Delete
  volumeBindingMode: Immediate
