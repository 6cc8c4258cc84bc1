ClusterResourceQuotaSelector:
  annotations: { rule: annotations }
AppliedClusterResourceQuota:
  status: { level: decode }
