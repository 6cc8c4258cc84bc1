# What a write to a status loses while a feature gate is off.
ContainerStatus:
  allocatedResources: { gate: InPlacePodVerticalScaling }
  allocatedResourcesStatus: { gate: ResourceHealthStatus }
  resources: { gate: InPlacePodVerticalScaling }
  user: { gate: SupplementalGroupsPolicy }
NodeStatus:
  declaredFeatures: { gate: NodeDeclaredFeatures }
  features: { gate: SupplementalGroupsPolicy }
PersistentVolumeClaimStatus:
  allocatedResourceStatuses: { gate: RecoverVolumeExpansionFailure }
  allocatedResources: { gate: RecoverVolumeExpansionFailure }
  currentVolumeAttributesClassName: { gate: VolumeAttributesClass }
  modifyVolumeStatus: { gate: VolumeAttributesClass }
PodCondition:
  observedGeneration: { gate: PodObservedGenerationTracking }
PodStatus:
  allocatedResources: { gate: InPlacePodLevelResourcesVerticalScaling }
  extendedResourceClaimStatus: { gate: DRAExtendedResource }
  nodeAllocatableResourceClaimStatuses: { gate: DRANodeAllocatableResources }
  observedGeneration: { gate: PodObservedGenerationTracking }
  resourceClaimStatuses: { gate: DynamicResourceAllocation }
  resources: { gate: InPlacePodLevelResourcesVerticalScaling }
VolumeMountStatus:
  volumeStatus: { gate: ImageVolumeWithDigest }
