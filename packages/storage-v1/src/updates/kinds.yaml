CSIDriver: { immutable: [spec.attachRequired, spec.volumeLifecycleModes], skipsNameSince: 0 }
CSIStorageCapacity: { immutable: [nodeTopology, storageClassName], allowsIfPresent: [selectorValue] }
StorageClass:
  immutable: [provisioner, parameters, reclaimPolicy, volumeBindingMode]
  advice: delete the class and create it again, which leaves its volumes as they are
VolumeAttachment: { immutable: [spec] }
VolumeAttributesClass: { immutable: [driverName, parameters] }
