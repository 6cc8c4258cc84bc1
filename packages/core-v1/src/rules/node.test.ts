import { Binding, Node } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const named = (kind) => ({ apiVersion: "v1", kind, metadata: { name: "one" } });
const taint = { key: "gpu", effect: "NoSchedule" };
const AVOID = "scheduler.alpha.kubernetes.io/preferAvoidPods";
const TAINTS = "scheduler.alpha.kubernetes.io/taints";

describe("a Node", () =>
  ruleTable(Node, named("Node"), [
    ["gives a taint an effect", { "spec.taints": [{ key: "gpu" }] }, ["required spec.taints[0].effect"]],
    ["has a taint once", { "spec.taints": [taint, { ...taint, value: "a" }] }, ["duplicate spec.taints[1]"]],
    ["may repeat a key", { "spec.taints": [taint, { ...taint, effect: "NoExecute" }] }, []],
    ["may have taints in an annotation", { "metadata.annotations": { [TAINTS]: JSON.stringify([taint]) } }, []],
    ["checks those", { "metadata.annotations": { [TAINTS]: "[{}]" } }, [`invalid metadata.annotations["${TAINTS}"]`]],
    [
      "avoids the pods of a controller",
      { "metadata.annotations": { [AVOID]: '{"preferAvoidPods":[{}]}' } },
      [`invalid metadata.annotations["${AVOID}"]`],
    ],
    ["has a range for pods", { "spec.podCIDR": "10.0.0.1" }, ["invalid spec.podCIDR"]],
    ["has one per family", { "spec.podCIDRs": ["10.0.0.0/24", "10.0.1.0/24"] }, ["invalid spec.podCIDRs[1]"]],
    ["drops a list that disagrees", { "spec.podCIDR": "10.0.0.0/24", "spec.podCIDRs": ["x"] }, []],
    ["drops its config source", { "spec.configSource.configMap": {} }, []],
    ["has whole pods", { "status.capacity.pods": "1.5" }, ["invalid status.capacity.pods"]],
    ["has no negative resource", { "status.allocatable.cpu": -1 }, ["range status.allocatable.cpu"]],
    ["names its features", { "status.declaredFeatures": ["a b"] }, ["invalid status.declaredFeatures[0]"]],
    ["sorts its features", { "status.declaredFeatures": ["B", "A"] }, ["invalid status.declaredFeatures[1]"]],
  ]));

describe("a Binding", () =>
  ruleTable(Binding, { ...named("Binding"), target: { name: "node" } }, [
    ["names a Pod", { metadata: {} }, ["required metadata.name"]],
    ["by a name that fits in a URL", { "metadata.name": "a/b" }, ["invalid metadata.name"]],
    ["binds to a Node", { "target.kind": "Pod" }, ["enum target.kind"]],
    ["names it", { target: {} }, ["required target.name"]],
  ]));
