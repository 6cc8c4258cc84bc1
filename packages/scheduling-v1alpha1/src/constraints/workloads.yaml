WorkloadSpec:
  podGroups: { maxSize: 8, unique: name }
TypedLocalObjectReference:
  apiGroup: { rule: dnsSubdomain }
  kind: { rule: pathSegment }
  name: { rule: pathSegment }
PodGroup:
  name: { rule: dnsLabel }
GangSchedulingPolicy:
  minCount: { min: 1 }
