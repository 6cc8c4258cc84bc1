import { on, podTable } from "../../../test/pod-table.js";

const ANTI = "spec.affinity.podAntiAffinity";
const term = { topologyKey: "zone", labelSelector: { matchLabels: { app: "web" } } };
const spread = { ...term, maxSkew: 1, whenUnsatisfiable: "DoNotSchedule" };
const labelled = { "metadata.labels": { app: "web", hash: "a" } };
const hasApp = [{ key: "app", operator: "Exists" }];

podTable(`${ANTI}.requiredDuringSchedulingIgnoredDuringExecution[0]`, [
  ["has a topology", { ".": term, topologyKey: "" }, ["required topologyKey"]],
  [
    "names it and namespaces well",
    { ".": term, topologyKey: "a b", namespaces: ["a.b"] },
    ["invalid topologyKey", "invalid namespaces[0]"],
  ],
  [
    "selects namespaces well",
    { ".": term, namespaceSelector: { matchLabels: { a: "-" } } },
    ["invalid namespaceSelector.matchLabels.a"],
  ],
  ["warns that no selector matches no pod", { topologyKey: "zone" }, ["warning required labelSelector"]],
  ["has a selector to add keys to", { topologyKey: "zone", mismatchLabelKeys: ["a"] }, ["forbidden mismatchLabelKeys"]],
  [
    "has labels' keys",
    { ".": term, matchLabelKeys: ["a b"], mismatchLabelKeys: [""] },
    ["invalid matchLabelKeys[0]", "invalid mismatchLabelKeys[0]"],
  ],
  [
    "matches or mismatches a key",
    { ".": term, matchLabelKeys: ["a"], mismatchLabelKeys: ["a"] },
    ["invalid matchLabelKeys[0]"],
  ],
  ["may add a label of the Pod", { ...labelled, ".": term, matchLabelKeys: ["hash"] }, []],
  ["may list a selected key that the Pod lacks", { ".": term, matchLabelKeys: ["app"] }, []],
  [
    "adds no key that it selects by",
    { ...labelled, ".": term, matchLabelKeys: ["app"] },
    ["duplicate matchLabelKeys[0]"],
  ],
  [
    "lists no key that it selects by twice",
    { ".": term, "labelSelector.matchExpressions": hasApp, matchLabelKeys: ["app"] },
    ["duplicate matchLabelKeys[0]"],
  ],
]);

podTable(`${ANTI}.preferredDuringSchedulingIgnoredDuringExecution[0]`, [
  ["has a weight in range", { weight: 0, podAffinityTerm: term }, ["range weight"]],
  ["has a term", { weight: 1 }, ["required podAffinityTerm"]],
  [
    "adds no key that it selects by",
    { ...labelled, weight: 1, podAffinityTerm: { ...term, matchLabelKeys: ["app"] } },
    ["duplicate podAffinityTerm.matchLabelKeys[0]"],
  ],
]);

podTable("spec.topologySpreadConstraints", [
  [
    "has a skew, a topology and an action",
    { ".": [{ labelSelector: {} }] },
    ["required [0].maxSkew", "required [0].topologyKey", "required [0].whenUnsatisfiable"],
  ],
  [
    "has positive counts",
    { ".": [{ ...spread, maxSkew: 0, minDomains: 0 }] },
    ["range [0].maxSkew", "range [0].minDomains"],
  ],
  ["takes any topology", { ".": [{ ...spread, topologyKey: "a b" }] }, []],
  [
    "warns of a retired one",
    { ".": [{ ...spread, topologyKey: "failure-domain.beta.kubernetes.io/zone" }] },
    ["warning deprecated [0].topologyKey"],
  ],
  [
    "counts domains only to refuse",
    { ".": [{ ...spread, minDomains: 2, whenUnsatisfiable: "ScheduleAnyway" }] },
    ["forbidden [0].minDomains"],
  ],
  [
    "has known policies",
    { ".": [{ ...spread, nodeAffinityPolicy: "", nodeTaintsPolicy: "Obey" }] },
    ["enum [0].nodeAffinityPolicy", "enum [0].nodeTaintsPolicy"],
  ],
  ["spreads over a topology once", { ".": [spread, spread] }, ["duplicate [1].topologyKey"]],
  ["or once for each action", { ".": [spread, { ...spread, whenUnsatisfiable: "ScheduleAnyway" }] }, []],
  [
    "lists no selected key on 1.33",
    { ".": [{ ...spread, matchLabelKeys: ["app"] }] },
    ["duplicate [0].matchLabelKeys[0]"],
    on(33),
  ],
  ["may list one that the Pod lacks on 1.34", { ".": [{ ...spread, matchLabelKeys: ["app"] }] }, [], on(34)],
  [
    "adds no selected key on 1.34",
    { ...labelled, ".": [{ ...spread, matchLabelKeys: ["app"] }] },
    ["duplicate [0].matchLabelKeys[0]"],
    on(34),
  ],
]);
