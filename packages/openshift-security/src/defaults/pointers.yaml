# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
IDRange: { values: [max, min] }
PodSecurityPolicySubjectReviewStatus: { values: [template] }
SecurityContextConstraints:
  values:
    - allowHostDirVolumePlugin
    - allowHostIPC
    - allowHostNetwork
    - allowHostPID
    - allowHostPorts
    - allowPrivilegedContainer
    - fsGroup
    - readOnlyRootFilesystem
    - runAsUser
    - seLinuxContext
    - supplementalGroups
ServiceAccountPodSecurityPolicyReviewStatus: { values: [template] }
