RolloutSpec:
  minReadySeconds: { min: 0 }
  progressDeadlineSeconds: { min: 0 }
  revisionHistoryLimit: { min: 0 }
PreferredAntiAffinity:
  weight: { min: 1, max: 100 }
AmbassadorTrafficRouting:
  mappings: { rule: notEmpty }
RolloutPause:
  duration: { rule: pauseDuration }
RolloutExperimentStep:
  duration: { rule: duration }
  templates: { unique: name }
RolloutExperimentTemplate:
  replicas: { min: 0 }
RouteMatch:
  method: { rule: oneStringMatch }
  path: { rule: oneStringMatch }

# The controller copies these onto the objects that it creates.
PodTemplateMetadata:
  annotations: { rule: annotations }
  labels: { rule: labels }
AnalysisRunMetadata:
  annotations: { rule: annotations }
  labels: { rule: labels }

ExperimentSpec:
  duration: { rule: duration }
  templates: { unique: name }
ExperimentTemplate:
  minReadySeconds: { min: 0 }
  replicas: { min: 0 }

AnalysisRunSpec:
  metrics: { unique: name, rule: notEmpty }
AnalysisTemplateSpec:
  metrics: { unique: name }
Metric:
  initialDelay: { rule: metricDuration }
  interval: { rule: metricDuration }
