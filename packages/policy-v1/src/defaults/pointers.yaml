# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
PodDisruptionBudgetSpec: { pointers: [unhealthyPodEvictionPolicy] }
PodDisruptionBudgetStatus:
  values: [currentHealthy, desiredHealthy, disruptionsAllowed, expectedPods, observedGeneration]
