import { HorizontalPodAutoscaler } from "@kubekinds/autoscaling-v1";
import { ruleTable } from "@kubekinds/testing";

const autoscaler = {
  apiVersion: "autoscaling/v1",
  kind: "HorizontalPodAutoscaler",
  metadata: { name: "web" },
  spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, maxReplicas: 5 },
};
const cpu = "spec.targetCPUUtilizationPercentage";

ruleTable(HorizontalPodAutoscaler, autoscaler, [
  ["the rules of v2 hold", { "spec.minReplicas": 6 }, ["range spec.maxReplicas"]],
  ["utilization is positive", { [cpu]: 0 }, [`range ${cpu}`]],
  ["and may pass 100", { [cpu]: 250 }, []],
]);
