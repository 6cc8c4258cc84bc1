// The kinds that the oldest shipped release no longer serves. Those removed later have a package, which knows its span.

const NETWORKING = "networking.k8s.io/v1";
const RBAC_KINDS = "ClusterRole ClusterRoleBinding Role RoleBinding";
const FLOW_KINDS = "FlowSchema PriorityLevelConfiguration";
const POD_SECURITY = "use Pod Security Admission or an admission policy";
const RESOURCE_API = "use resource.k8s.io/v1 (v1alpha3 or v1beta1 before 1.34)";

/** `release` is the first without the kinds. With no `advice`, they live on in their group's v1. */
type Removal = [apiVersion: string, kinds: string, release: string, advice?: string];

const noReplacement = (instead?: string): string => `it has no replacement${instead ? `, so ${instead}` : ""}`;

const REMOVALS: Removal[] = [
  ["admissionregistration.k8s.io/v1alpha1", "InitializerConfiguration", "1.14", noReplacement("use a webhook")],
  ["admissionregistration.k8s.io/v1beta1", "MutatingWebhookConfiguration ValidatingWebhookConfiguration", "1.22"],
  ["apiextensions.k8s.io/v1beta1", "CustomResourceDefinition", "1.22"],
  ["apiregistration.k8s.io/v1beta1", "APIService", "1.22"],
  ["apps/v1beta1", "ControllerRevision Deployment StatefulSet", "1.16"],
  ["apps/v1beta1", "DeploymentRollback", "1.16", noReplacement("use kubectl rollout undo")],
  ["apps/v1beta1", "Scale", "1.16", "use autoscaling/v1"],
  ["apps/v1beta2", "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet", "1.16"],
  ["apps/v1beta2", "Scale", "1.16", "use autoscaling/v1"],
  ["auditregistration.k8s.io/v1alpha1", "AuditSink", "1.19", noReplacement()],
  ["authentication.k8s.io/v1beta1", "TokenReview", "1.22"],
  ["authorization.k8s.io/v1beta1", "LocalSubjectAccessReview SubjectAccessReview", "1.22"],
  ["authorization.k8s.io/v1beta1", "SelfSubjectAccessReview SelfSubjectRulesReview", "1.22"],
  ["autoscaling/v2beta1", "HorizontalPodAutoscaler", "1.25", "use autoscaling/v2"],
  ["autoscaling/v2beta2", "HorizontalPodAutoscaler", "1.26", "use autoscaling/v2"],
  ["batch/v1beta1", "CronJob", "1.25"],
  ["batch/v2alpha1", "CronJob", "1.21"],
  ["certificates.k8s.io/v1beta1", "CertificateSigningRequest", "1.22"],
  ["coordination.k8s.io/v1beta1", "Lease", "1.22"],
  ["discovery.k8s.io/v1alpha1", "EndpointSlice", "1.21"],
  ["discovery.k8s.io/v1beta1", "EndpointSlice", "1.25"],
  ["events.k8s.io/v1beta1", "Event", "1.25"],
  ["extensions/v1beta1", "DaemonSet Deployment ReplicaSet", "1.16", "use apps/v1"],
  ["extensions/v1beta1", "DeploymentRollback", "1.16", noReplacement("use kubectl rollout undo")],
  ["extensions/v1beta1", "Ingress", "1.22", `use ${NETWORKING}`],
  ["extensions/v1beta1", "NetworkPolicy", "1.16", `use ${NETWORKING}`],
  ["extensions/v1beta1", "PodSecurityPolicy", "1.16", noReplacement(POD_SECURITY)],
  ["extensions/v1beta1", "Scale", "1.16", "use autoscaling/v1"],
  ["flowcontrol.apiserver.k8s.io/v1alpha1", FLOW_KINDS, "1.21"],
  ["flowcontrol.apiserver.k8s.io/v1beta1", FLOW_KINDS, "1.26"],
  ["flowcontrol.apiserver.k8s.io/v1beta2", FLOW_KINDS, "1.29"],
  ["networking.k8s.io/v1alpha1", "ClusterCIDR", "1.29", noReplacement()],
  ["networking.k8s.io/v1alpha1", "IPAddress ServiceCIDR", "1.31", `use ${NETWORKING} (v1beta1 before 1.33)`],
  ["networking.k8s.io/v1beta1", "Ingress IngressClass", "1.22"],
  ["node.k8s.io/v1alpha1", "RuntimeClass", "1.24"],
  ["node.k8s.io/v1beta1", "RuntimeClass", "1.25"],
  ["policy/v1beta1", "PodDisruptionBudget", "1.25"],
  ["policy/v1beta1", "PodSecurityPolicy", "1.25", noReplacement(POD_SECURITY)],
  ["rbac.authorization.k8s.io/v1alpha1", RBAC_KINDS, "1.23"],
  ["rbac.authorization.k8s.io/v1beta1", RBAC_KINDS, "1.22"],
  ["resource.k8s.io/v1alpha1", "PodScheduling", "1.27", noReplacement()],
  ["resource.k8s.io/v1alpha1", "ResourceClaim ResourceClaimTemplate", "1.27", RESOURCE_API],
  ["resource.k8s.io/v1alpha1", "ResourceClass", "1.27", "use resource.k8s.io/v1 DeviceClass"],
  ["resource.k8s.io/v1alpha2", "PodSchedulingContext", "1.31", noReplacement()],
  ["resource.k8s.io/v1alpha2", "ResourceClaim ResourceClaimTemplate ResourceSlice", "1.31", RESOURCE_API],
  ["resource.k8s.io/v1alpha2", "ResourceClaimParameters ResourceClassParameters", "1.31", noReplacement()],
  ["resource.k8s.io/v1alpha2", "ResourceClass", "1.31", "use resource.k8s.io/v1 DeviceClass"],
  ["scheduling.k8s.io/v1alpha1", "PriorityClass", "1.23"],
  ["scheduling.k8s.io/v1beta1", "PriorityClass", "1.22"],
  ["settings.k8s.io/v1alpha1", "PodPreset", "1.20", noReplacement("use a mutating webhook or admission policy")],
  ["storage.k8s.io/v1alpha1", "CSIStorageCapacity VolumeAttachment", "1.24"],
  ["storage.k8s.io/v1beta1", "CSIDriver CSINode StorageClass VolumeAttachment", "1.22"],
  ["storage.k8s.io/v1beta1", "CSIStorageCapacity", "1.27"],
];

/** Undefined unless the kind, or the kind that it lists, was removed. */
export function describeRemoval(apiVersion: string, kind: string): string | undefined {
  const itemKind = kind.replace(/List$/, "");
  const removal = REMOVALS.find(([version, kinds]) => version === apiVersion && kinds.split(" ").includes(itemKind));
  if (!removal) return undefined;
  const [, , release, advice = `use ${apiVersion.replace(/\/.*/, "/v1")}`] = removal;
  return `${apiVersion} ${kind} was removed in Kubernetes ${release}; ${advice}`;
}
