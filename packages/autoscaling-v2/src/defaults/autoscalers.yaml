HorizontalPodAutoscalerSpec:
  metrics: [{ type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 80 } } }]
  minReplicas: 1
HorizontalPodAutoscalerBehavior:
  scaleDown:
    policies: [{ type: Percent, value: 100, periodSeconds: 15 }]
  scaleUp:
    policies: [{ type: Pods, value: 4, periodSeconds: 15 }, { type: Percent, value: 100, periodSeconds: 15 }]
    stabilizationWindowSeconds: 0
HPAScalingRules:
  selectPolicy: Max
