HorizontalPodAutoscalerSpec:
  minReplicas: 1
  targetCPUUtilizationPercentage: 80
