PreferredSchedulingTerm:
  weight: &weight { min: 1, max: 100 }
  preference: { required: false }
NodeSelectorTerm:
  matchExpressions: { each: nodeLabelRequirement }
  matchFields: { each: nodeFieldRequirement }
TopologySelectorTerm:
  matchLabelExpressions: { unique: key }
TopologySelectorLabelRequirement:
  key: { rule: qualifiedName }
  values: { unique: true }
WeightedPodAffinityTerm:
  weight: *weight
PodAffinityTerm:
  topologyKey: { rule: qualifiedName }
  namespaces: { each: dnsLabel }
  matchLabelKeys: { each: qualifiedName }
  mismatchLabelKeys: { each: qualifiedName }
TopologySpreadConstraint:
  maxSkew: { min: 1 }
  minDomains: { min: 1 }
  topologyKey: { rule: deprecatedNodeLabel }
  matchLabelKeys: { each: qualifiedName }
  nodeAffinityPolicy: { empty: false }
  nodeTaintsPolicy: { empty: false }
Toleration:
  key: { rule: qualifiedName }
PodSchedulingGate:
  name: { rule: qualifiedName }
$alone: { NodeSelectorRequirement: nodeLabelRequirement }
