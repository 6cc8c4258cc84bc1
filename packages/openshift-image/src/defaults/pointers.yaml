# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
ImageBlobReferences: { pointers: [config], values: [imageMissing] }
ImageImportSpec: { values: [importPolicy, includeManifest, referencePolicy] }
ImageLayerData: { pointers: [size] }
ImageLookupPolicy: { values: [local] }
ImageStreamImportSpec: { values: [import] }
ImageStreamSpec: { values: [lookupPolicy] }
ImageStreamTag: { values: [generation, image, lookupPolicy] }
ImageTag: { pointers: [spec, status] }
RepositoryImportSpec: { values: [importPolicy, includeManifest, referencePolicy] }
RepositoryImportStatus: { values: [status] }
TagImportPolicy: { values: [insecure, scheduled] }
TagReference: { values: [importPolicy, reference, referencePolicy] }
