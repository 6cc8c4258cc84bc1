# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
HTTPIngressPath: { pointers: [pathType] }
IPAddressSpec: { pointers: [parentRef] }
IngressClassParametersReference: { pointers: [apiGroup, namespace, scope] }
IngressPortStatus: { pointers: [error] }
IngressServiceBackend: { values: [port] }
IngressSpec: { pointers: [ingressClassName] }
IngressStatus: { values: [loadBalancer] }
NetworkPolicyPort: { pointers: [protocol] }
NetworkPolicySpec: { values: [podSelector] }
ServiceBackendPort: { values: [number] }
