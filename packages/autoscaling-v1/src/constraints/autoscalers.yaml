$like: autoscaling-v2
HorizontalPodAutoscalerSpec:
  targetCPUUtilizationPercentage: { min: 1 }
ScaleSpec:
  replicas: { min: 0 }
Scale:
  status: { level: decode }
