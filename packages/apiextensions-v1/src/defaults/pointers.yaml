# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
CustomResourceColumnDefinition: { values: [priority] }
CustomResourceDefinitionCondition: { values: [observedGeneration] }
CustomResourceDefinitionSpec: { values: [preserveUnknownFields] }
CustomResourceDefinitionStatus: { values: [acceptedNames, observedGeneration] }
CustomResourceDefinitionVersion: { pointers: [deprecationWarning], values: [deprecated] }
CustomResourceSubresourceScale: { pointers: [labelSelectorPath] }
JSONSchemaProps:
  pointers: [$ref, x-kubernetes-list-type, x-kubernetes-map-type]
  values:
    - exclusiveMaximum
    - exclusiveMinimum
    - nullable
    - uniqueItems
    - x-kubernetes-embedded-resource
    - x-kubernetes-int-or-string
ServiceReference: { pointers: [path] }
ValidationRule: { pointers: [reason] }
WebhookClientConfig: { pointers: [url] }
