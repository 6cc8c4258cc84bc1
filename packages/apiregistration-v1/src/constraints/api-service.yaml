APIService:
  $name: pathSegment
  spec: { required: true }
APIServiceSpec:
  group: { rule: dnsSubdomain }
  version: { required: true, rule: dns1035Label }
  groupPriorityMinimum: { min: 1, max: 20000 }
  versionPriority: { min: 1, max: 1000 }
ServiceReference:
  name: { required: true }
  namespace: { required: true }
  port: { rule: portNumber }
