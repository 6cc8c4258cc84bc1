# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
DeviceTaintSelector: { pointers: [deviceClassName] }
PoolStatus: { pointers: [nodeName, validationError] }
ResourceClaimStatus: { values: [deallocationRequested] }
ResourcePoolStatusRequest: { pointers: [status] }
ResourcePoolStatusRequestSpec: { pointers: [poolName] }
ResourcePoolStatusRequestStatus: { pointers: [poolCount] }
