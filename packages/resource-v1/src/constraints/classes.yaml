DeviceClass:
  spec: { required: false }
DeviceClassSpec:
  selectors: { maxSize: 32 }
  config: { maxSize: 32 }
  extendedResourceName: { rule: extendedResource, empty: false, gate: DRAExtendedResource }
DeviceClassConfiguration:
  opaque: { required: true }
DeviceSelector:
  cel: { required: true }
CELDeviceSelector:
  expression: { rule: selectorExpression }
OpaqueDeviceConfiguration:
  driver: { rule: driverName }
  parameters: { rule: driverParameters }
