$like: coordination-v1beta1
LeaseCandidateSpec:
  preferredStrategies: { required: false, each: leaseStrategy }
