MetricSpec:
  type: { enum: [Resource, ContainerResource, Pods, Object, External] }
MetricIdentifier:
  name: { rule: pathSegment }
  selector: { level: decode }
MetricTarget:
  type: { enum: [Utilization, Value, AverageValue] }
  value: { rule: positiveQuantity }
  averageValue: { rule: positiveQuantity }
  averageUtilization: { min: 1 }
ResourceMetricSource:
  target: { rule: resourceTarget }
ContainerResourceMetricSource:
  container: { rule: dnsLabel }
  target: { rule: resourceTarget }
ExternalMetricSource:
  target: { rule: externalTarget }
