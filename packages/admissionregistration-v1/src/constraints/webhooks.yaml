ValidatingWebhookConfiguration:
  webhooks: { unique: name }
MutatingWebhookConfiguration:
  webhooks: { unique: name }
ValidatingWebhook:
  name: &name { rule: webhookName }
  admissionReviewVersions: &versions { unique: true, each: dns1035Label, rule: knownReviewVersion }
  clientConfig: &client { rule: webhookClientConfig }
  failurePolicy: &filled { empty: false }
  matchPolicy: *filled
  matchConditions: &conditions { maxSize: 64, unique: name, rule: compilableConditions }
  sideEffects: &effects { enum: [None, NoneOnDryRun] }
  timeoutSeconds: &timeout { min: 1, max: 30 }
MutatingWebhook:
  name: *name
  admissionReviewVersions: *versions
  clientConfig: *client
  failurePolicy: *filled
  matchPolicy: *filled
  matchConditions: *conditions
  reinvocationPolicy: *filled
  sideEffects: *effects
  timeoutSeconds: *timeout
$alone: { WebhookClientConfig: webhookClientConfig }
