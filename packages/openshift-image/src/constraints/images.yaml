ImageStream:
  $name: imageStreamName
ImageStreamSpec:
  dockerImageRepository: { rule: imageRepository }
TagReferencePolicy:
  type: { enum: [Source, Local] }
TagImportPolicy:
  importMode: { enum: [Legacy, PreserveOriginal] }
ImageStreamTag:
  $name: streamAndTag
  image: { level: decode }
ImageTag:
  $name: streamAndTag
  image: { level: decode }
  status: { level: decode }

ImageStreamImport:
  $name: imageStreamName
  status: { level: decode }
ImageStreamMapping:
  $name: pathSegment
ImageStreamImage:
  $name: pathSegment
  image: { level: decode }

Image:
  $name: pathSegment
  dockerImageReference: { required: true, rule: imageReference }
  dockerImageLayers: { level: decode }
ImageManifest:
  manifestSize: { required: false, min: 0 }
ImageSignature:
  $name: signatureName
  conditions: { level: decode }
