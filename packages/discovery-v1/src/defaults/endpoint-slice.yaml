EndpointPort:
  name: ""
  protocol: TCP
