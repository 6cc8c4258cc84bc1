IngressClassParametersReference:
  scope: Cluster
NetworkPolicyPort:
  protocol: TCP
