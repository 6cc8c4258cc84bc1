Build:
  spec: { required: true }
  status: { level: decode }
BuildConfig:
  status: { level: decode }
BuildSpec:
  completionDeadlineSeconds: { min: 1 }
  nodeSelector: { rule: labels }
  # OpenShift checks none of this until it makes the build's pod.
  resources: { level: decode }
BuildConfigSpec:
  completionDeadlineSeconds: { min: 1 }
  failedBuildsHistoryLimit: { min: 0 }
  nodeSelector: { rule: labels }
  resources: { level: decode }
  runPolicy: { enum: [Parallel, Serial, SerialLatestOnly] }
  successfulBuildsHistoryLimit: { min: 0 }
  # Which triggers count depends on their type and on the strategy, so a rule checks them.
  triggers: { level: decode }
WebHookTrigger:
  secret: { secret: true }

BuildSource:
  dockerfile: { maxSize: 60000 }
  sourceSecret: { rule: namedSecret }
GitBuildSource:
  # A URL may hold a password.
  uri: { rule: gitUrl, secret: true }
BinaryBuildSource:
  asFile: { rule: plainFileName }
ImageSource:
  from: { rule: inputImage }
  pullSecret: { rule: namedSecret }
ImageSourcePath:
  destinationDir: { rule: pathInSource }
  sourcePath: { rule: absolutePath }
SecretBuildSource:
  destinationDir: { rule: pathNotAbove }
  secret: { rule: namedObject }
ConfigMapBuildSource:
  configMap: { rule: namedObject }
  destinationDir: { rule: pathNotAbove }

# Of a variable, OpenShift checks only what buildVariables does.
DockerBuildStrategy:
  buildArgs: { level: decode }
  dockerfilePath: { rule: pathInSource }
  env: { level: decode }
  from: { rule: builderImage }
  imageOptimizationPolicy: { enum: [None, SkipLayers, SkipLayersAndWarn], empty: false }
  pullSecret: { rule: namedSecret }
SourceBuildStrategy:
  env: { level: decode }
  from: { rule: builderImage }
  pullSecret: { rule: namedSecret }
CustomBuildStrategy:
  env: { level: decode }
  from: { rule: builderImage }
  pullSecret: { rule: namedSecret }
  secrets: { level: decode }
JenkinsPipelineBuildStrategy:
  env: { level: decode }
  jenkinsfile: { maxSize: 100000 }
  jenkinsfilePath: { rule: pathInSource }

BuildVolume:
  name: { rule: dnsLabel }
BuildVolumeSource:
  configMap: { level: decode }
  csi: { level: decode }
  secret: { level: decode }
BuildVolumeMount:
  destinationPath: { rule: mountDestination }

BuildOutput:
  imageLabels: { unique: name }
  pushSecret: { rule: namedSecret }
  to: { rule: outputImage }
ImageLabel:
  name: { rule: qualifiedName }

BuildRequest:
  $name: pathSegment
  binary: { level: decode }
  dockerStrategyOptions: { level: decode }
  env: { level: decode }
BinaryBuildRequestOptions:
  $name: false
BuildLogOptions:
  limitBytes: { min: 1 }
  sinceSeconds: { min: 1 }
  tailLines: { min: 0 }
  version: { min: 1 }
