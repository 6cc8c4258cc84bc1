# OpenShift's OpenAPI file has no paths, and does not say which types are kinds. A kind's List follows from its name.
apps.openshift.io/v1:
  DeploymentConfig: { plural: deploymentconfigs, namespaced: true, statusSubresource: true }
  DeploymentConfigRollback: { namespaced: true }
  DeploymentLog: { namespaced: true }
  DeploymentLogOptions: { namespaced: true }
  DeploymentRequest: { namespaced: true }
authorization.openshift.io/v1:
  ClusterRole: { plural: clusterroles }
  ClusterRoleBinding: { plural: clusterrolebindings }
  IsPersonalSubjectAccessReview: {}
  LocalResourceAccessReview: { plural: localresourceaccessreviews, namespaced: true }
  LocalSubjectAccessReview: { plural: localsubjectaccessreviews, namespaced: true }
  ResourceAccessReview: { plural: resourceaccessreviews }
  ResourceAccessReviewResponse: {}
  Role: { plural: roles, namespaced: true }
  RoleBinding: { plural: rolebindings, namespaced: true }
  RoleBindingRestriction: { plural: rolebindingrestrictions, namespaced: true }
  SelfSubjectRulesReview: { plural: selfsubjectrulesreviews, namespaced: true }
  SubjectAccessReview: { plural: subjectaccessreviews }
  SubjectAccessReviewResponse: {}
  SubjectRulesReview: { plural: subjectrulesreviews, namespaced: true }
build.openshift.io/v1:
  BinaryBuildRequestOptions: { namespaced: true }
  Build: { plural: builds, namespaced: true }
  BuildConfig: { plural: buildconfigs, namespaced: true }
  BuildLog: { namespaced: true }
  BuildLogOptions: { namespaced: true }
  BuildRequest: { namespaced: true }
image.openshift.io/v1:
  Image: { plural: images }
  ImageSignature: { plural: imagesignatures }
  ImageStream: { plural: imagestreams, namespaced: true, statusSubresource: true }
  ImageStreamImage: { plural: imagestreamimages, namespaced: true }
  ImageStreamImport: { plural: imagestreamimports, namespaced: true }
  ImageStreamLayers: { namespaced: true }
  ImageStreamMapping: { plural: imagestreammappings, namespaced: true }
  ImageStreamTag: { plural: imagestreamtags, namespaced: true }
  ImageTag: { plural: imagetags, namespaced: true }
  SecretList: { listOf: Secret }
project.openshift.io/v1:
  Project: { plural: projects }
  ProjectRequest: { plural: projectrequests }
quota.openshift.io/v1:
  AppliedClusterResourceQuota: { plural: appliedclusterresourcequotas, namespaced: true }
  ClusterResourceQuota: { plural: clusterresourcequotas, statusSubresource: true }
route.openshift.io/v1:
  Route: { plural: routes, namespaced: true, statusSubresource: true }
security.openshift.io/v1:
  PodSecurityPolicyReview: { plural: podsecuritypolicyreviews, namespaced: true }
  PodSecurityPolicySelfSubjectReview: { plural: podsecuritypolicyselfsubjectreviews, namespaced: true }
  PodSecurityPolicySubjectReview: { plural: podsecuritypolicysubjectreviews, namespaced: true }
  RangeAllocation: { plural: rangeallocations }
  SecurityContextConstraints: { plural: securitycontextconstraints }
template.openshift.io/v1:
  BrokerTemplateInstance: { plural: brokertemplateinstances }
  Template: { plural: templates, namespaced: true }
  TemplateInstance: { plural: templateinstances, namespaced: true, statusSubresource: true }
