PersistentVolume:
  spec: { required: true }
PersistentVolumeSpec:
  accessModes: { required: true, rule: accessModes }
  storageClassName: { rule: dnsSubdomain }
  volumeMode: { empty: false }
  cephfs: &removed { deprecated: use a CSI driver }
  glusterfs: *removed
  photonPersistentDisk: *removed
  rbd: *removed
  scaleIO: *removed
  storageos: *removed
  volumeAttributesClassName: { gate: VolumeAttributesClass }
VolumeNodeAffinity:
  required: { required: true }
PersistentVolumeClaim:
  spec: { required: true }
PersistentVolumeClaimSpec:
  accessModes: { required: true, rule: accessModes }
  storageClassName: { rule: dnsSubdomain }
  volumeAttributesClassName: { gate: VolumeAttributesClass, rule: dnsSubdomain }
  volumeMode: { empty: false }
  # The server drops some data sources unchecked, so a rule checks them.
  dataSource: { level: decode }
  dataSourceRef: { level: decode }
