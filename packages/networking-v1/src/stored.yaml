NetworkPolicySpec:
  policyTypes: computed
