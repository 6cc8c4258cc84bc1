apiVersion: events.k8s.io/v1
kind: Event
metadata: { name: web.1, namespace: default }
eventTime: "2030-01-02T03:04:05.000000Z"
regarding: { kind: Pod, name: web, namespace: default }
reportingController: example.com/agent
reportingInstance: agent-1
action: Start
reason: Started
type: Normal
series: { count: 2, lastObservedTime: "2030-01-02T03:05:05.000000Z" }
