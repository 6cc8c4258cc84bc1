# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
AllocatedDeviceStatus: { pointers: [shareID] }
AllocationResult: { values: [devices] }
CapacityRequestPolicyRange: { pointers: [min] }
Device: { pointers: [nodeName] }
DeviceAttribute: { pointers: [string, version] }
DeviceClassSpec: { pointers: [extendedResourceName] }
DeviceConstraint: { pointers: [distinctAttribute, matchAttribute] }
DeviceRequestAllocationResult: { pointers: [shareID] }
DeviceSubRequest: { values: [count] }
ExactDeviceRequest: { values: [count] }
NodeAllocatableResourceMapping: { pointers: [capacityKey] }
ResourceClaimSpec: { values: [devices] }
ResourceSliceSpec: { pointers: [nodeName] }
