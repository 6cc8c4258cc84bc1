ControllerRevision: { immutable: [data], checksOnlyChanged: [data] }
DaemonSet:
  immutable: [spec.selector]
  advice: &orphan delete the object and create it again (kubectl delete --cascade=orphan keeps its pods running meanwhile)
  skipsNameSince: 34
Deployment: { immutable: [spec.selector], advice: *orphan, skipsNameSince: 0 }
ReplicaSet: { immutable: [spec.selector], advice: *orphan, skipsNameSince: 34 }
StatefulSet:
  immutable: [spec.selector, spec.serviceName, spec.podManagementPolicy]
  advice: *orphan
  skipsNameSince: 0
