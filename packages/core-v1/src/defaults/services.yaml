ClientIPConfig:
  timeoutSeconds: 10800
EndpointPort:
  protocol: TCP
ServicePort:
  protocol: TCP
ServiceSpec:
  sessionAffinity: None
  type: ClusterIP
