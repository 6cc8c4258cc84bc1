PriorityClass:
  preemptionPolicy: PreemptLowerPriority
