apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 80 } } }
    - {
        type: ContainerResource,
        containerResource: { name: memory, container: main, target: { type: AverageValue, averageValue: 1Gi } },
      }
    - { type: Pods, pods: { metric: { name: requests }, target: { type: AverageValue, averageValue: 100 } } }
    - {
        type: Object,
        object:
          {
            describedObject: { apiVersion: v1, kind: Service, name: web },
            metric: { name: hits },
            target: { type: Value, value: 2k },
          },
      }
    - {
        type: External,
        external:
          { metric: { name: queue, selector: { matchLabels: { queue: orders } } }, target: { type: Value, value: 30 } },
      }
  behavior:
    scaleUp: { selectPolicy: Max, policies: [{ type: Percent, value: 100, periodSeconds: 15 }] }
    scaleDown: { stabilizationWindowSeconds: 300, policies: [{ type: Pods, value: 1, periodSeconds: 60 }] }
