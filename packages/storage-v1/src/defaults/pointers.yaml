# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
CSIDriverSpec: { pointers: [fsGroupPolicy] }
StorageClass: { pointers: [reclaimPolicy, volumeBindingMode] }
VolumeAttachmentSource: { pointers: [persistentVolumeName] }
