Container: &container
  name: { rule: dnsLabel }
  ports: { unique: name }
  env: { rule: warnOfHiddenVariables }
  volumeMounts: { unique: mountPath }
  resources: { rule: hugePagesCompanion }
  livenessProbe: { rule: stoppingProbe }
  startupProbe: { rule: stoppingProbe }
  readinessProbe: { rule: watchingProbe }
  resizePolicy: { gatedBefore: "1.33", unique: resourceName }
  restartPolicyRules: { gatedBefore: "1.35", maxSize: 20 }
EphemeralContainer: *container
ContainerPort:
  name: { rule: portName }
  containerPort: { min: 1, max: 65535 }
  hostPort: { min: 0, max: 65535 }
ContainerResizePolicy:
  resourceName: { enum: [cpu, memory] }
  restartPolicy: { enum: [NotRequired, RestartContainer] }
ContainerRestartRule:
  exitCodes: { required: true }
ContainerRestartRuleOnExitCodes:
  operator: { enum: [In, NotIn] }
  values: { maxSize: 255 }

ResourceRequirements:
  claims: { gatedBefore: "1.34", rule: distinctClaims }
ResourceClaim:
  request: { rule: dnsLabel }

EnvVar:
  name: { rule: envName }
EnvVarSource:
  fieldRef: { rule: envFieldPath }
  fileKeyRef: { gatedBefore: "1.35" }
ConfigMapKeySelector: &keySelector
  name: { required: true, rule: dnsSubdomain }
  key: { rule: configKey }
SecretKeySelector: *keySelector
FileKeySelector:
  key: { rule: envName }
  path: { rule: pathWithoutBacksteps }
EnvFromSource:
  prefix: { rule: envName }
ConfigMapEnvSource: &envSource
  name: { required: true, rule: envSourceName }
SecretEnvSource: *envSource

VolumeMount:
  subPath: { rule: relativePath }
  subPathExpr: { rule: relativePath }
  mountPropagation: { empty: false }
  recursiveReadOnly: { empty: false, enum: [Disabled, IfPossible, Enabled] }
VolumeDevice:
  devicePath: { rule: pathWithoutBacksteps }

Probe:
  initialDelaySeconds: { min: 0 }
  timeoutSeconds: { min: 0 }
  periodSeconds: { min: 0 }
  successThreshold: { min: 0 }
  failureThreshold: { min: 0 }
  terminationGracePeriodSeconds: { min: 1 }
Lifecycle:
  # Dropped by a feature gate that no release turns on.
  stopSignal: { level: decode }
ExecAction:
  command: { required: true }
HTTPGetAction:
  port: { rule: portNumberOrName }
HTTPHeader:
  name: { rule: headerName }
  value: { required: false }
TCPSocketAction:
  port: { rule: portNumberOrName }
GRPCAction:
  port: { min: 1, max: 65535 }
SleepAction:
  seconds: { required: false }
