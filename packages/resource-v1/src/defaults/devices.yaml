ExactDeviceRequest: &request
  allocationMode: ExactCount
DeviceSubRequest: *request
DeviceToleration:
  operator: Equal
NodeAllocatableResourceMapping:
  allocationMultiplier: "1"
