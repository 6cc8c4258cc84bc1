Container: &container
  name: { rule: dnsLabel }
  ports: { unique: name }
  env: { rule: warnOfHiddenVariables }
  volumeMounts: { unique: mountPath }
  resources: { rule: hugePagesNeedCpuOrMemory }
  livenessProbe: { rule: livenessOrStartupProbe }
  startupProbe: { rule: livenessOrStartupProbe }
  readinessProbe: { rule: readinessProbe }
  resizePolicy: { gate: InPlacePodVerticalScaling, unique: resourceName }
  restartPolicyRules: { gate: ContainerRestartRules, maxSize: 20 }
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
  claims: { gate: DynamicResourceAllocation, rule: distinctClaims }
ResourceClaim:
  request: { rule: dnsLabel }

EnvVar:
  name: { rule: envName }
EnvVarSource:
  fieldRef: { rule: envFieldPath }
  fileKeyRef: { gate: EnvFiles }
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
  stopSignal: { gate: ContainerStopSignals, empty: false }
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
