HorizontalPodAutoscalerSpec:
  minReplicas: 1
