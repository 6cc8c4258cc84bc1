$like: resource-v1beta1
DeviceClassSpec:
  # Dropped by a feature gate that is off in the only release that has the field.
  suitableNodes: { level: decode }
DeviceTaintSelector:
  deviceClassName: { rule: dnsSubdomain, empty: false }
  selectors: { maxSize: 32 }
PodSchedulingContext:
  spec: { required: false }
PodSchedulingContextSpec:
  potentialNodes: { maxSize: 128, unique: true, each: dnsSubdomain }
ResourcePoolStatusRequestSpec:
  driver: { rule: driverName }
  poolName: { rule: poolName, empty: false }
  limit: { min: 1, max: 1000 }
