import { ReplicationController } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";
import { pod, podTable } from "../../../test/pod-table.js";

const claimSpec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
const scratch = { name: "scratch", ephemeral: { volumeClaimTemplate: { spec: claimSpec } } };

podTable("spec", [
  ["is required", { spec: undefined }, ["required spec"]],
  ["warns of a name that is no host name", { "metadata.name": "a.b" }, ["warning invalid metadata.name"]],
  ["has no space around an image", { "containers[0].image": "web:1\n" }, ["invalid containers[0].image"]],
  ["has no node while gated", { nodeName: "a", schedulingGates: [{ name: "a" }] }, ["forbidden nodeName"]],
  [
    "has no resource claim in a mirror",
    {
      "metadata.annotations": { "kubernetes.io/config.mirror": "a" },
      nodeName: "a",
      resourceClaims: [{ name: "a", resourceClaimName: "a" }],
    },
    ["forbidden resourceClaims"],
  ],
  [
    "leaves room for an ephemeral claim's name",
    { "metadata.name": "a".repeat(246), volumes: [scratch] },
    ["too-long volumes[0].name", "warning invalid metadata.name"],
  ],
  [
    "does not mount that claim again",
    { volumes: [scratch, { name: "b", persistentVolumeClaim: { claimName: "web-scratch" } }] },
    ["invalid volumes[1].persistentVolumeClaim.claimName"],
  ],
]);

const template = { metadata: { labels: { app: "web" } }, spec: pod.spec };

ruleTable(ReplicationController, { ...pod, kind: "ReplicationController", spec: { template } }, [
  ["has a template", { "spec.template": undefined }, ["required spec.template"]],
  [
    "has no negative count",
    { "spec.replicas": -1, "spec.minReadySeconds": -1 },
    ["range spec.replicas", "range spec.minReadySeconds"],
  ],
  ["selects its template", { "spec.selector": { app: "db" } }, ["invalid spec.template.metadata.labels"]],
  ["fills an empty selector from the labels", { "spec.selector": {} }, []],
  ["has a selector or labels", { "spec.template.metadata": undefined }, ["required spec.selector"]],
  ["always restarts", { "spec.template.spec.restartPolicy": "Never" }, ["enum spec.template.spec.restartPolicy"]],
  [
    "has no deadline",
    { "spec.template.spec.activeDeadlineSeconds": 5 },
    ["forbidden spec.template.spec.activeDeadlineSeconds"],
  ],
  ["warns of a name that is no host name", { "metadata.name": "a.b" }, ["warning invalid metadata.name"]],
]);
