$like: resource-v1beta2
# What later versions keep in `exactly`.
DeviceRequest:
  deviceClassName: { rule: dnsSubdomain }
  selectors: { maxSize: 32 }
  allocationMode: { enum: [ExactCount, All] }
  capacity: { gate: DRAConsumableCapacity }
# Here "" and false count as unset.
ResourceSliceSpec:
  nodeName: { rule: dnsSubdomain }
  allNodes: {}
# What later versions keep in the device itself.
BasicDevice:
  attributes: { keys: attributeName }
  capacity: { keys: attributeName }
  consumesCounters: { maxSize: 2, unique: counterSet, gate: DRAPartitionableDevices }
  nodeName: { rule: dnsSubdomain, empty: false, gate: DRAPartitionableDevices }
  nodeSelector: { gate: DRAPartitionableDevices }
  allNodes: { rule: trueIfSet, gate: DRAPartitionableDevices }
  taints: { maxSize: 16, gate: DRADeviceTaints }
  bindingConditions: &conditions { maxSize: 4, unique: true, each: qualifiedName, gate: DRADeviceBindingConditions }
  bindingFailureConditions: *conditions
  allowMultipleAllocations: { gate: DRAConsumableCapacity }
  bindsToNode: { gate: DRADeviceBindingConditions }
  nodeAllocatableResourceMappings: { gate: DRANodeAllocatableResources }
