apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  {
    scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web },
    maxReplicas: 5,
    targetCPUUtilizationPercentage: 80,
  }
