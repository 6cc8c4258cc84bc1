LeaseCandidate:
  $name: candidateName
  spec: { required: true }
LeaseCandidateSpec:
  binaryVersion: { rule: semanticVersion }
  emulationVersion: { rule: semanticVersion }
  strategy: { rule: leaseStrategy }
