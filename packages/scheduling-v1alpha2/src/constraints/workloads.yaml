WorkloadSpec:
  podGroupTemplates: { maxSize: 8, unique: name }
TypedLocalObjectReference:
  apiGroup: { rule: dnsSubdomain }
  kind: { rule: pathSegment }
  name: { rule: pathSegment }
PodGroupSpec:
  disruptionMode: &mode { gate: WorkloadAwarePreemption, enum: [Pod, PodGroup], empty: false }
  priority: &priority { gate: WorkloadAwarePreemption, max: 1000000000 }
  priorityClassName: &class { gate: WorkloadAwarePreemption, rule: dnsSubdomain }
  resourceClaims: &claims { gate: DRAWorkloadResourceClaims, maxSize: 4, unique: name }
  schedulingConstraints: &constraints { gate: TopologyAwareWorkloadScheduling }
PodGroupTemplate:
  name: { rule: dnsLabel }
  disruptionMode: *mode
  priority: *priority
  priorityClassName: *class
  resourceClaims: *claims
  schedulingConstraints: *constraints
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
