Service:
  $name: serviceName
  spec: { required: true }
ServiceSpec:
  externalIPs: { each: endpointIp }
  internalTrafficPolicy: { empty: false }
  ipFamilies: { enum: [IPv4, IPv6], unique: true }
  ipFamilyPolicy: { empty: false }
  loadBalancerClass: { empty: false, rule: qualifiedName }
  ports: { unique: name, rule: namedIfSeveral }
  selector: { rule: labels }
  trafficDistribution: { empty: false, enum: [PreferClose, PreferSameZone, PreferSameNode] }
ServicePort:
  name: { rule: dnsLabel }
  port: { rule: portNumber }
  appProtocol: { empty: false, rule: qualifiedName }
EndpointSubset:
  ports: { rule: namedIfSeveral }
EndpointAddress:
  ip: { rule: endpointIp }
  hostname: { rule: dnsLabel }
  nodeName: { empty: false, rule: dnsSubdomain }
EndpointPort:
  name: { rule: dnsLabel }
  port: { rule: portNumber }
  appProtocol: { empty: false, rule: qualifiedName }
