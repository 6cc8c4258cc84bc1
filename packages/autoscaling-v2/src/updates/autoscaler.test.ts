import { HorizontalPodAutoscaler } from "@kubekinds/autoscaling-v2/updates";
import { updateTable } from "@kubekinds/testing";

const spec = { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, maxReplicas: 2 };
const autoscaler = { apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata: { name: "web" }, spec };
const queue = { type: "External", external: { metric: { name: "queue" }, target: { type: "Value", value: 1 } } };
const toZero = { "spec.minReplicas": 0, "spec.metrics": [queue] };
const groupless = { "spec.scaleTargetRef.apiVersion": "v1" };

updateTable(HorizontalPodAutoscaler, autoscaler, [
  ["it may go on scaling to zero", toZero, { "spec.maxReplicas": 3 }, ["warning range spec.minReplicas"]],
  ["but may not start to", {}, toZero, ["range spec.minReplicas"]],
  [
    "a target with no group may stay",
    groupless,
    { "spec.scaleTargetRef.name": "db" },
    ["warning invalid spec.scaleTargetRef.apiVersion"],
  ],
  [
    "unless its kind changes",
    groupless,
    { "spec.scaleTargetRef.kind": "StatefulSet" },
    ["invalid spec.scaleTargetRef.apiVersion"],
  ],
]);
