Pod:
  spec: { required: true }
PodTemplate:
  template: { required: true }
ReplicationController:
  spec: { required: true }
ReplicationControllerSpec:
  replicas: { min: 0 }
  minReadySeconds: { min: 0 }
  template: { required: true, rule: longRunningTemplate }

PodTemplateSpec:
  spec: { required: true }
PodSpec:
  activeDeadlineSeconds: { min: 1, max: 2147483647 }
  hostname: { rule: dnsLabel }
  subdomain: { rule: dnsLabel }
  hostnameOverride: { gate: HostnameOverride, empty: false, maxSize: 64, rule: dnsSubdomain }
  hostAliases: { rule: warnOfRepeatedAliases }
  imagePullSecrets: { rule: warnOfUselessPullSecrets }
  nodeName: { rule: dnsSubdomain }
  nodeSelector: { rule: labels, keys: deprecatedNodeLabel }
  overhead: { rule: overhead }
  preemptionPolicy: { empty: false }
  priorityClassName: { rule: dnsSubdomain }
  runtimeClassName: { empty: false, rule: dnsSubdomain }
  serviceAccountName: { rule: dnsSubdomain }
  resources: { gate: PodLevelResources }
  resourceClaims: { gate: DynamicResourceAllocation, unique: name }
  schedulingGates: { unique: name }
  topologySpreadConstraints: { rule: distinctSpreads }
  schedulingGroup: { gate: GenericWorkload }
  workloadRef: { gate: GenericWorkload }
  hostUsers: { gate: UserNamespacesSupport }
PodSchedulingGroup:
  podGroupName: { required: true, rule: dnsSubdomain }
WorkloadReference:
  name: { rule: dnsSubdomain }
  podGroup: { rule: dnsLabel }
  podGroupReplicaKey: { rule: dnsLabel }
PodOS:
  name: { enum: [linux, windows] }
PodReadinessGate:
  conditionType: { rule: qualifiedName }
PodResourceClaim:
  name: { rule: dnsLabel }
  resourceClaimName: { empty: false, rule: dnsSubdomain }
  resourceClaimTemplateName: { empty: false, rule: dnsSubdomain }

HostAlias:
  ip: { rule: legacyIp }
  hostnames: { each: dnsSubdomain }
PodDNSConfig:
  nameservers: { maxSize: 3, each: legacyIp }
  searches: { maxSize: 32, each: searchDomain, rule: searchListSize }
PodDNSConfigOption:
  name: { required: true }
