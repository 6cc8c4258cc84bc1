Deployment:
  spec: { required: true }
DeploymentSpec:
  replicas: &count { min: 0 }
  minReadySeconds: *count
  revisionHistoryLimit: *count
  template: { rule: longRunningTemplate }
RollingUpdateDeployment:
  maxSurge: { rule: intOrPercent }
  maxUnavailable: { rule: intOrPercentUpTo100 }

ReplicaSet:
  spec: { required: true }
ReplicaSetSpec:
  replicas: *count
  minReadySeconds: *count
  template: { required: true, rule: longRunningTemplate }

DaemonSet:
  spec: { required: true }
DaemonSetSpec:
  minReadySeconds: *count
  revisionHistoryLimit: *count
  template: { rule: longRunningTemplate }

StatefulSet:
  $name: dnsLabel
  spec: { required: true }
StatefulSetSpec:
  replicas: *count
  minReadySeconds: *count
  # The rule checks these in full, once it has changed them as the controller will.
  template: { level: schema }
  volumeClaimTemplates: { level: schema }
StatefulSetOrdinals:
  start: *count
StatefulSetPersistentVolumeClaimRetentionPolicy:
  whenDeleted: &retention { enum: [Retain, Delete] }
  whenScaled: *retention
RollingUpdateStatefulSetStrategy:
  partition: *count
  maxUnavailable: { gate: MaxUnavailableStatefulSet, rule: maxUnavailablePods }

ControllerRevision:
  data: { required: true }
  revision: { required: false, min: 0 }
$alone: { RollingUpdateDaemonSet: verifyDaemonSetRollingUpdate }
DeploymentStatus: &terminating
  terminatingReplicas: { gate: DeploymentReplicaSetTerminatingReplicas }
ReplicaSetStatus: *terminating
