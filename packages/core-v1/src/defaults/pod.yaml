Container: &container
  terminationMessagePath: /dev/termination-log
  terminationMessagePolicy: File
EphemeralContainer: *container
ContainerPort:
  protocol: TCP
FileKeySelector:
  optional: false
GRPCAction:
  service: ""
HTTPGetAction:
  path: /
  scheme: HTTP
ObjectFieldSelector:
  apiVersion: v1
Pod:
  spec:
    enableServiceLinks: true
PodSpec:
  dnsPolicy: ClusterFirst
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  terminationGracePeriodSeconds: 30
Probe:
  failureThreshold: 3
  periodSeconds: 10
  successThreshold: 1
  timeoutSeconds: 1
ReplicationControllerSpec:
  replicas: 1
