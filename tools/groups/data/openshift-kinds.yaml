# OpenShift's OpenAPI file has no paths, and does not say which types are kinds. A kind's List follows from its name.
apps.openshift.io/v1:
  DeploymentConfig: { plural: deploymentconfigs, namespaced: true, statusSubresource: true }
  DeploymentConfigRollback: { namespaced: true }
  DeploymentLog: { namespaced: true }
  DeploymentLogOptions: { namespaced: true }
  DeploymentRequest: { namespaced: true }
