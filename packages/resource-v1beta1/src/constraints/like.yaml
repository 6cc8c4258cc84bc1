$like: resource-v1beta2
# What later versions keep in `exactly`.
DeviceRequest:
  deviceClassName: { rule: dnsSubdomain }
  selectors: { maxSize: 32 }
  allocationMode: { enum: [ExactCount, All] }
# Here "" and false count as unset.
ResourceSliceSpec:
  nodeName: { rule: dnsSubdomain }
  allNodes: {}
# What later versions keep in the device itself.
BasicDevice:
  attributes: { keys: attributeName }
  capacity: { keys: attributeName }
  consumesCounters: { maxSize: 2, unique: counterSet, gatedBefore: "1.36" }
  nodeName: { rule: dnsSubdomain, empty: false, gatedBefore: "1.36" }
  nodeSelector: { gatedBefore: "1.36" }
  allNodes: { rule: trueIfSet, gatedBefore: "1.36" }
  taints: { maxSize: 16, gatedBefore: "1.36" }
  bindingConditions: &conditions { maxSize: 4, unique: true, each: qualifiedName, gatedBefore: "1.36" }
  bindingFailureConditions: *conditions
