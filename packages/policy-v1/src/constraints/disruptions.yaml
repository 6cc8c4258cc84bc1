Eviction:
  $name: false
PodDisruptionBudget:
  $name: pathSegment
PodDisruptionBudgetSpec:
  minAvailable: { rule: intOrPercentUpTo100 }
  maxUnavailable: { rule: intOrPercentUpTo100 }
  unhealthyPodEvictionPolicy: { empty: false }
