ResourceSliceSpec:
  driver: { rule: driverName }
  nodeName: { rule: dnsSubdomain, empty: false }
  nodeSelector: { rule: singleTerm }
  allNodes: { rule: trueIfSet }
  perDeviceNodeSelection: { rule: trueIfSet, gate: DRAPartitionableDevices }
  devices: { maxSize: 128, unique: name }
  sharedCounters: { maxSize: 8, unique: name, gate: DRAPartitionableDevices }
ResourcePool:
  name: { rule: poolName }
  generation: { required: false, min: 0 }
  resourceSliceCount: { min: 1 }
Device:
  name: { rule: dnsLabel }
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
DeviceAttribute:
  string: { maxSize: 64 }
  version: { maxSize: 64, rule: semanticVersion, empty: false }
  bools: &values { gate: DRAListTypeAttributes, rule: notEmpty }
  ints: *values
  strings: { gate: DRAListTypeAttributes, rule: notEmpty, each: attributeText }
  versions: { gate: DRAListTypeAttributes, rule: notEmpty, each: attributeVersion }
DeviceCapacity:
  value: { required: false }
  requestPolicy: { gate: DRAConsumableCapacity }
CapacityRequestPolicy:
  validValues: { maxSize: 10 }
CounterSet:
  name: { rule: dnsLabel }
  counters: &counters { maxSize: 32, keys: dnsLabel, rule: notEmpty }
DeviceCounterConsumption:
  counterSet: { rule: dnsLabel }
  counters: *counters
Counter:
  value: { required: false }
DeviceTaint:
  key: { rule: qualifiedName }
  value: { rule: labelValue }
