IPAddress:
  $name: strictIp
  spec: { required: true }
ParentReference:
  group: { rule: dnsSubdomain }
  name: { rule: pathSegment }
  namespace: { rule: pathSegment }
  resource: { rule: pathSegment }
ServiceCIDR:
  spec: { required: true }
ServiceCIDRSpec:
  cidrs: { required: true, maxSize: 2, each: strictCidr, rule: onePerFamily }
