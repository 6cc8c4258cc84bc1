Namespace:
  $name: dnsLabel
NamespaceSpec:
  finalizers: { each: qualifiedFinalizer }
NodeSpec:
  configSource: { level: decode }
  externalID: { deprecated: nothing reads it }
Taint:
  key: { rule: qualifiedName }
  value: { rule: labelValue }
Binding:
  $name: false
Event:
  $name: pathSegment
  involvedObject: { required: false }
# The server makes up a missing name, so the rule checks the metadata.
LimitRange:
  $name: false
  metadata: { level: full }
LimitRangeSpec:
  limits: { required: false, unique: type }
LimitRangeItem:
  type: { rule: limitType }
