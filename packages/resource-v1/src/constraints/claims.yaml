ResourceClaim: &specless
  spec: { required: false }
ResourceClaimTemplate: *specless
ResourceClaimTemplateSpec:
  metadata: { level: full, rule: claimTemplateMetadata }
  spec: { required: false }
DeviceClaim:
  requests: { maxSize: 32, unique: name }
  constraints: { maxSize: 32 }
  config: { maxSize: 32 }
DeviceRequest:
  name: { rule: dnsLabel }
  firstAvailable: { maxSize: 8, unique: name, gate: DRAPrioritizedList }
ExactDeviceRequest:
  deviceClassName: &class { rule: dnsSubdomain }
  selectors: &selectors { maxSize: 32 }
  allocationMode: &mode { enum: [ExactCount, All] }
  adminAccess: { gate: DRAAdminAccess }
  capacity: { gate: DRAConsumableCapacity }
DeviceSubRequest:
  name: { rule: dnsLabel }
  deviceClassName: *class
  selectors: *selectors
  allocationMode: *mode
  capacity: { gate: DRAConsumableCapacity }
DeviceToleration:
  key: { rule: qualifiedName }
DeviceConstraint:
  requests: &requests { maxSize: 32, unique: true }
  matchAttribute: { rule: fullAttributeName, empty: false }
DeviceClaimConfiguration:
  requests: *requests
  opaque: { required: true }
ResourceClaimStatus:
  devices: { gate: DRAResourceClaimDeviceStatus }
AllocatedDeviceStatus:
  shareID: { gate: DRAConsumableCapacity }
AllocationResult:
  allocationTimestamp: { gate: DRADeviceBindingConditions }
DeviceRequestAllocationResult:
  bindingConditions: { gate: DRADeviceBindingConditions }
  bindingFailureConditions: { gate: DRADeviceBindingConditions }
  consumedCapacity: { gate: DRAConsumableCapacity }
  shareID: { gate: DRAConsumableCapacity }
