Parameter:
  name: { rule: parameterName }
  value: { secret: true }
TemplateInstanceSpec:
  secret: { rule: namedSecret }
  # It needs no name here, so a rule checks it.
  template: { level: decode }
BrokerTemplateInstanceSpec:
  bindingIDs: { each: bindingId }
