# Swagger files have no enums, so a refresh carries the known values forward. These are the values that a release
# introduced, and the enums of fields that it added or first marked as one, by package, type and field. The source is
# the `+enum` types of kubernetes/api at the release's tag.
"1.35":
  core-v1:
    Toleration.operator: [Gt, Lt]
  resource-v1:
    DeviceAllocationConfiguration.source: [FromClaim, FromClass]
    DeviceSubRequest.allocationMode: [All, ExactCount]
    DeviceTaint.effect: [None]
    DeviceToleration.effect: [None]
    ExactDeviceRequest.allocationMode: [All, ExactCount]
  resource-v1alpha3:
    DeviceTaint.effect: [None]
  resource-v1beta1:
    DeviceAllocationConfiguration.source: [FromClaim, FromClass]
    DeviceRequest.allocationMode: [All, ExactCount]
    DeviceSubRequest.allocationMode: [All, ExactCount]
    DeviceTaint.effect: [None]
    DeviceToleration.effect: [None]
  resource-v1beta2:
    DeviceAllocationConfiguration.source: [FromClaim, FromClass]
    DeviceSubRequest.allocationMode: [All, ExactCount]
    DeviceTaint.effect: [None]
    DeviceToleration.effect: [None]
    ExactDeviceRequest.allocationMode: [All, ExactCount]
"1.36":
  admissionregistration-v1:
    MutatingAdmissionPolicySpec.failurePolicy: [Fail, Ignore]
    MutatingAdmissionPolicySpec.reinvocationPolicy: [IfNeeded, Never]
    Mutation.patchType: [ApplyConfiguration, JSONPatch]
  scheduling-v1alpha2:
    PodGroupSpec.disruptionMode: [Pod, PodGroup]
    PodGroupTemplate.disruptionMode: [Pod, PodGroup]
