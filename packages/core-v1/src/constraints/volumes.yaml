Volume:
  name: { rule: dnsLabel }
  gitRepo: { deprecated: clone into an emptyDir from an init container }
  cephfs: &removed { deprecated: use a CSI driver }
  flocker: *removed
  glusterfs: *removed
  photonPersistentDisk: *removed
  quobyte: *removed
  rbd: *removed
  scaleIO: *removed
  storageos: *removed

# Files that the kubelet writes
KeyToPath: &file
  path: { rule: volumeFilePath }
  mode: &mode { rule: fileMode }
DownwardAPIVolumeFile: *file
ConfigMapVolumeSource:
  name: { required: true }
  defaultMode: *mode
  items: &files { rule: separateFiles }
SecretVolumeSource:
  secretName: { required: true }
  defaultMode: *mode
  items: *files
DownwardAPIVolumeSource:
  defaultMode: *mode
  items: *files
ProjectedVolumeSource:
  defaultMode: *mode
VolumeProjection:
  clusterTrustBundle: { gate: ClusterTrustBundleProjection }
ClusterTrustBundleProjection:
  signerName: { empty: false, rule: signerName }
  path: { rule: volumeFilePath }
ConfigMapProjection:
  name: { required: true }
SecretProjection:
  name: { required: true }
ServiceAccountTokenProjection:
  path: { rule: volumeFilePath }
  expirationSeconds: { min: 600, max: 4294967296 }
PodCertificateProjection:
  signerName: { rule: signerName }
  keyType: { enum: [RSA3072, RSA4096, ECDSAP256, ECDSAP384, ECDSAP521, ED25519] }
  credentialBundlePath: { rule: volumeFilePath }
  keyPath: { rule: volumeFilePath }
  certificateChainPath: { rule: volumeFilePath }
  userAnnotations: { rule: annotations, keys: prefixedKey }

# The node's own storage
EmptyDirVolumeSource:
  sizeLimit: { rule: nonNegativeQuantity }
HostPathVolumeSource:
  path: { rule: pathWithoutBacksteps }
LocalVolumeSource:
  path: { rule: pathWithoutBacksteps }
GitRepoVolumeSource:
  directory: { rule: relativePath }
EphemeralVolumeSource:
  volumeClaimTemplate: { required: true }

# Drivers
CSIVolumeSource:
  driver: { rule: driverName }
  nodePublishSecretRef: { rule: localSecret }
CSIPersistentVolumeSource:
  driver: { rule: driverName }
  controllerExpandSecretRef: { rule: driverSecret }
  controllerPublishSecretRef: { rule: driverSecret }
  nodeExpandSecretRef: { rule: driverSecret }
  nodePublishSecretRef: { rule: driverSecret }
FlexVolumeSource: &flex
  options: { keys: flexOption }
FlexPersistentVolumeSource: *flex

# Disks and shares
AWSElasticBlockStoreVolumeSource:
  partition: &byte { min: 0, max: 255 }
GCEPersistentDiskVolumeSource:
  partition: *byte
AzureDiskVolumeSource:
  cachingMode: { empty: false }
  kind: { empty: false }
AzureFilePersistentVolumeSource:
  secretNamespace: { empty: false, rule: nonEmpty }
CinderVolumeSource:
  secretRef: { rule: namedReference }
CinderPersistentVolumeSource:
  secretRef: { rule: namespacedReference }
GlusterfsPersistentVolumeSource:
  endpointsNamespace: { empty: false, rule: dnsLabel }
ISCSIVolumeSource:
  iqn: { rule: iscsiName }
  initiatorName: { empty: false, rule: iscsiName }
  lun: { required: false, min: 0, max: 255 }
ISCSIPersistentVolumeSource:
  iqn: { rule: iscsiName }
  initiatorName: { empty: false, rule: iscsiName }
  lun: { required: false, min: 0, max: 255 }
  secretRef: { rule: namedReference }
NFSVolumeSource:
  path: { rule: absolutePath }
QuobyteVolumeSource:
  registry: { rule: hostPortPairs }
  tenant: { maxSize: 64 }
ScaleIOVolumeSource: &scaleIO
  secretRef: { required: false }
  volumeName: { required: true }
ScaleIOPersistentVolumeSource: *scaleIO
StorageOSVolumeSource:
  volumeName: { required: true, rule: dnsLabel }
  volumeNamespace: { rule: dnsLabel }
  secretRef: { rule: namedReference }
StorageOSPersistentVolumeSource:
  volumeName: { required: true, rule: dnsLabel }
  volumeNamespace: { rule: dnsLabel }
  secretRef: { rule: namespacedReference }
