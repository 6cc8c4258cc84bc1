# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
AWSElasticBlockStoreVolumeSource: { values: [partition, readOnly] }
AppArmorProfile: { pointers: [localhostProfile] }
AzureDiskVolumeSource: { pointers: [cachingMode, fsType, kind] }
AzureFilePersistentVolumeSource: { pointers: [secretNamespace], values: [readOnly] }
AzureFileVolumeSource: { values: [readOnly] }
CSIPersistentVolumeSource: { values: [readOnly] }
CSIVolumeSource: { pointers: [fsType] }
CephFSPersistentVolumeSource: { values: [readOnly] }
CephFSVolumeSource: { values: [readOnly] }
CinderPersistentVolumeSource: { values: [readOnly] }
CinderVolumeSource: { values: [readOnly] }
ClusterTrustBundleProjection: { pointers: [name, signerName] }
Container: { pointers: [restartPolicy], values: [resources, stdin, stdinOnce, tty] }
ContainerImage: { values: [sizeBytes] }
ContainerPort: { values: [hostPort] }
ContainerStateTerminated: { values: [signal] }
ContainerStatus: { pointers: [stopSignal], values: [lastState, state] }
EndpointAddress: { pointers: [nodeName] }
EndpointPort: { pointers: [appProtocol] }
EphemeralContainer: { pointers: [restartPolicy], values: [resources, stdin, stdinOnce, tty] }
Event: { values: [count, source] }
EventSeries: { values: [count] }
FCVolumeSource: { values: [readOnly] }
FlexPersistentVolumeSource: { values: [readOnly] }
FlexVolumeSource: { values: [readOnly] }
GCEPersistentDiskVolumeSource: { values: [partition, readOnly] }
GRPCAction: { pointers: [service] }
GlusterfsPersistentVolumeSource: { pointers: [endpointsNamespace], values: [readOnly] }
GlusterfsVolumeSource: { values: [readOnly] }
HostPathVolumeSource: { pointers: [type] }
ISCSIPersistentVolumeSource: { pointers: [initiatorName], values: [chapAuthDiscovery, chapAuthSession, readOnly] }
ISCSIVolumeSource: { pointers: [initiatorName], values: [chapAuthDiscovery, chapAuthSession, readOnly] }
Lifecycle: { pointers: [stopSignal] }
LoadBalancerIngress: { pointers: [ipMode] }
LocalVolumeSource: { pointers: [fsType] }
NFSVolumeSource: { values: [readOnly] }
NodeDaemonEndpoints: { values: [kubeletEndpoint] }
NodeSpec: { values: [unschedulable] }
NodeStatus: { values: [daemonEndpoints, nodeInfo] }
PersistentVolumeClaimSpec: { pointers: [storageClassName, volumeAttributesClassName, volumeMode], values: [resources] }
PersistentVolumeClaimStatus: { pointers: [currentVolumeAttributesClassName] }
PersistentVolumeClaimVolumeSource: { values: [readOnly] }
PersistentVolumeSpec: { pointers: [volumeAttributesClassName, volumeMode] }
PodCondition: { values: [observedGeneration] }
PodDNSConfigOption: { pointers: [value] }
PodResourceClaim: { pointers: [resourceClaimName, resourceClaimTemplateName] }
PodResourceClaimStatus: { pointers: [resourceClaimName] }
PodSchedulingGroup: { pointers: [podGroupName] }
PodSecurityContext: { pointers: [fsGroupChangePolicy, seLinuxChangePolicy, supplementalGroupsPolicy] }
PodSpec: { pointers: [hostnameOverride, preemptionPolicy, runtimeClassName], values: [hostIPC, hostNetwork, hostPID] }
PodStatus: { values: [observedGeneration] }
PodTemplate: { values: [template] }
PodTemplateSpec: { values: [spec] }
PortStatus: { pointers: [error] }
PortworxVolumeSource: { values: [readOnly] }
Probe: { values: [failureThreshold, initialDelaySeconds, periodSeconds, successThreshold, timeoutSeconds] }
QuobyteVolumeSource: { values: [readOnly] }
RBDPersistentVolumeSource: { values: [readOnly] }
RBDVolumeSource: { values: [readOnly] }
ReplicationControllerSpec: { values: [minReadySeconds] }
ReplicationControllerStatus: { values: [availableReplicas, fullyLabeledReplicas, observedGeneration, readyReplicas] }
ResourceFieldSelector: { values: [divisor] }
ResourceHealth: { pointers: [message] }
ScaleIOPersistentVolumeSource: { pointers: [secretRef], values: [readOnly, sslEnabled] }
ScaleIOVolumeSource: { pointers: [secretRef], values: [readOnly, sslEnabled] }
SeccompProfile: { pointers: [localhostProfile] }
SecurityContext: { pointers: [procMount] }
ServicePort: { pointers: [appProtocol], values: [nodePort, targetPort] }
ServiceSpec:
  pointers: [internalTrafficPolicy, ipFamilyPolicy, loadBalancerClass, trafficDistribution]
  values: [healthCheckNodePort, publishNotReadyAddresses]
ServiceStatus: { values: [loadBalancer] }
StorageOSPersistentVolumeSource: { values: [readOnly] }
StorageOSVolumeSource: { values: [readOnly] }
TopologySpreadConstraint: { pointers: [nodeAffinityPolicy, nodeTaintsPolicy] }
TypedLocalObjectReference: { pointers: [apiGroup] }
TypedObjectReference: { pointers: [apiGroup, namespace] }
VolumeMount: { pointers: [mountPropagation, recursiveReadOnly], values: [readOnly] }
VolumeMountStatus: { pointers: [recursiveReadOnly], values: [readOnly] }
WindowsSecurityContextOptions: { pointers: [gmsaCredentialSpec, gmsaCredentialSpecName, runAsUserName] }
