ResourceSliceSpec:
  driver: { rule: driverName }
  nodeName: { rule: dnsSubdomain, empty: false }
  nodeSelector: { rule: singleTerm }
  allNodes: { rule: trueIfSet }
  perDeviceNodeSelection: { rule: trueIfSet, gatedBefore: "1.36" }
  devices: { maxSize: 128, unique: name }
  sharedCounters: { maxSize: 8, unique: name, gatedBefore: "1.36" }
ResourcePool:
  name: { rule: poolName }
  generation: { required: false, min: 0 }
  resourceSliceCount: { min: 1 }
Device:
  name: { rule: dnsLabel }
  attributes: { keys: attributeName }
  capacity: { keys: attributeName }
  consumesCounters: { maxSize: 2, unique: counterSet, gatedBefore: "1.36" }
  nodeName: { rule: dnsSubdomain, empty: false, gatedBefore: "1.36" }
  nodeSelector: { gatedBefore: "1.36" }
  allNodes: { rule: trueIfSet, gatedBefore: "1.36" }
  taints: { maxSize: 16, gatedBefore: "1.36" }
  bindingConditions: &conditions { maxSize: 4, unique: true, each: qualifiedName, gatedBefore: "1.36" }
  bindingFailureConditions: *conditions
DeviceAttribute:
  string: { maxSize: 64 }
  version: { maxSize: 64, rule: semanticVersion, empty: false }
DeviceCapacity:
  value: { required: false }
  requestPolicy: { gatedBefore: "1.36" }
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
