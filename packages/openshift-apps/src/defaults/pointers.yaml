# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
DeploymentConfigRollbackSpec: { values: [revision] }
DeploymentConfigSpec: { pointers: [triggers], values: [minReadySeconds, paused, replicas, strategy, test] }
DeploymentConfigStatus:
  values:
    - availableReplicas
    - latestVersion
    - observedGeneration
    - readyReplicas
    - replicas
    - unavailableReplicas
    - updatedReplicas
DeploymentLogOptions: { values: [follow, nowait, previous, timestamps] }
DeploymentStrategy: { values: [resources] }
DeploymentTriggerImageChangeParams: { values: [automatic] }
