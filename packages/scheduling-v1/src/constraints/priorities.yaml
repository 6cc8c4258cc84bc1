PriorityClass:
  preemptionPolicy: { empty: false }
