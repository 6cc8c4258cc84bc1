# Most manifests lack these.
$rare: [DeploymentCondition, DeploymentStatus, DeploymentStrategy, RollingUpdateDeployment]
