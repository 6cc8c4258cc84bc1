# Kinds that the API server warns of, by package. OpenAPI does not say which they are: the source is the lifecycle
# methods of kubernetes/api. A kind that went without ever being warned of has the first release that lacks it, so that
# the error there names its replacement.
admissionregistration-v1alpha1:
  MutatingAdmissionPolicy:
    { since: "1.35", replacement: admissionregistration.k8s.io/v1 MutatingAdmissionPolicy (v1beta1 before 1.36) }
  MutatingAdmissionPolicyBinding:
    { since: "1.35", replacement: admissionregistration.k8s.io/v1 MutatingAdmissionPolicyBinding (v1beta1 before 1.36) }
  ValidatingAdmissionPolicy: { since: "1.32", replacement: admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy }
  ValidatingAdmissionPolicyBinding:
    { since: "1.32", replacement: admissionregistration.k8s.io/v1 ValidatingAdmissionPolicyBinding }
admissionregistration-v1beta1:
  ValidatingAdmissionPolicy: { since: "1.31", replacement: admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy }
  ValidatingAdmissionPolicyBinding:
    { since: "1.31", replacement: admissionregistration.k8s.io/v1 ValidatingAdmissionPolicyBinding }
authentication-v1alpha1:
  SelfSubjectReview: { since: "1.29", replacement: authentication.k8s.io/v1 SelfSubjectReview }
authentication-v1beta1:
  SelfSubjectReview: { since: "1.30", replacement: authentication.k8s.io/v1 SelfSubjectReview }
certificates-v1alpha1:
  ClusterTrustBundle: { since: "1.34", replacement: certificates.k8s.io/v1beta1 ClusterTrustBundle }
  PodCertificateRequest: { since: "1.35", replacement: certificates.k8s.io/v1beta1 PodCertificateRequest }
coordination-v1alpha1:
  LeaseCandidate: { since: "1.32", replacement: coordination.k8s.io/v1beta1 LeaseCandidate (v1alpha2 in 1.32) }
coordination-v1alpha2:
  LeaseCandidate: { since: "1.35", replacement: coordination.k8s.io/v1beta1 LeaseCandidate }
coordination-v1beta1:
  LeaseCandidate: { since: "1.36" }
core-v1:
  ComponentStatus: { since: "1.19" }
  Endpoints: { since: "1.33", replacement: discovery.k8s.io/v1 EndpointSlice }
flowcontrol-v1beta3:
  FlowSchema: { since: "1.29", replacement: flowcontrol.apiserver.k8s.io/v1 FlowSchema }
  PriorityLevelConfiguration: { since: "1.29", replacement: flowcontrol.apiserver.k8s.io/v1 PriorityLevelConfiguration }
networking-v1beta1:
  IPAddress: { since: "1.34", replacement: networking.k8s.io/v1 IPAddress }
  ServiceCIDR: { since: "1.34", replacement: networking.k8s.io/v1 ServiceCIDR }
resource-v1alpha3:
  DeviceClass: { since: "1.34", replacement: resource.k8s.io/v1 DeviceClass }
  ResourceClaim: { since: "1.34", replacement: resource.k8s.io/v1 ResourceClaim }
  ResourceClaimTemplate: { since: "1.34", replacement: resource.k8s.io/v1 ResourceClaimTemplate }
  ResourceSlice: { since: "1.34", replacement: resource.k8s.io/v1 ResourceSlice }
  DeviceTaintRule: { since: "1.36", replacement: resource.k8s.io/v1beta2 DeviceTaintRule }
resource-v1beta1:
  DeviceClass: { since: "1.35", replacement: resource.k8s.io/v1 DeviceClass }
  ResourceClaim: { since: "1.35", replacement: resource.k8s.io/v1 ResourceClaim }
  ResourceClaimTemplate: { since: "1.35", replacement: resource.k8s.io/v1 ResourceClaimTemplate }
  ResourceSlice: { since: "1.35", replacement: resource.k8s.io/v1 ResourceSlice }
resource-v1beta2:
  DeviceClass: { since: "1.36", replacement: resource.k8s.io/v1 DeviceClass }
  ResourceClaim: { since: "1.36", replacement: resource.k8s.io/v1 ResourceClaim }
  ResourceClaimTemplate: { since: "1.36", replacement: resource.k8s.io/v1 ResourceClaimTemplate }
  ResourceSlice: { since: "1.36", replacement: resource.k8s.io/v1 ResourceSlice }
storage-v1alpha1:
  VolumeAttributesClass: { since: "1.32", replacement: storage.k8s.io/v1 VolumeAttributesClass (v1beta1 before 1.34) }
storage-v1beta1:
  VolumeAttributesClass: { since: "1.34", replacement: storage.k8s.io/v1 VolumeAttributesClass }
storagemigration-v1alpha1:
  StorageVersionMigration:
    { since: "1.33", replacement: storagemigration.k8s.io/v1beta1 StorageVersionMigration from 1.35 }
