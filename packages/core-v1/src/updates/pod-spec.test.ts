import { PodTemplate } from "@kubekinds/core-v1/updates";
import { updateTable } from "@kubekinds/testing";

const spec = { containers: [{ name: "main", image: "web:1" }] };
const template = { apiVersion: "v1", kind: "PodTemplate", metadata: { name: "web" }, template: { spec } };
const POD = "template.spec";
const MAIN = `${POD}.containers.0`;
const image = { [`${MAIN}.image`]: "web:2" };
const selector = { matchExpressions: [{ key: "a", operator: "In", values: ["-"] }] };
const AFFINITY = `${POD}.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution`;
const affinity = { [AFFINITY]: [{ topologyKey: "zone", labelSelector: selector }] };
const AFFINITY_VALUE = `${AFFINITY}[0].labelSelector.matchExpressions[0].values`;
const NODES = `${POD}.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms`;
const spread = {
  maxSkew: 1,
  topologyKey: "zone",
  whenUnsatisfiable: "DoNotSchedule",
  labelSelector: { matchLabels: { a: "-" } },
};
const token = { name: "token", projected: { sources: [{ serviceAccountToken: { path: "../token" } }] } };
const sysctl = {
  [`${POD}.hostNetwork`]: true,
  [`${POD}.securityContext.sysctls`]: [{ name: "net.core.somaxconn", value: "1" }],
};
const COST = "controller.kubernetes.io/pod-deletion-cost";
const in131 = { kubernetesVersion: "1.31" };

updateTable(PodTemplate, template, [
  ["a bad label value in an affinity may stay", affinity, image, [`warning invalid ${AFFINITY_VALUE}[0]`]],
  [
    "and then another may join it",
    affinity,
    { [`${AFFINITY}.0.labelSelector.matchExpressions.0.values`]: ["a", "_"] },
    [`warning invalid ${AFFINITY_VALUE}[1]`],
  ],
  ["but it may not be the first", {}, affinity, [`invalid ${AFFINITY_VALUE}[0]`]],
  [
    "one in a node affinity may stay",
    { [NODES]: [selector] },
    image,
    [`warning invalid ${NODES}[0].matchExpressions[0].values[0]`],
  ],
  [
    "so may a spread's bad selector",
    { [`${POD}.topologySpreadConstraints`]: [spread] },
    image,
    [`warning invalid ${POD}.topologySpreadConstraints[0].labelSelector.matchLabels.a`],
  ],
  [
    "and a token outside its volume",
    { [`${POD}.volumes`]: [token] },
    image,
    [`warning invalid ${POD}.volumes[0].projected.sources[0].serviceAccountToken.path`],
  ],
  [
    "and a network sysctl on the host's network",
    sysctl,
    image,
    [`warning forbidden ${POD}.securityContext.sysctls[0].name`],
  ],
  [
    "and part of a huge page",
    { [`${MAIN}.resources.limits`]: { cpu: 1, "hugepages-2Mi": "3Mi" } },
    image,
    [`warning invalid ${POD}.containers[0].resources.limits.hugepages-2Mi`],
  ],
  [
    "and a deletion cost that is no number",
    { "template.metadata.annotations": { [COST]: "high" } },
    image,
    [`warning invalid template.metadata.annotations["${COST}"]`],
  ],
  [
    "and a variable's name from when its gate was on",
    { [`${MAIN}.env`]: [{ name: "1 A" }] },
    image,
    [`warning invalid ${POD}.containers[0].env[0].name`],
    in131,
  ],
  ["any other old fault is refused", { [`${MAIN}.name`]: "Main" }, image, [`invalid ${POD}.containers[0].name`]],
  ["the format of the name is not checked again", { "metadata.name": "Web" }, image, ["warning invalid metadata.name"]],
]);
