Ingress:
  spec: { required: true }
IngressSpec:
  ingressClassName: { empty: false, rule: dnsSubdomain }
IngressRule:
  host: { rule: ruleHost }
IngressTLS:
  hosts: { each: hostPattern }
  secretName: { rule: dnsSubdomain }
IngressBackend:
  resource: { rule: backendResource }
IngressServiceBackend:
  name: { rule: serviceName }
  port: { required: true }
ServiceBackendPort:
  name: { rule: portName }
IngressClass:
  spec: { required: true }
IngressClassSpec:
  controller: { required: true, maxSize: 250, rule: controllerName }
IngressClassParametersReference:
  apiGroup: { empty: false, rule: dnsSubdomain }
  kind: { rule: pathSegment }
  name: { rule: pathSegment }
  scope: { empty: false, enum: [Cluster, Namespace] }
