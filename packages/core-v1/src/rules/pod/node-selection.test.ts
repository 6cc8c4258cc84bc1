import { on, podTable } from "../../../test/pod-table.js";

const NODES = "spec.affinity.nodeAffinity";
const REQUIRED = `${NODES}.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms`;
const label = (operator: string, values?: string[], key = "zone") => ({
  "[0].matchExpressions": [{ key, operator, values }],
});
const field = (key: string, operator: string, ...values: string[]) => ({
  "[0].matchFields": [{ key, operator, values }],
});

podTable(REQUIRED, [
  ["has a term", { ".": [] }, ["required ."]],
  ["may have an empty one", { ".": [{}] }, []],
  ["has a known operator", label("Equals", ["a"]), ["enum [0].matchExpressions[0].operator"]],
  ["has values for In", label("In"), ["required [0].matchExpressions[0].values"]],
  ["has none for Exists", label("Exists", ["a"]), ["forbidden [0].matchExpressions[0].values"]],
  ["has one for Gt", label("Gt", ["1", "2"]), ["required [0].matchExpressions[0].values"]],
  ["has a label's key", label("Exists", [], "a b"), ["invalid [0].matchExpressions[0].key"]],
  ["has a label's values on 1.33", label("In", ["a b"]), ["invalid [0].matchExpressions[0].values[0]"], on(33)],
  ["has any values on 1.32", label("In", ["a b"]), [], on(32)],
  [
    "warns of a retired label",
    label("Exists", [], "node-role.kubernetes.io/master"),
    ["warning deprecated [0].matchExpressions[0].key"],
  ],
  ["may name a node", field("metadata.name", "NotIn", "a"), []],
  ["reads no other field", field("spec.podCIDR", "In", "a"), ["enum [0].matchFields[0].key"]],
  ["only compares the name", field("metadata.name", "Gt", "a"), ["enum [0].matchFields[0].operator"]],
  ["names one node", field("metadata.name", "In", "a", "b"), ["required [0].matchFields[0].values"]],
  ["names it well", field("metadata.name", "In", "A"), ["invalid [0].matchFields[0].values[0]"]],
]);

podTable(`${NODES}.preferredDuringSchedulingIgnoredDuringExecution[0]`, [
  ["needs only a weight", { weight: 100 }, []],
  ["has a weight in range", { weight: 101 }, ["range weight"]],
  [
    "only warns of a value that no label has",
    { weight: 1, "preference.matchExpressions": [{ key: "a", operator: "In", values: ["a b"] }] },
    ["warning invalid preference.matchExpressions[0].values[0]"],
  ],
]);

podTable("spec", [
  ["selects nodes by labels", { nodeSelector: { disk: "a b" } }, ["invalid nodeSelector.disk"]],
  [
    "warns of a retired one",
    { nodeSelector: { "beta.kubernetes.io/os": "linux" } },
    ['warning deprecated nodeSelector["beta.kubernetes.io/os"]'],
  ],
]);

podTable("spec.tolerations[0]", [
  ["may tolerate everything", { operator: "Exists" }, []],
  ["has a key otherwise", { effect: "NoSchedule" }, ["invalid operator"]],
  ["has a label's key", { key: "a b" }, ["invalid key"]],
  ["has a label's value", { key: "a", value: "a b" }, ["invalid ."]],
  ["has no value with Exists", { key: "a", operator: "Exists", value: "b" }, ["invalid operator"]],
  ["has a known operator", { key: "a", operator: "In" }, ["enum operator"]],
  ["compares numbers only behind a gate", { key: "a", operator: "Gt", value: "1" }, ["unavailable operator"]],
  ["has a known effect", { key: "a", effect: "Never" }, ["enum effect"]],
  ["times only an eviction", { key: "a", tolerationSeconds: 0 }, ["invalid effect"]],
  ["may time one", { key: "a", effect: "NoExecute", tolerationSeconds: -1 }, []],
]);
