# The whole API is behind a feature gate, so these take it that the gates of its single fields are on too.
WorkloadSpec:
  podGroupTemplates: { maxSize: 8, unique: name }
TypedLocalObjectReference:
  apiGroup: { rule: dnsSubdomain }
  kind: { rule: pathSegment }
  name: { rule: pathSegment }
PodGroupSpec:
  disruptionMode: &mode { enum: [Pod, PodGroup], empty: false }
  priority: &priority { max: 1000000000 }
  priorityClassName: &class { rule: dnsSubdomain }
  resourceClaims: &claims { maxSize: 4, unique: name }
PodGroupTemplate:
  name: { rule: dnsLabel }
  disruptionMode: *mode
  priority: *priority
  priorityClassName: *class
  resourceClaims: *claims
PodGroupTemplateReference:
  workload: { required: true }
WorkloadPodGroupTemplateReference:
  workloadName: { rule: dnsSubdomain }
  podGroupTemplateName: { rule: dnsLabel }
GangSchedulingPolicy:
  minCount: { min: 1 }
PodGroupResourceClaim:
  name: { rule: dnsLabel }
  resourceClaimName: { rule: dnsSubdomain, empty: false }
  resourceClaimTemplateName: { rule: dnsSubdomain, empty: false }
PodGroupSchedulingConstraints:
  topology: { maxSize: 1 }
TopologyConstraint:
  key: { rule: qualifiedName }
