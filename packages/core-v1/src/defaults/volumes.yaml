AzureDiskVolumeSource:
  cachingMode: ReadWrite
  fsType: ext4
  kind: Shared
  readOnly: false
ConfigMapVolumeSource: &files
  defaultMode: 0o644
DownwardAPIVolumeSource: *files
ProjectedVolumeSource: *files
SecretVolumeSource: *files
HostPathVolumeSource:
  type: ""
ISCSIVolumeSource: &iscsi
  iscsiInterface: default
ISCSIPersistentVolumeSource: *iscsi
PersistentVolumeClaimSpec:
  volumeMode: Filesystem
PersistentVolumeClaimStatus:
  phase: Pending
# A spec that is inlined in a VolumeAttachment gets neither.
PersistentVolume:
  spec:
    persistentVolumeReclaimPolicy: Retain
    volumeMode: Filesystem
RBDVolumeSource: &rbd
  keyring: /etc/ceph/keyring
  pool: rbd
  user: admin
RBDPersistentVolumeSource: *rbd
ScaleIOVolumeSource: &scaleIo
  fsType: xfs
  storageMode: ThinProvisioned
ScaleIOPersistentVolumeSource: *scaleIo
ServiceAccountTokenProjection:
  expirationSeconds: 3600
PersistentVolumeStatus:
  phase: Pending
