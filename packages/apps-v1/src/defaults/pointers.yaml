# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
DaemonSetSpec: { pointers: [selector], values: [minReadySeconds, updateStrategy] }
DaemonSetStatus: { values: [numberAvailable, numberUnavailable, observedGeneration, updatedNumberScheduled] }
DeploymentSpec: { pointers: [selector], values: [minReadySeconds, paused, strategy] }
DeploymentStatus:
  values: [availableReplicas, observedGeneration, readyReplicas, replicas, unavailableReplicas, updatedReplicas]
ReplicaSetSpec: { pointers: [selector], values: [minReadySeconds, template] }
ReplicaSetStatus: { values: [availableReplicas, fullyLabeledReplicas, observedGeneration, readyReplicas] }
StatefulSetOrdinals: { values: [start] }
StatefulSetSpec: { pointers: [selector], values: [minReadySeconds, updateStrategy] }
StatefulSetStatus: { values: [availableReplicas, currentReplicas, observedGeneration, readyReplicas, updatedReplicas] }
