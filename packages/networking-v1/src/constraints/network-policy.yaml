NetworkPolicySpec:
  podSelector: { required: false }
  policyTypes: { maxSize: 2 }
NetworkPolicyPort:
  port: { rule: portNumberOrName }
  protocol: { empty: false }
IPBlock:
  cidr: { rule: legacyCidr }
  except: { each: legacyCidr }
