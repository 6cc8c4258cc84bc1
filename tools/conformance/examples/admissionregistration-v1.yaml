apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: guard }
webhooks:
  - name: guard.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    timeoutSeconds: 5
    clientConfig: { service: { namespace: shop, name: guard, path: /validate, port: 8443 } }
    rules:
      [
        {
          apiGroups: [apps],
          apiVersions: [v1],
          operations: [CREATE, UPDATE],
          resources: [deployments, pods/log],
          scope: Namespaced,
        },
      ]
    namespaceSelector: { matchLabels: { guarded: "true" } }
    matchConditions: [{ name: always, expression: "true" }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: inject }
webhooks:
  - name: inject.example.com
    admissionReviewVersions: [v1, v1beta1]
    sideEffects: NoneOnDryRun
    clientConfig: { url: "https://hook.example.com/inject" }
    rules: [{ apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"] }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: replicas }
spec:
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConstraints:
    resourceRules:
      [{ apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments], resourceNames: [web] }]
  matchConditions: [{ name: always, expression: "true" }]
  variables: [{ name: limit, expression: "5" }]
  validations: [{ expression: object.spec.replicas <= 5, message: too many replicas, reason: Invalid }]
  auditAnnotations: [{ key: seen, valueExpression: "'yes'" }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: replicas }
spec:
  policyName: replicas
  validationActions: [Deny, Audit]
  paramRef: { name: limits, namespace: shop, parameterNotFoundAction: Deny }
  matchResources: { namespaceSelector: { matchLabels: { guarded: "true" } } }
