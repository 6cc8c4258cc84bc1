HorizontalPodAutoscaler:
  spec: { required: true }
HorizontalPodAutoscalerSpec:
  # Scaling to zero needs a feature gate that is off in every release.
  minReplicas: { min: 1 }
  maxReplicas: { min: 1 }
  scaleTargetRef: { rule: scaleTarget }
CrossVersionObjectReference:
  kind: { rule: pathSegment }
  name: { rule: pathSegment }
HPAScalingRules:
  policies: { rule: notEmpty }
  selectPolicy: { enum: [Max, Min, Disabled], empty: false }
  stabilizationWindowSeconds: { min: 0, max: 3600 }
  tolerance: { rule: nonNegativeQuantity, gatedBefore: "1.35" }
HPAScalingPolicy:
  type: { enum: [Pods, Percent] }
  value: { min: 1 }
  periodSeconds: { min: 1, max: 1800 }
