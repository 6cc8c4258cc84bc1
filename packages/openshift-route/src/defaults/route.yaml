RouteSpec:
  wildcardPolicy: None
RouteTargetReference:
  kind: Service
  weight: 100
