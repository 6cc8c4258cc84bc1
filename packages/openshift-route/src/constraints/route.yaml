RouteSpec:
  alternateBackends: { maxSize: 3 }
  host: { rule: dnsSubdomain }
  path: { rule: routePath }
  subdomain: { rule: dottedLabels, maxSize: 253 }
  wildcardPolicy: { enum: [None, Subdomain] }
RouteTargetReference:
  kind: { enum: [Service] }
  weight: { min: 0, max: 256 }
RoutePort:
  targetPort: { rule: targetPort }
TLSConfig:
  insecureEdgeTerminationPolicy: { enum: [Allow, None, Redirect] }
  key: { secret: true }
  # The server's defaulting also reads each value with a capital letter.
  termination: { enum: [edge, passthrough, reencrypt, Edge, Passthrough, Reencrypt] }
RouteHTTPHeaderActions:
  request: { maxSize: 20, unique: name, each: requestHeader }
  response: { maxSize: 20, unique: name, each: responseHeader }
RouteHTTPHeader:
  name: { maxSize: 255, rule: routeHeaderName }
RouteHTTPHeaderActionUnion:
  type: { enum: [Set, Delete] }
RouteSetHTTPHeader:
  value: { maxSize: 16384 }
