DeploymentConfigSpec:
  minReadySeconds: { min: 0 }
  replicas: { min: 0 }
  revisionHistoryLimit: { min: 0 }
  template: { required: true, rule: longRunningTemplate }

DeploymentStrategy:
  activeDeadlineSeconds: { min: 0 }
  annotations: { rule: annotations }
  labels: { rule: labels }
  type: { enum: [Rolling, Recreate, Custom] }
RollingDeploymentStrategyParams:
  intervalSeconds: { min: 1 }
  maxSurge: { rule: intOrPercent }
  maxUnavailable: { rule: intOrPercentUpTo100 }
  timeoutSeconds: { min: 1 }
  updatePeriodSeconds: { min: 1 }
RecreateDeploymentStrategyParams:
  timeoutSeconds: { min: 1 }

# In the variables of the deployer and of a hook, OpenShift checks only the names.
CustomDeploymentStrategyParams:
  environment: { level: decode }
# A hook's container defaults to the template's only one.
ExecNewPodHook:
  containerName: { required: false }
  env: { level: decode }
TagImageHook:
  containerName: { required: false }

DeploymentTriggerPolicy:
  type: { required: true }
# Only a trigger of type ImageChange reads these.
DeploymentTriggerImageChangeParams:
  from: { required: false }
