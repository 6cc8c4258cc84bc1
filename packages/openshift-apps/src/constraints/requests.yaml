DeploymentConfigRollback:
  name: { rule: dnsSubdomain }
  spec: { required: false }
DeploymentConfigRollbackSpec:
  from: { required: false }
  includeReplicationMeta: { required: false }
  includeStrategy: { required: false }
  includeTemplate: { required: false }
  includeTriggers: { required: false }
  revision: { min: 0 }

DeploymentRequest:
  force: { required: false }
  latest: { required: false }
  name: { rule: dnsSubdomain }

DeploymentLogOptions:
  limitBytes: { min: 1 }
  sinceSeconds: { min: 1 }
  tailLines: { min: 0 }
  version: { min: 1 }
