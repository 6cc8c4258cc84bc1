apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: web-1 }
addressType: IPv4
endpoints:
  [
    {
      addresses: [192.0.2.7],
      hostname: web-0,
      nodeName: node-1,
      conditions: { ready: true },
      hints: { forZones: [{ name: east }] },
    },
  ]
ports: [{ name: http, port: 80, protocol: TCP }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: web-2 }
addressType: IPv6
endpoints: [{ addresses: ["2001:db8::7"] }]
