DeploymentConfigSpec:
  triggers: [{ type: ConfigChange }]
DeploymentStrategy:
  activeDeadlineSeconds: 21600
  type: Rolling
RecreateDeploymentStrategyParams:
  timeoutSeconds: 600
RollingDeploymentStrategyParams:
  intervalSeconds: 1
  timeoutSeconds: 600
  updatePeriodSeconds: 1
