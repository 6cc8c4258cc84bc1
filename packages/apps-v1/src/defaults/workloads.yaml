DaemonSetSpec:
  revisionHistoryLimit: 10
DaemonSetUpdateStrategy:
  type: RollingUpdate
RollingUpdateDaemonSet:
  maxSurge: 0
  maxUnavailable: 1
DeploymentSpec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
DeploymentStrategy:
  type: RollingUpdate
RollingUpdateDeployment:
  maxSurge: 25%
  maxUnavailable: 25%
ReplicaSetSpec:
  replicas: 1
StatefulSetSpec:
  persistentVolumeClaimRetentionPolicy: {}
  podManagementPolicy: OrderedReady
  replicas: 1
  revisionHistoryLimit: 10
StatefulSetPersistentVolumeClaimRetentionPolicy:
  whenDeleted: Retain
  whenScaled: Retain
RollingUpdateStatefulSetStrategy:
  maxUnavailable: 1
  partition: 0
