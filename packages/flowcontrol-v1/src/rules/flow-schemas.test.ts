import { FlowSchema } from "@kubekinds/flowcontrol-v1";
import { ruleTable } from "@kubekinds/testing";

const all = ["*"];
const schema = {
  apiVersion: "flowcontrol.apiserver.k8s.io/v1",
  kind: "FlowSchema",
  metadata: { name: "operators" },
  spec: {
    priorityLevelConfiguration: { name: "exempt" },
    rules: [
      {
        subjects: [{ kind: "Group", group: { name: "system:masters" } }],
        resourceRules: [{ verbs: all, apiGroups: all, resources: all, namespaces: all, clusterScope: true }],
        nonResourceRules: [{ verbs: all, nonResourceURLs: all }],
      },
    ],
  },
};
const [rule, at] = ["spec.rules.0", "spec.rules[0]"];
const url = (path, expected) => [
  `the path "${path}"`,
  { [`${rule}.nonResourceRules.0.nonResourceURLs`]: [path] },
  expected,
];
const exempt = { "metadata.name": "exempt", "spec.matchingPrecedence": 1 };
const catchAll = {
  "metadata.name": "catch-all",
  "spec.matchingPrecedence": 10000,
  "spec.priorityLevelConfiguration.name": "catch-all",
  "spec.distinguisherMethod.type": "ByUser",
  [`${rule}.subjects`]: ["system:unauthenticated", "system:authenticated"].map((name) => ({
    kind: "Group",
    group: { name },
  })),
};

ruleTable(FlowSchema, schema, [
  ["a precedence of 0 is unset", { "spec.matchingPrecedence": 0 }, []],
  ["1 is reserved", { "spec.matchingPrecedence": 1 }, ["range spec.matchingPrecedence"]],
  ["the server's exempt schema passes", exempt, []],
  ["so does its catch-all", catchAll, []],
  ["neither may change", { ...exempt, [`${rule}.resourceRules.0.verbs`]: ["get"] }, ["invalid spec"]],
  [
    "the kind names the subject",
    { [`${rule}.subjects.0.kind`]: "User" },
    [`required ${at}.subjects[0].user`, `forbidden ${at}.subjects[0].group`],
  ],
  [
    "any account may be meant",
    { [`${rule}.subjects.0`]: { kind: "ServiceAccount", serviceAccount: { name: "*", namespace: "a" } } },
    [],
  ],
  ["a rule matches something", { [`${rule}.resourceRules`]: [], [`${rule}.nonResourceRules`]: [] }, [`required ${at}`]],
  [
    "a wildcard stands alone",
    { [`${rule}.resourceRules.0.verbs`]: ["*", "get"] },
    [`invalid ${at}.resourceRules[0].verbs`],
  ],
  ["the cluster's scope needs no namespace", { [`${rule}.resourceRules.0.namespaces`]: [] }, []],
  [
    "any other does",
    { [`${rule}.resourceRules.0.namespaces`]: [], [`${rule}.resourceRules.0.clusterScope`]: false },
    [`required ${at}.resourceRules[0].namespaces`],
  ],
  ...["/", "/*", "/apis/*", "/healthz/"].map((path) => url(path, [])),
  ...["", "healthz", "/a b", "//*", "/api*", "/*/*"].map((path) =>
    url(path, [`invalid ${at}.nonResourceRules[0].nonResourceURLs[0]`]),
  ),
]);
