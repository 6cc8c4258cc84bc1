# Hover text and `explain` for every field, written from what the controller does. `$type` describes the type itself.

# Rollouts

Rollout:
  $type: Runs pods as a Deployment does, and moves to a new version by a canary or a blue-green strategy.
  spec: The pods to run, and how to move from one version of them to the next.
  status: How far the update has come. The controller writes it.
RolloutSpec:
  analysis: How many finished AnalysisRuns and Experiments are kept.
  minReadySeconds: How long a new pod must stay ready before it counts as available. 0 if unset.
  paused: While true, the update stands still. Scaling goes on.
  progressDeadlineAbort: Whether an update that passes its progress deadline is aborted. Otherwise it is only marked as degraded.
  progressDeadlineSeconds: How long an update may go without progress, pauses aside, before it is degraded. 600 if unset.
  replicas: How many pods to run. 1 if unset.
  restartAt: Once this time has come, pods that are older are replaced, with no new revision.
  revisionHistoryLimit: How many old ReplicaSets are kept to roll back to. 10 if unset.
  rollbackWindow: Lets a return to a recent revision skip the steps and the analysis.
  selector: Which pods belong to the Rollout. It must match the template's labels, and cannot be changed.
  strategy: How a new version replaces the old one.
  template: The pod to run. Changing it starts an update. Leave it out with workloadRef.
  workloadRef: Another workload whose pod template is used in place of `template`.
AnalysisRunStrategy:
  successfulRunHistoryLimit: How many successful AnalysisRuns and Experiments are kept. 5 if unset.
  unsuccessfulRunHistoryLimit: How many that failed, erred or were inconclusive are kept. 5 if unset.
RollbackWindowSpec:
  revisions: How many revisions back a rollback may reach and still skip the steps.
WorkloadRef:
  apiVersion: The workload's API version, such as apps/v1.
  kind: Deployment, ReplicaSet or PodTemplate.
  name: The workload's name, in the Rollout's namespace.
  scaleDown: "When the Deployment's own pods are removed: never, onsuccess (once the Rollout is healthy) or progressively."
RolloutStrategy:
  blueGreen: Starts the new version beside the old one, then switches all traffic at once. Excludes canary.
  canary: Moves pods or traffic to the new version step by step. Excludes blueGreen.
PodTemplateMetadata:
  annotations: Annotations for the pods.
  labels: Labels for the pods.
AntiAffinity:
  preferredDuringSchedulingIgnoredDuringExecution: Keeps new pods off the nodes of the old version where that is possible.
  requiredDuringSchedulingIgnoredDuringExecution: Never puts a new pod on a node that runs the old version. Write `{}`.
PreferredAntiAffinity:
  weight: How much the scheduler cares, from 1 to 100.

# Blue-green

BlueGreenStrategy:
  abortScaleDownDelaySeconds: How long the new pods stay after an abort. 0 keeps them. 30 if unset.
  activeMetadata: Labels and annotations that pods carry only while they are the active version.
  activeService: The Service that users reach. The controller points its selector at the promoted version.
  antiAffinity: Keeps the pods of the two versions on different nodes.
  autoPromotionEnabled: Whether the new version is promoted as soon as it is ready. If false, the Rollout waits to be promoted. True if unset.
  autoPromotionSeconds: How long to wait between the new version being available and its automatic promotion.
  maxUnavailable: How many pods may be down at once during a restart, as a number or a percentage.
  postPromotionAnalysis: Runs after the switch. If it fails, traffic goes back to the old version.
  prePromotionAnalysis: Runs before the switch, which waits for it. If it fails, the update is aborted.
  previewMetadata: Labels and annotations that pods carry only until they are promoted.
  previewReplicaCount: How many pods of the new version run before promotion. All of `replicas` if unset.
  previewService: A Service that always leads to the newest version, so that it can be tried before promotion.
  scaleDownDelayRevisionLimit: How many old versions may be waiting out their delay at once. Older ones are removed early.
  scaleDownDelaySeconds: How long the old pods stay after the switch, while the change reaches every node. 30 if unset.

# Canary

CanaryStrategy:
  abortScaleDownDelaySeconds: With trafficRouting, how long the canary pods stay after an abort. 0 keeps them. 30 if unset.
  analysis: Runs alongside the steps. If it fails, the update is aborted.
  antiAffinity: Keeps the pods of the two versions on different nodes.
  canaryMetadata: Labels and annotations that pods carry only while they are the canary.
  canaryService: A Service whose selector the controller points at the canary pods alone.
  dynamicStableScale: With trafficRouting, shrinks the stable version as its traffic falls. That saves pods, and makes an abort slower.
  maxSurge: How many pods beyond `replicas` may exist during an update, as a number or a percentage. 25% if unset.
  maxUnavailable: How many of `replicas` may be unavailable during an update, as a number or a percentage. 25% if unset.
  minPodsPerReplicaSet: With trafficRouting, the fewest pods that a version runs while it has any.
  pingPong: Two Services that take turns as the stable one, so that no selector changes under open connections.
  replicaProgressThreshold: How many of a step's pods must be available before the update goes on. All of them if unset.
  scaleDownDelayRevisionLimit: With trafficRouting, how many old versions may be waiting out their delay at once.
  scaleDownDelaySeconds: With trafficRouting, how long the old pods stay after the update is complete. 30 if unset.
  stableMetadata: Labels and annotations that pods carry only while they are the stable version.
  stableService: A Service whose selector the controller points at the stable pods alone.
  steps: What an update does, in order. With none, it is a rolling update. The first version of a Rollout skips them.
  trafficRouting: The ingress controller or mesh that splits the traffic. Without one, weights are met by the number of pods.
PingPongSpec:
  pingService: One of the two Services.
  pongService: The other Service.
ReplicaProgressThreshold:
  type: Percent or Pods.
  value: The percentage, or the number of pods.
CanaryStep:
  analysis: Runs an analysis, and waits for its result.
  experiment: Runs an Experiment, and waits for its result.
  pause: Waits for a time. `{}` waits until the Rollout is promoted.
  plugin: Runs a step plugin.
  setCanaryScale: Sets the number of canary pods apart from their traffic. Needs trafficRouting.
  setHeaderRoute: Sends requests with certain headers to the canary, whatever its weight.
  setMirrorRoute: Copies requests to the canary and drops its answers. Needs Istio or, since Argo Rollouts 1.10, a plugin.
  setWeight: The canary's share of the traffic, out of 100 or maxTrafficWeight.
RolloutPause:
  duration: Seconds as a number, or a duration such as 30s, 10m or 1h. If unset, the pause lasts until promotion.
PluginStep:
  config: Passed to the plugin as it is.
  name: The plugin's name in the controller's ConfigMap.
SetCanaryScale:
  matchTrafficWeight: Goes back to scaling the canary by its traffic weight.
  replicas: The number of canary pods.
  weight: The number of canary pods, as a share of the Rollout's `replicas`.
SetHeaderRoute:
  match: The headers that a request must have. With none, the route is removed.
  name: The route's name, which trafficRouting.managedRoutes must list.
HeaderRoutingMatch:
  headerName: The header to look at.
  headerValue: What its value must be.
SetMirrorRoute:
  match: Which requests are copied. One entry that fits is enough. With none, the route is removed.
  name: The route's name, which trafficRouting.managedRoutes must list.
  percentage: How many in a hundred of those requests are copied.
RouteMatch:
  headers: What the request's headers must be, by name.
  method: What its HTTP method must be.
  path: What its path must be.
StringMatch:
  exact: The whole text.
  prefix: How the text starts.
  regex: A regular expression for the text.

# Traffic routing

RolloutTrafficRouting:
  alb: Splits traffic with the AWS Load Balancer Controller.
  ambassador: Splits traffic with Ambassador's Mappings.
  apisix: Splits traffic with Apache APISIX.
  appMesh: Splits traffic with AWS App Mesh.
  istio: Splits traffic with Istio.
  managedRoutes: The routes that steps may add, highest precedence first. The controller deletes them when an update ends.
  maxTrafficWeight: The weight that stands for all traffic, for steps finer than one percent. Needs nginx or a plugin. 100 if unset.
  nginx: Splits traffic with ingress-nginx.
  plugins: The settings of each traffic router plugin, by its name in the controller's ConfigMap.
  smi: Splits traffic with a Service Mesh Interface TrafficSplit.
  traefik: Splits traffic with Traefik.
ManagedRoute:
  name: The name that a setHeaderRoute or setMirrorRoute step uses.
ALBTrafficRouting:
  annotationPrefix: The prefix of the annotations that the load balancer controller reads, if it is not alb.ingress.kubernetes.io.
  ingress: The Ingress whose weights are set. Excludes ingresses.
  ingresses: Several such Ingresses. Excludes ingress.
  rootService: The backend name in the Ingress that stands for the weighted action. The stable Service's if unset.
  servicePort: The port of the stable and canary Services that traffic goes to.
  stickinessConfig: Keeps a client with the version that it first reached.
StickinessConfig:
  durationSeconds: How long a client stays with one version.
  enabled: Whether stickiness is on.
AmbassadorTrafficRouting:
  mappings: The Mappings that lead to the stable Service. Each gets a weighted copy for the canary.
ApisixTrafficRouting:
  route: The ApisixRoute whose weights are set.
ApisixRoute:
  name: The ApisixRoute's name.
  rules: The names of its HTTP rules whose weights are set. It may be left out if there is one rule.
AppMeshTrafficRouting:
  virtualNodeGroup: The virtual nodes of the two versions.
  virtualService: The virtual service whose router's weights are set.
AppMeshVirtualNodeGroup:
  canaryVirtualNodeRef: The virtual node that the controller points at the canary pods.
  stableVirtualNodeRef: The virtual node that the controller points at the stable pods.
AppMeshVirtualNodeReference:
  name: The VirtualNode's name.
AppMeshVirtualService:
  name: The VirtualService's name.
  routes: The routes whose weights are set. All of them if unset.
IstioTrafficRouting:
  destinationRule: Splits by the subsets of one Service, in place of a stable and a canary Service.
  virtualService: The VirtualService whose weights are set. Excludes virtualServices.
  virtualServices: Several such VirtualServices. Excludes virtualService.
IstioDestinationRule:
  additionalSubsetNames: Further subsets in the same routes, which the controller leaves to you.
  canarySubsetName: The subset that the controller points at the canary pods.
  name: The DestinationRule's name.
  stableSubsetName: The subset that the controller points at the stable pods.
IstioVirtualService:
  name: The VirtualService's name, or NAME.NAMESPACE for one in another namespace.
  routes: The names of the HTTP routes whose weights are set. It may be left out if there is one route.
  tcpRoutes: The TCP routes whose weights are set.
  tlsRoutes: The TLS routes whose weights are set.
IstioTCPRoute:
  port: The port that the route matches.
IstioTLSRoute:
  port: The port that the route matches.
  sniHosts: All the server names that the route matches.
NginxTrafficRouting:
  additionalIngressAnnotations: Annotations for the canary Ingress, without the prefix, such as canary-by-header.
  annotationPrefix: The prefix of the annotations that nginx reads, if it is not nginx.ingress.kubernetes.io.
  canaryIngressAnnotations: Annotations for the canary Ingress, with their whole keys.
  stableIngress: The Ingress that leads to the stable Service. The controller makes a copy for the canary. Excludes stableIngresses.
  stableIngresses: Several such Ingresses. Excludes stableIngress.
SMITrafficRouting:
  rootService: The Service that clients call. The stable Service if unset.
  trafficSplitName: The name of the TrafficSplit that the controller makes. The Rollout's if unset.
TraefikTrafficRouting:
  weightedTraefikServiceName: The TraefikService whose weights are set.

# Analysis and experiments, as a Rollout starts them

RolloutAnalysis: &analysis
  analysisRunMetadata: &runMetadata Labels and annotations for the AnalysisRuns that are made.
  args: &runArguments Values for the arguments that the templates declare.
  dryRun: &dryRun The metrics that are measured but do not count towards the result.
  measurementRetention: &retention The metrics that keep another number of measurements than the last ten.
  templates: The templates whose metrics make up the run.
RolloutAnalysisBackground:
  <<: *analysis
  startingStep: The index of the step at which the analysis starts, counted from 0.
AnalysisRunMetadata:
  annotations: Annotations for the run.
  labels: Labels for the run.
AnalysisTemplateRef:
  clusterScope: &clusterScope True if the template is a ClusterAnalysisTemplate.
  templateName: &templateName The template's name.
AnalysisRunArgument:
  name: The name that the template declares.
  value: The argument's value.
  valueFrom: Takes the value from the Rollout.
AnalysisRunArgumentSource:
  fieldRef: A field of the Rollout.
  podTemplateHashValue: Stable or Latest. The value is the pod template hash of that version's ReplicaSet.
FieldRef:
  fieldPath: The field's path, such as metadata.labels['app'].
RolloutExperimentStep:
  analyses: &analyses What is measured while the experiment runs.
  analysisRunMetadata: *runMetadata
  dryRun: *dryRun
  duration: &duration How long the experiment runs once its pods are available, such as 10m. If unset, until the required analyses end or it is stopped.
  scaleDownDelaySeconds: &experimentDelay How long the pods stay after the experiment ends. 30 if unset.
  templates: The sets of pods to run, each copied from the stable version or the canary.
RolloutExperimentAnalysis: &experimentAnalysis
  args: *runArguments
  clusterScope: *clusterScope
  name: A name that no other analysis of the experiment has.
  requiredForCompletion: Whether the experiment goes on until this analysis has ended.
  templateName: *templateName
RolloutExperimentTemplate:
  metadata: Labels and annotations that are added to these pods.
  name: &experimentName A name that no other template of the experiment has.
  replicas: &experimentReplicas How many pods to run. 1 if unset.
  selector: Replaces the Rollout's selector for these pods.
  service: &experimentService Makes a Service for these pods.
  specRef: "The version whose pod template is copied: stable or canary."
  weight: The share of the traffic that these pods get. Needs a trafficRouting that can split more than two ways.
TemplateService:
  name: The Service's name. The ReplicaSet's if unset.

# A Rollout's status

RolloutStatus:
  HPAReplicas: The number of pods that an autoscaler sees.
  abort: True once the update is aborted, and the stable version is being restored.
  abortedAt: When the update was aborted.
  alb: The AWS resources behind the Ingress.
  albs: The AWS resources behind each of several Ingresses.
  availableReplicas: &available How many pods have been ready for minReadySeconds.
  blueGreen: The state of a blue-green update.
  canary: The state of a canary update.
  collisionCount: &collisions Goes up when a ReplicaSet's name is taken, so that the next hash differs.
  conditions: Whether the Rollout is available, progressing, paused and so on, and why.
  controllerPause: True if the controller paused the update. With no pause condition left, someone has promoted it since.
  currentPodHash: The hash of the pod template in the spec.
  currentStepHash: The hash of the steps. If it changes, they start again.
  currentStepIndex: The step that the update is at, counted from 0. It equals the number of steps when all are done.
  message: &message The reason for the phase.
  observedGeneration: The generation that the controller last acted on, as text.
  pauseConditions: Why the update is waiting. Removing them promotes it.
  phase: Healthy, Progressing, Paused or Degraded.
  promoteFull: Set to skip the remaining steps, pauses and analysis.
  readyReplicas: &ready How many pods are ready.
  replicas: How many pods there are, of all versions.
  restartedAt: The value of spec.restartAt that was last carried out.
  selector: The label selector as text, for autoscalers.
  stableRS: The pod template hash of the stable version.
  updatedReplicas: &updated How many pods have the current template.
  workloadObservedGeneration: The generation of the workloadRef's target that the controller last acted on.
RolloutCondition: &condition
  lastTransitionTime: When the status last changed.
  lastUpdateTime: When the condition was last written.
  message: The reason, as a sentence.
  reason: The reason, as one word for programs.
  status: True, False or Unknown.
  type: What the condition is about, such as Progressing or InvalidSpec.
PauseCondition:
  reason: What paused the update, such as CanaryPauseStep or BlueGreenPause.
  startTime: When the pause began.
ALBStatus:
  canaryTargetGroup: The target group of the canary Service.
  ingress: The Ingress that these resources serve.
  loadBalancer: The load balancer.
  stableTargetGroup: The target group of the stable Service.
AwsResourceRef:
  arn: Its Amazon Resource Name.
  fullName: The name by which CloudWatch knows it.
  name: Its short name.
BlueGreenStatus:
  activeSelector: The pod template hash that the active Service selects.
  postPromotionAnalysisRunStatus: The run that follows the switch.
  prePromotionAnalysisRunStatus: The run that comes before the switch.
  previewSelector: The pod template hash that the preview Service selects.
  scaleUpPreviewCheckPoint: True once the new version may grow from previewReplicaCount to its full size.
CanaryStatus:
  currentBackgroundAnalysisRunStatus: The run that goes alongside the steps.
  currentExperiment: The name of the current step's Experiment.
  currentStepAnalysisRunStatus: The current step's run.
  stablePingPong: "Which of the two Services is the stable one: ping or pong."
  stepPluginStatuses: What each step plugin has reported.
  weights: The weights that were last given to the traffic router.
RolloutAnalysisRunStatus:
  message: *message
  name: &runName The AnalysisRun's name.
  status: &phase Pending, Running, Successful, Failed, Error or Inconclusive.
StepPluginStatus:
  backoff: How long the controller waits before it calls the plugin again.
  disabled: True if the controller's configuration switches the plugin off, so that the step is skipped.
  executions: How many times the plugin was called.
  finishedAt: When the operation ended.
  index: The step's index, counted from 0.
  message: *message
  name: The plugin's name.
  operation: Run, Terminate or Abort.
  phase: Running, Successful, Failed or Error.
  startedAt: When the plugin was first called.
  status: What the plugin keeps from one call to the next.
  updatedAt: When the plugin was last called.
TrafficWeights:
  additional: The weights of an experiment's pods.
  canary: The canary's weight.
  stable: The stable version's weight.
  verified: Whether the router confirmed the weights. Unset for a router that cannot.
WeightDestination:
  podTemplateHash: The version that gets the traffic.
  serviceName: The Service that the traffic goes through.
  weight: Its share of the traffic.

# Experiments

Experiment:
  $type: Runs sets of pods side by side for a while, and measures them.
  spec: The pods to run, and what to measure.
  status: How the experiment stands. The controller writes it.
ExperimentSpec:
  analyses: *analyses
  analysisRunMetadata: *runMetadata
  dryRun: *dryRun
  duration: *duration
  measurementRetention: *retention
  progressDeadlineSeconds: How long the pods may take to become available before the experiment fails. 600 if unset.
  scaleDownDelaySeconds: *experimentDelay
  templates: The sets of pods to run. Each becomes a ReplicaSet.
  terminate: Set to end the experiment early.
ExperimentTemplate:
  minReadySeconds: How long a pod must stay ready before it counts as available.
  name: *experimentName
  replicas: *experimentReplicas
  selector: Which pods belong to this set. It must match the template's labels.
  service: *experimentService
  template: The pod to run.
ExperimentAnalysis: *experimentAnalysis
ExperimentStatus:
  analysisRuns: The state of each analysis.
  availableAt: When all the pods were available. The duration counts from then.
  conditions: Whether the spec is valid, and so on.
  message: *message
  phase: *phase
  templateStatuses: The state of each set of pods.
ExperimentAnalysisRunStatus:
  analysisRun: *runName
  message: *message
  name: The analysis's name in the spec.
  phase: *phase
ExperimentCondition: *condition
TemplateStatus:
  availableReplicas: *available
  collisionCount: *collisions
  lastTransitionTime: When the counts or the status last changed. The progress deadline counts from then.
  message: The reason for the status.
  name: The template's name in the spec.
  podTemplateHash: The hash by which the Service selects these pods.
  readyReplicas: *ready
  replicas: How many pods there are.
  serviceName: The Service that was made for these pods.
  status: Progressing, Running, Successful, Failed or Error.
  updatedReplicas: *updated

# Analysis

AnalysisTemplate:
  $type: Metrics and the values that they must have, for Rollouts and Experiments in its namespace to run.
  spec: &templateSpec What to measure, and the arguments that it takes.
ClusterAnalysisTemplate:
  $type: An AnalysisTemplate that every namespace can use.
  spec: *templateSpec
AnalysisTemplateSpec:
  args: The arguments that metrics use as {{args.NAME}}. One with no value must get it from whoever starts the run.
  dryRun: *dryRun
  measurementRetention: *retention
  metrics: &metrics What to measure. The run succeeds if all of them do.
  templates: Other templates, whose metrics and arguments are added to these.
AnalysisRun:
  $type: One run of an analysis, which measures until it has succeeded, failed or proved inconclusive.
  spec: What to measure.
  status: The measurements and the result. The controller writes it.
AnalysisRunSpec:
  args: The values that metrics use as {{args.NAME}}.
  dryRun: *dryRun
  measurementRetention: *retention
  metrics: *metrics
  terminate: Set to end the run early.
  ttlStrategy: When the finished run is deleted.
TTLStrategy:
  secondsAfterCompletion: How long the run is kept, whatever its result, unless one of the other two applies.
  secondsAfterFailure: How long a run that failed is kept.
  secondsAfterSuccess: How long a run that succeeded is kept.
Argument:
  name: The NAME in {{args.NAME}}.
  value: The argument's value. In a template, it is the default.
  valueFrom: Takes the value from somewhere else.
ArgumentSource:
  fieldRef: A field of the Rollout that starts the run.
  secretKeyRef: A key of a Secret in the run's namespace.
SecretKeyRef:
  key: The key in the Secret's data.
  name: The Secret's name.
DryRun:
  metricName: &metricName A metric's name, or a regular expression for several.
MeasurementRetention:
  limit: How many measurements are kept.
  metricName: *metricName
Metric:
  consecutiveErrorLimit: How many measurements in a row may err before the metric does. 4 if unset.
  consecutiveSuccessLimit: How many measurements in a row must succeed for the metric to. 0, the default, asks for none.
  count: How many measurements to take. If unset, one without an interval, and no end of them with one.
  failureCondition: An expression on `result` that makes a measurement fail.
  failureLimit: How many measurements may fail before the metric does. 0 if unset, and -1 sets no limit.
  inconclusiveLimit: How many measurements may be inconclusive before the metric is. 0 if unset.
  initialDelay: How long to wait before the first measurement, such as 30s.
  interval: The time between measurements, such as 5m.
  name: A name that no other metric of the run has.
  provider: Where the measurement comes from. Give exactly one.
  successCondition: An expression on `result` that makes a measurement succeed, such as `result[0] >= 0.95`.
MetricProvider:
  cloudWatch: Queries Amazon CloudWatch.
  datadog: Queries Datadog.
  graphite: Queries Graphite.
  influxdb: Queries InfluxDB.
  job: Runs a Job. The measurement succeeds if the Job does.
  kayenta: Has Kayenta compare the canary with a baseline.
  newRelic: Queries New Relic.
  plugin: The settings of a metric plugin, under its name in the controller's ConfigMap.
  prometheus: Queries Prometheus.
  skywalking: Queries Apache SkyWalking.
  wavefront: Queries Wavefront.
  web: Makes an HTTP request, and reads the answer.
CloudWatchMetric:
  interval: &window How far back the query looks, such as 5m.
  metricDataQueries: The queries, as CloudWatch's GetMetricData takes them.
CloudWatchMetricDataQuery:
  expression: A calculation on the results of the other queries.
  id: The name by which expressions refer to this query.
  label: A title for the result.
  metricStat: The metric to fetch.
  period: &period The seconds that one data point covers.
  returnData: Whether the data points are in the result, or only feed an expression.
CloudWatchMetricStat:
  metric: Which metric.
  period: *period
  stat: The statistic, such as Sum or p99.
  unit: Only data in this unit is used.
CloudWatchStatMetric:
  dimensions: Narrow the metric to certain resources.
  metricName: The metric's name.
  namespace: Its CloudWatch namespace, such as AWS/ApplicationELB.
CloudWatchDimension:
  name: The dimension, such as LoadBalancer.
  value: The value that it must have.
DatadogMetric:
  aggregator: With API v2, how the points of the interval become one value.
  apiVersion: The version of Datadog's API.
  formula: With API v2, a calculation on the named queries.
  interval: *window
  queries: With API v2, several queries by the names that the formula uses.
  query: One query. Excludes queries.
  requestTimeout: How long to wait for Datadog's answer.
  secretRef: The Secret with Datadog's address and keys, in place of the controller's own.
DatadogSecretRef:
  name: The Secret's name.
  namespaced: True if it is in the run's namespace, and not in the controller's.
GraphiteMetric:
  address: &address The server's URL.
  query: The query string for Graphite's render API.
InfluxdbMetric:
  profile: &profile The Secret, in the controller's namespace, that says how to reach the account.
  query: The query, in Flux.
JobMetric:
  metadata: Labels and annotations for the Job.
  spec: The Job to run for each measurement.
KayentaMetric:
  address: *address
  application: The application's name in Kayenta.
  canaryConfigName: The name of Kayenta's canary configuration.
  configurationAccountName: Kayenta's account that holds the configuration.
  lookback: Whether each measurement covers the whole run so far, and not only the last interval.
  metricsAccountName: Kayenta's account that the metrics come from.
  scopes: The pairs of baseline and canary to compare.
  storageAccountName: Kayenta's account that stores the results.
  threshold: The scores that decide the measurement.
KayentaScope:
  controlScope: The baseline's metrics.
  experimentScope: The canary's metrics.
  name: The scope's name in the canary configuration.
KayentaScopeDetail:
  end: The end of the time that is compared. The time of the measurement if unset.
  region: Where the pods run, as Kayenta's metric source names it.
  scope: The filter that picks out these pods' metrics.
  start: The start of the time that is compared.
  step: The seconds between data points.
KayentaThreshold:
  marginal: Below this score the measurement fails. From here up to `pass` it is inconclusive.
  pass: From this score on the measurement succeeds.
NewRelicMetric:
  profile: *profile
  query: The query, in NRQL.
  timeout: &timeout How many seconds the query may take.
PrometheusMetric:
  address: *address
  authentication: &authentication How to sign in.
  headers: &headers HTTP headers to send.
  insecure: &insecure Skips the check of the server's TLS certificate.
  query: The query, in PromQL.
  rangeQuery: Asks for a range of time, and not for the present value.
  timeout: *timeout
PrometheusRangeQueryArgs:
  end: An expression for the end of the range, such as `now()`.
  start: An expression for its start, such as `now() - duration("1h")`.
  step: The time between data points, such as 1m.
Authentication:
  oauth2: Gets a token with OAuth 2 client credentials.
  sigv4: Signs requests as AWS wants them, for its managed Prometheus.
OAuth2Config:
  clientId: The client's ID.
  clientSecret: The client's secret. Take it from an argument that reads a Secret.
  scopes: The scopes to ask for.
  tokenUrl: Where tokens are issued.
Sigv4Config:
  profile: The AWS profile whose credentials sign.
  region: The AWS region.
  roleArn: An IAM role to assume.
SkyWalkingMetric:
  address: *address
  interval: *window
  query: The query, in GraphQL.
WavefrontMetric:
  address: The host name of the Wavefront instance.
  query: The query, in Wavefront's language.
WebMetric:
  authentication: *authentication
  body: The request's body as text, for POST or PUT. Excludes jsonBody.
  headers: *headers
  insecure: *insecure
  jsonBody: The request's body as JSON, for POST or PUT. Excludes body.
  jsonPath: Picks `result` out of a JSON answer, such as `{$.data.ok}`. The whole answer if unset.
  method: GET, POST or PUT. GET if unset.
  timeoutSeconds: How long to wait for the answer. 10 if unset.
  url: Where the request goes.
WebMetricHeader:
  key: The header's name.
  value: Its value.
AnalysisRunStatus:
  completedAt: When the run ended.
  dryRunSummary: How the dry-run metrics came out.
  message: *message
  metricResults: The measurements of each metric.
  phase: *phase
  runSummary: How the metrics that count came out.
  startedAt: When the run began.
RunSummary:
  count: How many metrics there are.
  error: How many erred.
  failed: How many failed.
  inconclusive: How many were inconclusive.
  successful: How many succeeded.
MetricResult:
  consecutiveError: How many of the latest measurements erred in a row.
  consecutiveSuccess: How many of the latest measurements succeeded in a row.
  count: How many measurements were completed, errors aside.
  dryRun: True if the metric does not count towards the result.
  error: How many measurements erred.
  failed: How many measurements failed.
  inconclusive: How many measurements were inconclusive.
  measurements: The latest measurements.
  message: *message
  metadata: What the provider adds, such as the query with its arguments filled in.
  name: The metric's name.
  phase: *phase
  successful: How many measurements succeeded.
Measurement:
  finishedAt: When the measurement ended.
  message: *message
  metadata: What the provider keeps about it, such as the name of its Job.
  phase: *phase
  resumeAt: When the controller will next look at a measurement that is still running.
  startedAt: When the measurement began.
  value: What was measured, as text.
