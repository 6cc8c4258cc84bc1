CustomResourceDefinitionSpec:
  conversion: { strategy: None }
ServiceReference:
  port: 443
