CustomResourceDefinitionSpec:
  group: { rule: crdGroup }
  scope: { enum: [Cluster, Namespaced] }
  versions: { unique: name }
CustomResourceDefinitionNames:
  plural: { rule: dns1035Label }
  singular: { rule: dns1035Label }
  kind: { rule: crdKind }
  listKind: { rule: crdKind }
  shortNames: { each: dns1035Label }
  categories: { each: dns1035Label }
CustomResourceDefinitionVersion:
  name: { rule: dns1035Label }
  served: { required: false }
  storage: { required: false }
  schema: { required: true }
  deprecationWarning: { empty: false, maxSize: 256 }
CustomResourceValidation:
  openAPIV3Schema: { required: true }
CustomResourceColumnDefinition:
  type: { enum: [boolean, date, integer, number, string] }
  format: { enum: [byte, date, date-time, double, float, int32, int64, password] }
CustomResourceConversion:
  strategy: { enum: [None, Webhook] }
WebhookConversion:
  clientConfig: { rule: webhookClientConfig }
  conversionReviewVersions: { required: false, unique: true, each: dns1035Label }
$alone: { WebhookClientConfig: webhookClientConfig }
