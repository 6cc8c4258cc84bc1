# strategy and preferredHolder are dropped by a feature gate that is off in every release.
LeaseSpec:
  leaseDurationSeconds: { min: 1 }
  leaseTransitions: { min: 0 }
