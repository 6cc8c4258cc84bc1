apiVersion: authorization.k8s.io/v1
kind: SubjectAccessReview
spec:
  user: operator
  resourceAttributes:
    verb: list
    resource: pods
    fieldSelector: { requirements: [{ key: spec.nodeName, operator: In, values: [node-1] }] }
    labelSelector: { rawSelector: app=web }
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectAccessReview
spec: { nonResourceAttributes: { verb: get, path: /metrics } }
---
apiVersion: authorization.k8s.io/v1
kind: LocalSubjectAccessReview
metadata: { namespace: shop }
spec: { groups: [operators], resourceAttributes: { namespace: shop, verb: get, resource: pods } }
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectRulesReview
spec: { namespace: shop }
