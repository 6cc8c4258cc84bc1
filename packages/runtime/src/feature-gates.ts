// The feature gates of kube-apiserver that change a verdict or a stored object. The releases are from Kubernetes' own
// list, versioned_feature_list.yaml. Each gate is a constant, so that a bundle holds only those that its kinds read.

/** A gate, and the first release that has it on by default. Without one, it is off in every shipped release. */
export type FeatureGate = readonly [name: string, enabledSince?: number];

export const AuthorizeWithSelectors: FeatureGate = ["AuthorizeWithSelectors", 32];
export const ClusterTrustBundleProjection: FeatureGate = ["ClusterTrustBundleProjection"];
export const ContainerRestartRules: FeatureGate = ["ContainerRestartRules", 35];
export const ContainerStopSignals: FeatureGate = ["ContainerStopSignals"];
export const CrossNamespaceVolumeDataSource: FeatureGate = ["CrossNamespaceVolumeDataSource"];
export const CSIServiceAccountTokenSecrets: FeatureGate = ["CSIServiceAccountTokenSecrets", 35];
export const DeploymentReplicaSetTerminatingReplicas: FeatureGate = ["DeploymentReplicaSetTerminatingReplicas", 35];
export const DRAAdminAccess: FeatureGate = ["DRAAdminAccess", 34];
export const DRAConsumableCapacity: FeatureGate = ["DRAConsumableCapacity", 36];
export const DRADeviceBindingConditions: FeatureGate = ["DRADeviceBindingConditions", 36];
export const DRADeviceTaints: FeatureGate = ["DRADeviceTaints", 36];
export const DRAExtendedResource: FeatureGate = ["DRAExtendedResource", 36];
export const DRAListTypeAttributes: FeatureGate = ["DRAListTypeAttributes"];
export const DRANodeAllocatableResources: FeatureGate = ["DRANodeAllocatableResources"];
export const DRAPartitionableDevices: FeatureGate = ["DRAPartitionableDevices", 36];
export const DRAPrioritizedList: FeatureGate = ["DRAPrioritizedList", 34];
export const DRAResourceClaimDeviceStatus: FeatureGate = ["DRAResourceClaimDeviceStatus", 33];
export const DRAWorkloadResourceClaims: FeatureGate = ["DRAWorkloadResourceClaims"];
export const DynamicResourceAllocation: FeatureGate = ["DynamicResourceAllocation", 34];
export const EnvFiles: FeatureGate = ["EnvFiles", 35];
export const GenericWorkload: FeatureGate = ["GenericWorkload"];
export const HostnameOverride: FeatureGate = ["HostnameOverride", 35];
export const HPAConfigurableTolerance: FeatureGate = ["HPAConfigurableTolerance", 35];
export const HPAScaleToZero: FeatureGate = ["HPAScaleToZero"];
export const ImageVolume: FeatureGate = ["ImageVolume", 35];
export const ImageVolumeWithDigest: FeatureGate = ["ImageVolumeWithDigest"];
export const InPlacePodLevelResourcesVerticalScaling: FeatureGate = ["InPlacePodLevelResourcesVerticalScaling", 36];
export const InPlacePodVerticalScaling: FeatureGate = ["InPlacePodVerticalScaling", 33];
export const InPlacePodVerticalScalingInitContainers: FeatureGate = ["InPlacePodVerticalScalingInitContainers", 36];
export const JobManagedBy: FeatureGate = ["JobManagedBy", 32];
export const MatchLabelKeysInPodTopologySpreadSelectorMerge: FeatureGate = [
  "MatchLabelKeysInPodTopologySpreadSelectorMerge",
  34,
];
export const MaxUnavailableStatefulSet: FeatureGate = ["MaxUnavailableStatefulSet"];
export const MutableCSINodeAllocatableCount: FeatureGate = ["MutableCSINodeAllocatableCount", 35];
export const MutablePodResourcesForSuspendedJobs: FeatureGate = ["MutablePodResourcesForSuspendedJobs", 36];
export const MutablePVNodeAffinity: FeatureGate = ["MutablePVNodeAffinity"];
export const MutableSchedulingDirectivesForSuspendedJobs: FeatureGate = [
  "MutableSchedulingDirectivesForSuspendedJobs",
  36,
];
export const MutatingAdmissionPolicy: FeatureGate = ["MutatingAdmissionPolicy", 36];
export const NodeDeclaredFeatures: FeatureGate = ["NodeDeclaredFeatures", 36];
export const PodLevelResources: FeatureGate = ["PodLevelResources", 34];
export const PodLifecycleSleepActionAllowZero: FeatureGate = ["PodLifecycleSleepActionAllowZero", 33];
export const PodObservedGenerationTracking: FeatureGate = ["PodObservedGenerationTracking", 34];
export const PreferSameTrafficDistribution: FeatureGate = ["PreferSameTrafficDistribution", 34];
export const ProcMountType: FeatureGate = ["ProcMountType", 33];
export const RecoverVolumeExpansionFailure: FeatureGate = ["RecoverVolumeExpansionFailure", 32];
export const RelaxedDNSSearchValidation: FeatureGate = ["RelaxedDNSSearchValidation", 33];
export const RelaxedEnvironmentVariableValidation: FeatureGate = ["RelaxedEnvironmentVariableValidation", 32];
export const RelaxedServiceNameValidation: FeatureGate = ["RelaxedServiceNameValidation", 36];
export const ResourceHealthStatus: FeatureGate = ["ResourceHealthStatus", 36];
export const RestartAllContainersOnContainerExits: FeatureGate = ["RestartAllContainersOnContainerExits", 36];
export const SELinuxChangePolicy: FeatureGate = ["SELinuxChangePolicy", 33];
export const SELinuxMount: FeatureGate = ["SELinuxMount"];
export const StrictIPCIDRValidation: FeatureGate = ["StrictIPCIDRValidation", 36];
export const SupplementalGroupsPolicy: FeatureGate = ["SupplementalGroupsPolicy", 33];
export const TaintTolerationComparisonOperators: FeatureGate = ["TaintTolerationComparisonOperators"];
export const TopologyAwareWorkloadScheduling: FeatureGate = ["TopologyAwareWorkloadScheduling"];
export const UserNamespacesHostNetworkSupport: FeatureGate = ["UserNamespacesHostNetworkSupport"];
export const UserNamespacesSupport: FeatureGate = ["UserNamespacesSupport", 33];
export const VolumeAttributesClass: FeatureGate = ["VolumeAttributesClass", 34];
export const VolumeLimitScaling: FeatureGate = ["VolumeLimitScaling"];
export const WorkloadAwarePreemption: FeatureGate = ["WorkloadAwarePreemption"];

/** Every gate above, with the first release that has it, and the first in which it can no longer be switched off. */
export const FEATURE_GATES: readonly (readonly [gate: FeatureGate, addedIn: number, lockedSince?: number])[] = [
  [AuthorizeWithSelectors, 31, 34],
  [ClusterTrustBundleProjection, 29],
  [ContainerRestartRules, 34],
  [ContainerStopSignals, 33],
  [CrossNamespaceVolumeDataSource, 26],
  [CSIServiceAccountTokenSecrets, 35, 36],
  [DeploymentReplicaSetTerminatingReplicas, 33],
  [DRAAdminAccess, 32, 36],
  [DRAConsumableCapacity, 34],
  [DRADeviceBindingConditions, 34],
  [DRADeviceTaints, 33],
  [DRAExtendedResource, 34],
  [DRAListTypeAttributes, 36],
  [DRANodeAllocatableResources, 36],
  [DRAPartitionableDevices, 33],
  [DRAPrioritizedList, 33],
  [DRAResourceClaimDeviceStatus, 32],
  [DRAWorkloadResourceClaims, 36],
  [DynamicResourceAllocation, 26, 35],
  [EnvFiles, 34],
  [GenericWorkload, 35],
  [HostnameOverride, 34],
  [HPAConfigurableTolerance, 33],
  [HPAScaleToZero, 16],
  [ImageVolume, 31, 36],
  [ImageVolumeWithDigest, 35],
  [InPlacePodLevelResourcesVerticalScaling, 35],
  [InPlacePodVerticalScaling, 27, 35],
  [InPlacePodVerticalScalingInitContainers, 36],
  [JobManagedBy, 30, 35],
  [MatchLabelKeysInPodTopologySpreadSelectorMerge, 34],
  [MaxUnavailableStatefulSet, 24],
  [MutableCSINodeAllocatableCount, 33, 36],
  [MutablePodResourcesForSuspendedJobs, 35],
  [MutablePVNodeAffinity, 35],
  [MutableSchedulingDirectivesForSuspendedJobs, 35],
  [MutatingAdmissionPolicy, 30],
  [NodeDeclaredFeatures, 35],
  [PodLevelResources, 32],
  [PodLifecycleSleepActionAllowZero, 32, 34],
  [PodObservedGenerationTracking, 33, 35],
  [PreferSameTrafficDistribution, 33, 35],
  [ProcMountType, 12, 36],
  [RecoverVolumeExpansionFailure, 23, 34],
  [RelaxedDNSSearchValidation, 32, 34],
  [RelaxedEnvironmentVariableValidation, 30, 34],
  [RelaxedServiceNameValidation, 34],
  [ResourceHealthStatus, 31],
  [RestartAllContainersOnContainerExits, 35],
  [SELinuxChangePolicy, 32, 36],
  [SELinuxMount, 30],
  [StrictIPCIDRValidation, 33],
  [SupplementalGroupsPolicy, 31, 35],
  [TaintTolerationComparisonOperators, 35],
  [TopologyAwareWorkloadScheduling, 36],
  [UserNamespacesHostNetworkSupport, 35],
  [UserNamespacesSupport, 25, 36],
  [VolumeAttributesClass, 29, 36],
  [VolumeLimitScaling, 35],
  [WorkloadAwarePreemption, 36],
];

export function featureGate(name: string): FeatureGate | undefined {
  return FEATURE_GATES.find(([[known]]) => known === name)?.[0];
}
