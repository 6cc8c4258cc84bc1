HorizontalPodAutoscaler:
  spec: { required: true }
HorizontalPodAutoscalerSpec:
  minReplicas: { min: 0, rule: scaleToZero }
  maxReplicas: { min: 1 }
  scaleTargetRef: { rule: scaleTarget }
CrossVersionObjectReference:
  kind: { rule: pathSegment }
  name: { rule: pathSegment }
HPAScalingRules:
  policies: { empty: false, rule: notEmpty }
  selectPolicy: { enum: [Max, Min, Disabled], empty: false }
  stabilizationWindowSeconds: { min: 0, max: 3600 }
  tolerance: { rule: nonNegativeQuantity, gate: HPAConfigurableTolerance }
HPAScalingPolicy:
  type: { enum: [Pods, Percent] }
  value: { min: 1 }
  periodSeconds: { min: 1, max: 1800 }
