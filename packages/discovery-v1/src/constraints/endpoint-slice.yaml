EndpointSlice:
  endpoints: { required: false, maxSize: 1000 }
  ports: { maxSize: 20000, rule: distinctNames }
Endpoint:
  addresses: { maxSize: 100 }
  hostname: { empty: false, rule: dnsLabel }
  nodeName: { empty: false, rule: dnsSubdomain }
EndpointHints:
  forZones: { maxSize: 8, rule: distinctNames }
  forNodes: { gate: PreferSameTrafficDistribution, maxSize: 8, unique: name }
ForZone:
  name: { required: false, rule: labelValue }
ForNode:
  name: { rule: dnsSubdomain }
EndpointPort:
  name: { rule: dnsLabel }
  protocol: { empty: false }
  appProtocol: { empty: false, rule: qualifiedName }
