# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
Endpoint: { pointers: [hostname, nodeName, zone], values: [conditions] }
EndpointPort: { pointers: [appProtocol, name, protocol] }
