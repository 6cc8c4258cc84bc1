import { HorizontalPodAutoscaler } from "@kubekinds/autoscaling-v2";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const autoscaler = {
  apiVersion: "autoscaling/v2",
  kind: "HorizontalPodAutoscaler",
  metadata: { name: "web" },
  spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, maxReplicas: 5 },
};

describe("replicas and target", () => {
  const version = "spec.scaleTargetRef.apiVersion";
  ruleTable(HorizontalPodAutoscaler, autoscaler, [
    ["it needs a spec", { spec: undefined }, ["required spec"]],
    ["it cannot scale to zero", { "spec.minReplicas": 0 }, ["range spec.minReplicas"]],
    ["the bounds may be equal", { "spec.minReplicas": 5 }, []],
    ["but not crossed", { "spec.minReplicas": 6 }, ["range spec.maxReplicas"]],
    ["the target needs a group", { [version]: "v1" }, [`invalid ${version}`]],
    ["and so an apiVersion", { [version]: undefined }, [`required ${version}`]],
    ["with one slash", { [version]: "a/b/c" }, [`invalid ${version}`]],
    ["except before 1.34", { [version]: undefined }, [], { kubernetesVersion: "1.31" }],
    ["or in the core group", { "spec.scaleTargetRef": { kind: "ReplicationController", name: "web" } }, []],
  ]);
});

describe("behavior", () => {
  const up = "spec.behavior.scaleUp";
  ruleTable(HorizontalPodAutoscaler, autoscaler, [
    ["absent policies are filled in", { [up]: {} }, []],
    ["empty ones are not", { [`${up}.policies`]: [] }, [`required ${up}.policies`]],
    ["nor is an empty selectPolicy", { [`${up}.selectPolicy`]: "" }, [`enum ${up}.selectPolicy`]],
    [
      "a period is at most half an hour",
      { [`${up}.policies`]: [{ type: "Pods", value: 1, periodSeconds: 1801 }] },
      [`range ${up}.policies[0].periodSeconds`],
    ],
    ["a tolerance is not negative", { [`${up}.tolerance`]: "-0.1" }, [`range ${up}.tolerance`]],
    ["unless it is dropped", { [`${up}.tolerance`]: "-0.1" }, [], { kubernetesVersion: "1.34" }],
  ]);
});

describe("metrics", () => {
  const at = "spec.metrics[0]";
  const resource = { name: "cpu", target: { type: "Utilization", averageUtilization: 80 } };
  const metric = { name: "requests" };
  const only = (entry) => ({ "spec.metrics": [entry] });
  const external = (target, rest = {}) => only({ type: "External", external: { metric, target, ...rest } });
  const inContainer = (name) =>
    only({ type: "ContainerResource", containerResource: { ...resource, name, container: "web" } });
  ruleTable(HorizontalPodAutoscaler, autoscaler, [
    [
      "the type names the source",
      only({ type: "Pods", resource }),
      [`forbidden ${at}.resource`, `required ${at}.pods`],
    ],
    ["a resource has any name", only({ type: "Resource", resource: { ...resource, name: "A B" } }), []],
    ["a container's resource does not", inContainer("pods"), [`invalid ${at}.containerResource.name`]],
    ["but may be an extended one", inContainer("example.com/gpu"), []],
    [
      "a resource's target is an average",
      only({ type: "Resource", resource: { name: "cpu", target: { type: "Value", value: 1 } } }),
      [`required ${at}.resource.target`],
    ],
    [
      "so is that of pods",
      only({ type: "Pods", pods: { metric, target: { type: "Value", value: 1 } } }),
      [`required ${at}.pods.target.averageValue`],
    ],
    [
      "an object's target needs a figure",
      only({
        type: "Object",
        object: { metric, describedObject: { kind: "Service", name: "web" }, target: { type: "Value" } },
      }),
      [`required ${at}.object.target`],
    ],
    ["a target's type need not fit its figure", external({ type: "Utilization", value: "1k" }), []],
    ["a figure is positive", external({ type: "Value", value: "0" }), [`range ${at}.external.target.value`]],
    [
      "there is one figure",
      external({ type: "Value", value: 1, averageValue: 1 }),
      [`forbidden ${at}.external.target.value`],
    ],
    [
      "a metric's selector is not checked",
      external({ type: "Value", value: 1 }, { metric: { ...metric, selector: { matchLabels: { "a b": "c d" } } } }),
      [],
    ],
  ]);
});
