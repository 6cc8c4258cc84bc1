apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: shop }
spec:
  priorityLevelConfiguration: { name: shop }
  matchingPrecedence: 500
  distinguisherMethod: { type: ByUser }
  rules:
    - subjects:
        - { kind: ServiceAccount, serviceAccount: { namespace: shop, name: web } }
        - { kind: User, user: { name: operator } }
        - { kind: Group, group: { name: operators } }
      resourceRules: [{ verbs: [get, list], apiGroups: [""], resources: [pods], namespaces: [shop] }]
      nonResourceRules: [{ verbs: ["*"], nonResourceURLs: [/healthz/*] }]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: shop }
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 10
    lendablePercent: 50
    limitResponse: { type: Queue, queuing: { queues: 16, handSize: 4, queueLengthLimit: 50 } }
