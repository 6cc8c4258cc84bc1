# Kinds that the API server warns of, by package. OpenAPI does not say which they are.
core-v1:
  Endpoints: { since: "1.33", replacement: discovery.k8s.io/v1 EndpointSlice }
