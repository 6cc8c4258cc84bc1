import { Pod } from "@kubekinds/core-v1/updates";
import { updateTable } from "@kubekinds/testing";
import { describe } from "vitest";

const pod = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "web" },
  spec: { containers: [{ name: "main", image: "web:1" }] },
};
const MAIN = "spec.containers.0";
const APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/main";
const TERMS = "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";
const tolerating = { "spec.tolerations": [{ key: "a", operator: "Exists", effect: "NoExecute" }] };
const gated = { "spec.schedulingGates": [{ name: "example.com/a" }] };
const requirement = (key) => ({ key, operator: "Exists" });
const placed = { ...gated, [TERMS]: [{ matchExpressions: [requirement("a")] }] };

describe("a Pod", () => {
  updateTable(Pod, pod, [
    ["can get another image", {}, { [`${MAIN}.image`]: "web:2" }, []],
    [
      "but not one that changes the default pull policy",
      {},
      { [`${MAIN}.image`]: "web" },
      ["forbidden spec.containers[0].imagePullPolicy"],
    ],
    ["which an apply keeps", {}, { [`${MAIN}.image`]: "web" }, [], { apply: "server" }],
    [
      "keeps its other fields",
      {},
      { [`${MAIN}.args`]: ["-v"], "spec.hostname": "a" },
      ["forbidden spec.containers[0].args", "forbidden spec.hostname"],
    ],
    ["and its containers", {}, { "spec.containers.1": { name: "b", image: "b" } }, ["forbidden spec.containers[1]"]],
    [
      "may spell a quantity in another way",
      { [`${MAIN}.resources.limits.memory`]: "1Gi" },
      { [`${MAIN}.resources.limits.memory`]: 2 ** 30 },
      [],
    ],
    ["can get a deadline", {}, { "spec.activeDeadlineSeconds": 9 }, []],
    ["can shorten it", { "spec.activeDeadlineSeconds": 9 }, { "spec.activeDeadlineSeconds": 8 }, []],
    [
      "cannot lengthen it",
      { "spec.activeDeadlineSeconds": 9 },
      { "spec.activeDeadlineSeconds": 10 },
      ["forbidden spec.activeDeadlineSeconds"],
    ],
    [
      "or drop it",
      { "spec.activeDeadlineSeconds": 9 },
      { "spec.activeDeadlineSeconds": undefined },
      ["forbidden spec.activeDeadlineSeconds"],
    ],
    ["can gain a toleration", {}, tolerating, []],
    ["can change its seconds", tolerating, { "spec.tolerations.0.tolerationSeconds": 5 }, []],
    ["cannot lose one", tolerating, { "spec.tolerations": [] }, ["forbidden spec.tolerations"]],
    ["can lose a scheduling gate", gated, { "spec.schedulingGates": undefined }, []],
    ["cannot gain one", {}, gated, ["forbidden spec.schedulingGates"]],
    [
      "cannot become a mirror pod",
      { "spec.nodeName": "a" },
      { "metadata.annotations": { "kubernetes.io/config.mirror": "a" } },
      ['forbidden metadata.annotations["kubernetes.io/config.mirror"]'],
    ],
    [
      "cannot lose an AppArmor annotation",
      {
        "metadata.annotations": { [APP_ARMOR]: "unconfined" },
        [`${MAIN}.securityContext.appArmorProfile.type`]: "Unconfined",
      },
      { "metadata.annotations": {} },
      [`forbidden metadata.annotations["${APP_ARMOR}"]`],
    ],
    [
      "may get a seccomp annotation that a create would refuse",
      { "spec.securityContext.seccompProfile.type": "Unconfined" },
      { "metadata.annotations": { "seccomp.security.alpha.kubernetes.io/pod": "runtime/default" } },
      ["warning invalid spec.securityContext.seccompProfile"],
    ],
  ]);
});

describe("a Pod with scheduling gates", () => {
  updateTable(Pod, pod, [
    ["can narrow its nodeSelector", { ...gated, "spec.nodeSelector.a": "1" }, { "spec.nodeSelector.b": "1" }, []],
    [
      "cannot change it otherwise",
      { ...gated, "spec.nodeSelector.a": "1" },
      { "spec.nodeSelector.a": "2" },
      ["forbidden spec.nodeSelector"],
    ],
    ["unlike one with none", {}, { "spec.nodeSelector.b": "1" }, ["forbidden spec.nodeSelector"]],
    ["can get a node affinity", gated, placed, []],
    ["can add to a term", placed, { [`${TERMS}.0.matchExpressions.1`]: requirement("b") }, []],
    ["cannot change one", placed, { [`${TERMS}.0.matchExpressions.0.key`]: "b" }, [`forbidden ${TERMS}`]],
    ["or add one", placed, { [`${TERMS}.1`]: { matchExpressions: [requirement("b")] } }, [`forbidden ${TERMS}`]],
  ]);
});
